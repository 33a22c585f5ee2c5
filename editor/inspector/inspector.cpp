#include "editor/inspector/inspector.h"

#include "core/model/words.h"
#include "editor/inspector/body_diagram.h"
#include "editor/inspector/body_rows.h"
#include "editor/inspector/collision_matrix.h"
#include "editor/inspector/extras_rows.h"
#include "editor/inspector/leg_rows.h"
#include "editor/inspector/reaction_rows.h"
#include "editor/widgets/qt_text.h"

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

Inspector::Inspector(Studio& studio, Commands& commands, Tasks& tasks)
    : studio_(studio), commands_(commands), tasks_(tasks) {
    setObjectName("inspector");
    subscriptions_ = {studio.document.changed.listen([this](const Change& change) {
                          chosenRole_ = change.selection && !studio_.document.selection().empty() ? "" : chosenRole_;
                          follow();
                      }),
                      studio.changed.listen([this] { follow(); }), tasks.changed.listen([this] { follow(); }),
                      commands.ran.listen([this] { follow(); }),
                      studio.playback.changed.listen([this, gravity = 1.0F]() mutable {
                          // A run brings its own gravity.
                          if (const float now = studio_.playback.live().gravity; std::exchange(gravity, now) != now) {
                              follow();
                          }
                      })};
}

void Inspector::follow() {
    const Document& document = studio_.document;
    if (!document.isOpen()) {
        return;
    }
    const auto& project = document.snapshot();
    if (!reported_ || reported_->character != project->character || reported_->profile.fit != project->profile.fit) {
        reported_ = project;
        report_ = reportRig(*project);
        ++reports_;
    } else if (tasks_.busy() && layout() == shownLayout()) {
        return; // The controls keep showing what was asked for.
    }
    measure();
    present(layout(), [this](Form& form) {
        constexpr std::array pages{&Inspector::addBonesPage, &Inspector::addShapesPage, &Inspector::addLimitsPage,
                                   &Inspector::addCollisionsPage, &Inspector::addSimulatePage};
        (this->*pages[size_t(studio_.mode())])(form);
    });
    if (std::exchange(shownMode_, studio_.mode()) != studio_.mode()) {
        verticalScrollBar()->setValue(0);
    }
}

void Inspector::measure() {
    const Document& document = studio_.document;
    if (measured_ == document.snapshot() || document.inGesture() || studio_.mode() != Mode::Shapes) {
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
    const Document& document = studio_.document;
    const Profile& profile = document.profile();
    const Mode mode = studio_.mode();
    const int active = document.activeBody();
    std::string layout;
    const auto add = [&](const std::string& word) { layout.append(word).push_back('\n'); };
    const auto addNumber = [&](auto number) { add(std::to_string(number)); };
    for (const int number :
         {int(mode), reports_, int(profile.bodies.size()), std::min(active, 1), int(document.selection().empty()),
          int(document.selectedBodies().empty()), int(hasLegRows(profile))}) {
        addNumber(number);
    }
    add(extrasLayout(document));
    if (mode == Mode::Bones) {
        add(chosenRole_);
        addNumber(document.activeBone());
        std::ranges::for_each(profile.bodies, add, &Body::name);
        std::ranges::for_each(profile.chains, addNumber, [](const Chain& chain) { return chain.bodies.size(); });
    }
    for (const Follower& follower : profile.followers) {
        if (mode == Mode::Bones ||
            (mode == Mode::Limits && active != none && follower.body == profile.bodies[active].name)) {
            add(follower.bone.name + followModeNames[size_t(follower.mode)]);
        }
    }
    if (active == none || mode == Mode::Bones || mode == Mode::Collisions) {
        return layout;
    }
    const Body& body = profile.bodies[active];
    addNumber((body.centerOfMass ? 2 : 0) + (body.inertia ? 1 : 0));
    if (mode == Mode::Shapes) {
        addNumber(studio_.activeShape());
        addNumber(body.shapes.size());
        add(typeName(body.shapes[studio_.activeShape()]));
    } else if (const int joint = findJointOfChild(profile, body.name); joint != none) {
        add(typeName(profile.joints[joint].limit));
        addNumber(int(profile.joints[joint].breakForce.has_value()));
    }
    return layout;
}

void Inspector::addTitle(Form& form, const QString& otherwise) const {
    form.addWide(form.text(
        [&document = studio_.document, otherwise] {
            const size_t count = document.selection().size();
            const QString name = document.activeBody() != none
                                     ? toQt(document.profile().bodies[document.activeBody()].name)
                                 : count > 0 ? toQt(document.character().skeleton[document.activeBone()].name)
                                             : otherwise;
            return count > 1 ? name + QString(" and %1 more").arg(count - 1) : name;
        },
        "title"));
}

void Inspector::addBonesPage(Form& form) {
    Document& document = studio_.document;
    const CharacterRows rows{studio_, commands_, form, report_};
    addTitle(form, pathText(std::filesystem::path(document.profile().source.file).filename()));
    const auto played = std::ranges::find(report_.roles, document.activeBone(), &RoleReport::bone);
    const bool plays = document.activeBone() != none && played != report_.roles.end();
    const std::string role = !report_.humanoid ? "" : plays ? played->role : chosenRole_;
    if (report_.plan != nullptr) {
        addPlanRows(rows);
    }
    if (report_.humanoid) {
        auto* diagram = new BodyDiagram([this, &document](const std::string& clicked) {
            const int bone = std::ranges::find(report_.roles, clicked, &RoleReport::role)->bone;
            document.select(bone == none ? std::vector<int>() : std::vector{bone});
            chosenRole_ = clicked;
            studio_.awaitBone(BonePick{clicked});
            follow();
        });
        diagram->show(report_, role);
        form.addWide(diagram);
    }
    if (!role.empty()) {
        addRoleRow(rows, role);
        QLabel* prompt = makeLabel("Now click its bone in the viewport, or press Escape.", "dim");
        form.addWide(prompt);
        form.onRefresh([this, prompt] { prompt->setVisible(studio_.awaitedBone().has_value()); });
    } else if (report_.humanoid && document.activeBone() != none) {
        addBoneRoleRow(rows, document.activeBone());
    } else if (document.activeBone() == none) {
        form.addNote(report_.humanoid ? "To correct a part, click it and then its bone in the viewport. Otherwise a "
                                        "click on a dot adds or removes a body."
                                      : "In the viewport, click a dot to add or remove a body.");
    }
    if (document.activeBody() != none) {
        addNameRows({studio_, commands_, form});
    }
    if (document.activeBone() != none) {
        addSelectedBoneRows(rows);
        addSwingRows({studio_, commands_, form});
        addGripRows({studio_, commands_, form});
    }
    if (report_.plan != nullptr) {
        addBranchRows(rows);
    }
    addFitRows(rows);
    addPlacementRows(rows);
    addChainRows(rows);
    addPropRows(rows);
    addMeshRows(rows);
    addClipFileRows(rows);
    if (!report_.humanoid && report_.plan == nullptr) {
        form.addHeading("Roles", false);
        form.addNote("If this is a person, choose the pelvis, and then the other roles.");
        addRoleRow(rows, "pelvis");
        addRoleRow(rows, "head");
    }
}

void Inspector::addShapesPage(Form& form) {
    addTitle(form, "Shapes");
    const auto addHeatMap = [&] {
        form.addButtons(
            {{commands_["heatMap"], "Heat map"}, {commands_["refitShapes"], "Refit"}, {commands_["mirror"], "Mirror"}});
        const bool flat = studio_.document.profile().planar; // All of a cut-out's art lies inside its shapes.
        QLabel* legend = makeLegend(legendEntry("#ff4030", "skin sticks out") +
                                    (flat ? "" : legendEntry("#4a80ff", "skin sinks in")));
        form.addWide(legend);
        form.onRefresh([this, legend] { legend->setVisible(studio_.settings().view.heatMap); });
    };
    if (studio_.document.activeBody() == none) {
        form.addNote(
            "Click a body in the viewport, then drag its handles. The heat map shows where a shape fits badly.");
        if (studio_.document.activeBone() != none) {
            form.addButtons({{commands_["toggleBody"], "Give this bone a body"}});
            addSwingRows({studio_, commands_, form});
        }
        addHeatMap();
        return;
    }
    const BodyRows rows{studio_, commands_, form};
    QLabel* error = form.text([this, rows] {
        if (fitErrors_.empty() || measured_ != studio_.document.snapshot()) {
            return QString("…");
        }
        const std::optional<float> metres = fitErrors_[rows.body()];
        return metres ? QString::asprintf("%.1f mm", *metres * 1000) : "No skin to fit";
    });
    error->setObjectName("fitError");
    form.addRow("Fit error", "The mean distance between the shapes and this body's part of the skin.", {error});
    addHeatMap();
    addGripRows(rows);
    addShapeRows(rows);
    addZoneRows(rows);
    addMaterialRows(rows);
}

void Inspector::addLimitsPage(Form& form) {
    const BodyRows rows{studio_, commands_, form};
    addTitle(form, "Limits");
    if (rows.body() == none) {
        form.addNote("Click a limb, then drag the dots on its fan or cone. Drag the limb itself to try its range.");
    } else {
        addJointRows(rows);
        form.addButtons({{commands_["sweep"], "Sweep"},
                         {commands_["flipHinge"], "Flip the hinge"},
                         {commands_["resetJoints"], "Reset"}});
    }
    form.addButtons({{commands_["growLimits"], "Grow to this pose"}, {commands_["fitToClips"], "Fit to clips…"}});
    addJointSliders(studio_, form);
    if (hasLegRows(rows.profile())) {
        addLegRows(studio_, form);
    }
    if (rows.body() != none) {
        addExtraJointRows(rows);
        addJointDetailRows(rows);
    }
}

void Inspector::addCollisionsPage(Form& form) {
    addTitle(form, "Collisions");
    form.addWide(makeLegend(legendEntry("#4c9e6a", "collide") +
                            legendEntry("#f05550", "overlap&nbsp;and&nbsp;collide") + "<br>" +
                            legendEntry("#121317", "pass") + legendEntry("#565c68", "overlap&nbsp;and&nbsp;pass")));
    auto* matrix = new CollisionMatrix(studio_);
    form.addWide(matrix);
    form.onRefresh([matrix] { matrix->update(); });
    form.addButtons({{commands_["collide"], "Collide"}, {commands_["pass"], "Pass through"}});
    form.addButtons({{commands_["passOverlaps"], "Let overlaps pass"}, {commands_["resetCollisions"], "Reset all"}});
}

void Inspector::addSimulatePage(Form& form) {
    Playback& playback = studio_.playback;
    form.addWide(makeLabel("Simulate", "title"));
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
    addLive("liveSpeed", "Playback", "Slow motion, as a share of real time.", 5, 100, &LiveSettings::speed);
    addLive("liveGravity", "World gravity", "As a share of the Earth's. A run records it.", 0, 200,
            &LiveSettings::gravity);
    form.addButtons({{commands_["onlySelection"], "Only the selection"}, {commands_["unpinAll"], "Unpin all"}});
    if (const BodyRows rows{studio_, commands_, form}; rows.body() != none) {
        form.addWide(makeLabel({}));
        addTitle(form, {});
        addMuscleRows(studio_, form);
        addJointRows(rows);
        addMaterialRows(rows);
    } else {
        form.addNote("Drag a body to throw it. Click one to edit it as it falls.");
        if (studio_.document.activeBone() != none) {
            addTitle(form, {});
            addSwingRows(rows);
        }
        addMuscleRows(studio_, form);
    }
    addJointSliders(studio_, form);
    addReactionRows(studio_, form);
    addPhysicsRows({studio_, commands_, form, report_});
}

} // namespace ragsmith
