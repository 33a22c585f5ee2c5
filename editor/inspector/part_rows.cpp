#include "core/anatomy/cutout/flesh.h"
#include "core/model/bones.h"
#include "editor/dialogs/dialogs.h"
#include "editor/inspector/character_rows.h"
#include "editor/widgets/qt_text.h"
#include "editor/widgets/theme.h"

namespace ragsmith {
namespace {

QString fileName(const std::string& file) {
    return pathText(std::filesystem::path(file).filename());
}

/// Asks for a model file beside the character's own, and hands it on unless the user cancels.
void addFileButton(const CharacterRows& rows, const QString& id, const QString& caption, const QString& tip,
                   const std::function<void(const std::string&)>& add) {
    rows.form.addWide(rows.form.button(id, caption + "…", tip, [=] {
        const auto folder = std::filesystem::path(rows.profile().source.file).parent_path();
        if (const auto file = askFileToOpen(rows.form.window(), caption, folder, FileKinds::Models); !file.empty()) {
            add(file.string());
        }
    }));
}

PropMode propMode(const CharacterRows& rows, int bone, const std::string& key) {
    const Profile& profile = rows.profile();
    if (const auto chosen = profile.fit.props.find(key); chosen != profile.fit.props.end()) {
        return chosen->second;
    }
    const int body = findBodyOnBone(profile, rows.character().skeleton, bone);
    if (body == none) {
        return PropMode::Fixed;
    }
    const int joint = findJointOfChild(profile, profile.bodies[body].name);
    if (joint == none) {
        return PropMode::Drop;
    }
    return std::holds_alternative<FixedLimit>(profile.joints[joint].limit) ? PropMode::Fixed : PropMode::Swing;
}

/// The selected bone, or else the right hand, or else the root body's.
int likelyCarrier(const Document& document) {
    if (document.activeBone() != none) {
        return document.activeBone();
    }
    const std::vector<Body>& bodies = document.profile().bodies;
    const auto hand = std::ranges::find(bodies, "hand_r", &Body::role);
    return std::max(0, findBone(document.character().skeleton, (hand == bodies.end() ? bodies.front() : *hand).bone));
}

void addPropFileRow(const CharacterRows& rows, int index, const QStringList& bones) {
    const std::string file = rows.profile().source.propFiles[index].file;
    const QString id = QString("propFile%1").arg(index);
    const auto move = [file, bones](Profile& p, int bone) {
        for (PropFile& prop : p.source.propFiles) {
            prop.bone = prop.file == file ? bones[bone].toStdString() : prop.bone;
        }
    };
    QComboBox* carrier = rows.form.choice(
        id, bones,
        [=] { return findBoneByKey(rows.character().skeleton, rows.profile().source.propFiles[index].bone); },
        rows.chooser<int>("Move a prop", move));
    QWidget* remove = rows.form.iconButton(id + ".remove", "remove", "Remove this prop.", [=] {
        rows.studio.choose("Remove a prop file", [file](Profile& p) {
            std::erase_if(p.source.propFiles, [&](const PropFile& prop) { return prop.file == file; });
            p.fit.props.erase(std::filesystem::path(file).stem().string());
        });
    });
    rows.form.addRow(fileName(file), "The bone that carries " + toQt(file), {carrier, remove});
}

/// With no bone where the character lacks the role.
RoleReport reported(const RigReport& report, const std::string& role) {
    const auto found = std::ranges::find(report.roles, role, &RoleReport::role);
    return found != report.roles.end() ? *found : RoleReport{role};
}

QLabel* confidenceLabel(const CharacterRows& rows, const std::string& role) {
    QLabel* label = makeLabel({});
    label->setFixedWidth(36);
    label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    label->setToolTip("How sure Ragsmith is. Look at those in amber.");
    rows.form.onRefresh([rows, role, label] {
        const RoleReport found = reported(rows.report, role);
        label->setText(found.bone == none ? "" : QString::asprintf("%.0f%%", found.confidence * 100));
        label->setStyleSheet("color: " +
                             (found.confidence < doubtfulConfidence ? colors::warning : colors::dimText).name());
    });
    return label;
}

/// A bone has one role, and the newer correction wins. An empty bone means none.
void correctRole(Profile& profile, const std::string& role, const std::string& bone) {
    std::erase_if(profile.fit.roles, [&](const auto& other) { return !bone.empty() && other.second == bone; });
    profile.fit.roles[role] = bone;
}

} // namespace

void addRoleRow(const CharacterRows& rows, const std::string& role) {
    const QStringList entries = QStringList{"None"} + rows.boneKeys();
    QComboBox* box = rows.form.choice(
        "role." + toQt(role), entries, [rows, role] { return reported(rows.report, role).bone + 1; },
        rows.chooser<int>("Correct the role " + role, [role, entries](Profile& p, int entry) {
            correctRole(p, role, entry == 0 ? "" : entries[entry].toStdString());
        }));
    rows.form.addRow(toQt(role), "The bone that plays this part. Choose another to correct it.",
                     {box, confidenceLabel(rows, role)}, {},
                     rows.mark(
                         "role " + role, [rows, role] { return rows.profile().fit.roles.contains(role); },
                         [role](Profile& p) { p.fit.roles.erase(role); }));
}

void addBoneRoleRow(const CharacterRows& rows, int bone) {
    QStringList entries{"No part"};
    std::ranges::for_each(rows.report.roles, [&](const RoleReport& role) { entries << toQt(role.role); });
    const auto correct = [entries, key = boneKey(rows.character().skeleton, bone)](Profile& p, int entry) {
        correctRole(p, entries[entry].toStdString(), key);
    };
    rows.form.addRow(
        "Plays", "Choose a part for this bone to play.",
        {rows.form.choice("boneRole", entries, [] { return 0; }, rows.chooser<int>("Correct a role", correct))});
}

void addPropRows(const CharacterRows& rows) {
    rows.form.addHeading("Props", false);
    for (const int bone : rows.report.props) {
        const std::string key = boneKey(rows.character().skeleton, bone);
        QComboBox* mode = rows.form.choice(
            "prop." + toQt(key), {"Stays fixed", "Swings", "Drops"}, [=] { return int(propMode(rows, bone, key)); },
            rows.chooser<int>("Change the prop " + key,
                              [key](Profile& p, int entry) { p.fit.props[key] = PropMode(entry); }));
        rows.form.addRow(toQt(rows.character().skeleton[bone].name),
                         "What " + toQt(key) + " does when the character goes limp.", {mode});
    }
    rows.form.addButtons({{rows.commands["placeGrip"], "Place the grip"}});
    for (int i = 0; i < int(rows.profile().source.propFiles.size()); ++i) {
        addPropFileRow(rows, i, rows.boneKeys());
    }
    if (rows.profile().planar) {
        return;
    }
    addFileButton(rows, "addPropFile", "Add a prop from a file",
                  "It goes on the selected bone, or else in the right hand.", [rows](const std::string& file) {
                      const PropFile prop{file,
                                          boneKey(rows.character().skeleton, likelyCarrier(rows.studio.document))};
                      rows.studio.choose("Add a prop file", [prop](Profile& p) { p.source.propFiles.push_back(prop); });
                  });
}

void addMeshRows(const CharacterRows& rows) {
    const std::vector<std::string> names = meshNames(rows.character());
    const auto trimmings = rows.character().cutout ? findTrimmings(rows.character()) : std::vector<std::string>();
    if (!names.empty()) {
        rows.form.addHeading(rows.profile().planar ? "Slots with bodies" : "Meshes in the fit", rows.profile().planar);
    }
    for (const std::string& name : names) {
        const auto set = [name, trimming = std::ranges::count(trimmings, name) > 0](Profile& p, bool used) {
            std::erase(p.source.excludedMeshes, name);
            std::erase(p.source.includedMeshes, name);
            if (!used || trimming) {
                (used ? p.source.includedMeshes : p.source.excludedMeshes).push_back(name);
            }
        };
        QCheckBox* box = rows.form.tick(
            "mesh." + toQt(name), toQt(name),
            [=] { return std::ranges::count(rows.profile().source.excludedMeshes, name) == 0; },
            rows.chooser<bool>("Change the use of " + name, set));
        box->setToolTip(rows.profile().planar
                            ? "Leave out wings, cloth and effects. They then ride along on their bones."
                            : "Leave out capes, spare weapons and lower levels of detail.");
        // Collision meshes and hidden ones are read with no vertices.
        box->setEnabled(rows.profile().planar || std::ranges::any_of(rows.character().meshes, [&](const Mesh& mesh) {
                            return mesh.name == name && !mesh.vertices.empty();
                        }));
        rows.form.addWide(box);
    }
}

void addClipFileRows(const CharacterRows& rows) {
    rows.form.addHeading("Clip files", false);
    int index = 0;
    for (const std::string& file : rows.profile().source.clipFiles) {
        QWidget* remove =
            rows.form.iconButton(QString("clipFile%1.remove").arg(index++), "remove", "Remove its clips.", [=] {
                rows.studio.choose("Remove a clip file", [file](Profile& p) { std::erase(p.source.clipFiles, file); });
            });
        rows.form.addRow("File", toQt(file), {rows.form.text([file] { return fileName(file); }), remove});
    }
    addFileButton(rows, "addClipFile", "Add clips from a file",
                  "Its clips are matched by bone name, and the limits widen to hold them.",
                  [rows](const std::string& file) {
                      rows.studio.choose("Add a clip file", [file](Profile& p) {
                          if (std::ranges::count(p.source.clipFiles, file) == 0) {
                              p.source.clipFiles.push_back(file);
                          }
                      });
                  });
}

} // namespace ragsmith
