#include "editor/inspector.h"

#include "core/model/words.h"
#include "editor/body_diagram.h"
#include "editor/body_rows.h"
#include "editor/collision_matrix.h"
#include "editor/qt_text.h"

#include <QScrollBar>

namespace ragsmith {
namespace {

std::string legendEntry(const char* color, const char* text) {
    return std::string("<span style='color:") + color + "'>■</span>&nbsp;" + text + " &nbsp; ";
}

/// Our own markup, with no user's text in it.
QLabel* makeLegend(const std::string& entries) {
    QLabel* legend = makeLabel(toQt(entries), "dim");
    legend->setTextFormat(Qt::RichText);
    legend->setWordWrap(true);
    return legend;
}

} // namespace

Inspector::Inspector(Workspace& workspace) : workspace_(workspace) {
    setObjectName("inspector");
    subscriptions_ = {workspace.document.changed.listen([this](const Change& change) {
                          chosenRole_ = change.selection && !workspace_.document.selection().empty() ? "" : chosenRole_;
                          follow();
                      }),
                      workspace.changed.listen([this] { follow(); }),
                      workspace.tasks.changed.listen([this] { follow(); }),
                      workspace.commands.ran.listen([this] { follow(); })};
}

void Inspector::follow() {
    const Document& document = workspace_.document;
    if (!document.isOpen()) {
        return;
    }
    const auto& project = document.snapshot();
    if (!reported_ || reported_->character != project->character || reported_->profile.fit != project->profile.fit) {
        reported_ = project;
        report_ = reportRig(*project);
    } else if (workspace_.tasks.busy() && layout() == shownLayout()) {
        return; // The controls keep showing what was asked for.
    }
    measure();
    present(layout(), [this](Form& form) {
        constexpr std::array pages{&Inspector::addBonesPage, &Inspector::addShapesPage, &Inspector::addLimitsPage,
                                   &Inspector::addCollisionsPage, &Inspector::addSimulatePage};
        (this->*pages[size_t(workspace_.mode())])(form);
    });
    if (std::exchange(shownMode_, workspace_.mode()) != workspace_.mode()) {
        verticalScrollBar()->setValue(0);
    }
}

void Inspector::measure() {
    const Document& document = workspace_.document;
    if (measured_ == document.snapshot() || document.inGesture() || workspace_.mode() != Mode::Shapes) {
        return;
    }
    measured_ = document.snapshot();
    fitErrors_.clear();
    background_.abandon();
    background_.start([project = measured_](const std::stop_token&) { return fitErrors(*project); },
                      [this](const std::vector<std::optional<float>>& errors) {
                          fitErrors_ = errors;
                          follow();
                      });
}

/// All that decides which rows are needed and what their lists hold.
std::string Inspector::layout() const {
    const Document& document = workspace_.document;
    const Profile& profile = document.profile();
    std::string layout = chosenRole_;
    const auto add = [&](const std::string& word) { layout.append(word).push_back('\n'); };
    const auto addNumber = [&](auto number) { add(std::to_string(number)); };
    addNumber(int(workspace_.mode()));
    addNumber(reinterpret_cast<uintptr_t>(reported_.get()));
    std::ranges::for_each(document.selection(), addNumber);
    std::ranges::for_each(profile.bodies, add, &Body::name);
    std::ranges::for_each(profile.joints, add, &Joint::parent);
    std::ranges::for_each(profile.chains, addNumber, [](const Chain& chain) { return chain.bodies.size(); });
    for (const Follower& follower : profile.followers) {
        add(follower.bone.name + follower.body + followModeNames[size_t(follower.mode)]);
    }
    if (const int active = document.activeBody(); active != none) {
        const Body& body = profile.bodies[active];
        addNumber(workspace_.activeShape() * 4 + (body.centerOfMass ? 2 : 0) + (body.inertia ? 1 : 0));
        std::ranges::for_each(body.shapes, addNumber, &ragsmith::Shape::index);
        if (const int joint = findJointOfChild(profile, body.name); joint != none) {
            addNumber(profile.joints[joint].limit.index() * 2 + (profile.joints[joint].breakForce ? 1 : 0));
        }
    }
    return layout;
}

void Inspector::addTitle(Form& form, const QString& otherwise) const {
    const Document& document = workspace_.document;
    const size_t others = document.selection().size() - 1;
    const QString name = document.activeBody() != none ? toQt(document.profile().bodies[document.activeBody()].name)
                         : document.activeBone() != none
                             ? toQt(document.character().skeleton[document.activeBone()].name)
                             : otherwise;
    form.addWide(
        makeLabel(document.selection().size() > 1 ? name + QString(" and %1 more").arg(others) : name, "title"));
}

void Inspector::addBonesPage(Form& form) {
    Document& document = workspace_.document;
    const CharacterRows rows{workspace_, form, report_};
    addTitle(form, pathText(std::filesystem::path(document.profile().source.file).filename()));
    const auto played = std::ranges::find(report_.roles, document.activeBone(), &RoleReport::bone);
    const bool plays = document.activeBone() != none && played != report_.roles.end();
    const std::string role = !report_.humanoid ? "" : plays ? played->role : chosenRole_;
    if (report_.humanoid) {
        auto* diagram = new BodyDiagram([this, &document](const std::string& clicked) {
            const int bone = std::ranges::find(report_.roles, clicked, &RoleReport::role)->bone;
            document.select(bone == none ? std::vector<int>() : std::vector{bone});
            chosenRole_ = clicked;
            follow();
        });
        diagram->show(report_, role);
        form.addWide(diagram);
    }
    if (!role.empty()) {
        addRoleRow(rows, role);
    } else if (report_.humanoid && document.activeBone() != none) {
        addBoneRoleRow(rows, document.activeBone());
    } else if (document.activeBone() == none) {
        form.addNote(report_.humanoid
                         ? "Click a part to correct its bone. In the viewport, click a dot to add or remove a body."
                         : "A creature: its limbs come from the shape of its skeleton. In the viewport, click a dot to "
                           "add or remove a body.");
    }
    if (document.activeBody() != none) {
        addNameRows({workspace_, form, document.activeBody()});
    }
    if (document.activeBone() != none) {
        addSelectedBoneRows(rows);
    }
    addFitRows(rows);
    addPlacementRows(rows);
    addChainRows(rows);
    addPropRows(rows);
    addMeshRows(rows);
    addClipFileRows(rows);
    if (!report_.humanoid) {
        form.addHeading("Roles", false);
        form.addNote("If this is a person, choose the pelvis, and then the other roles.");
        addRoleRow(rows, "pelvis");
        addRoleRow(rows, "head");
    }
}

void Inspector::addShapesPage(Form& form) {
    const Commands& commands = workspace_.commands;
    const int body = workspace_.document.activeBody();
    addTitle(form, "Shapes");
    const auto addHeatMap = [&] {
        form.addButtons(
            {{commands["heatMap"], "Heat map"}, {commands["refitShapes"], "Refit"}, {commands["mirror"], "Mirror"}});
        QLabel* legend =
            makeLegend(legendEntry("#ff4030", "skin sticks out") + legendEntry("#4a80ff", "skin sinks in"));
        form.addWide(legend);
        form.onRefresh([this, legend] { legend->setVisible(workspace_.settings().view.heatMap); });
    };
    if (body == none) {
        form.addNote(
            "Click a body in the viewport, then drag its handles. The heat map shows where a shape fits badly.");
        if (workspace_.document.activeBone() != none) {
            form.addButtons({{commands["toggleBody"], "Give this bone a body"}});
        }
        addHeatMap();
        return;
    }
    const BodyRows rows{workspace_, form, body};
    QLabel* error = form.text([this, body] {
        if (fitErrors_.empty() || measured_ != workspace_.document.snapshot()) {
            return QString("…");
        }
        return fitErrors_[body] ? QString::asprintf("%.1f mm", *fitErrors_[body] * 1000) : "No skin to fit";
    });
    error->setObjectName("fitError");
    form.addRow("Fit error", "The mean distance between the shapes and this body's part of the skin.", {error});
    addHeatMap();
    addShapeRows(rows);
    addMaterialRows(rows);
}

void Inspector::addLimitsPage(Form& form) {
    const Commands& commands = workspace_.commands;
    const BodyRows rows{workspace_, form, workspace_.document.activeBody()};
    addTitle(form, "Limits");
    if (rows.body == none) {
        form.addNote("Click a limb, then drag the dots on its fan or cone. Drag the limb itself to try its range.");
    } else {
        addJointRows(rows);
        form.addButtons({{commands["sweep"], "Sweep"},
                         {commands["flipHinge"], "Flip the hinge"},
                         {commands["resetJoints"], "Reset"}});
    }
    form.addButtons({{commands["growLimits"], "Grow to this pose"}, {commands["fitToClips"], "Fit to clips…"}});
    addJointSliders(workspace_, form);
    if (rows.body != none) {
        addJointDetailRows(rows);
    }
}

void Inspector::addCollisionsPage(Form& form) {
    const Commands& commands = workspace_.commands;
    addTitle(form, "Collisions");
    form.addWide(makeLegend(legendEntry("#4c9e6a", "collide") +
                            legendEntry("#f05550", "overlap&nbsp;and&nbsp;collide") + "<br>" +
                            legendEntry("#121317", "pass") + legendEntry("#565c68", "overlap&nbsp;and&nbsp;pass")));
    auto* matrix = new CollisionMatrix(workspace_);
    form.addWide(matrix);
    form.onRefresh([matrix] { matrix->update(); });
    form.addButtons({{commands["collide"], "Collide"}, {commands["pass"], "Pass through"}});
    form.addButtons({{commands["passOverlaps"], "Let overlaps pass"}, {commands["resetCollisions"], "Reset all"}});
}

void Inspector::addSimulatePage(Form& form) {
    const Commands& commands = workspace_.commands;
    Playback& playback = workspace_.playback;
    addTitle(form, "Simulate");
    const auto addLive = [&](const QString& id, const QString& label, const QString& tip, int low, int high,
                             float LiveSettings::* field) {
        const auto set = [&playback, field](float share) {
            LiveSettings live = playback.live();
            live.*field = share / 100;
            playback.setLive(live);
        };
        form.addRow(
            label, tip,
            {form.slider(id, low, high, [&playback, field] { return int(std::lround(playback.live().*field * 100)); },
                         {.set = set})},
            "%");
    };
    addLive("liveSpeed", "Speed", "Slow motion, as a share of real time.", 5, 100, &LiveSettings::speed);
    addLive("liveGravity", "Gravity", "As a share of the Earth's. It is not saved.", 0, 200, &LiveSettings::gravity);
    form.addButtons({{commands["onlySelection"], "Only the selection"}, {commands["unpinAll"], "Unpin all"}});
    if (const BodyRows rows{workspace_, form, workspace_.document.activeBody()}; rows.body != none) {
        addJointRows(rows);
        addMaterialRows(rows);
    } else {
        form.addNote("Drag a body to throw it. Click one to edit it as it falls.");
    }
    addJointSliders(workspace_, form);
    addPhysicsRows({workspace_, form, report_});
}

} // namespace ragsmith
