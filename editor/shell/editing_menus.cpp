#include "core/authoring/automatic.h"
#include "core/authoring/body_edits.h"
#include "core/authoring/drive_edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/authoring/joint_edits.h"
#include "core/model/words.h"
#include "core/model/zones.h"
#include "editor/dialogs/dialogs.h"
#include "editor/shell/menus.h"
#include "editor/widgets/form.h"
#include "editor/widgets/qt_text.h"
#include "viewport/session/selection_commands.h"

#include <numeric>

namespace ragsmith {
namespace {

std::function<bool()> ifBodies(const Workspace& space, size_t least = 1) {
    return [&space, least] { return space.document.selectedBodies().size() >= least; };
}

std::function<bool()> ifActiveBody(const Workspace& space) {
    return [&space] { return space.document.activeBody() != none; };
}

std::function<bool()> ifJoints(const Workspace& space) {
    return [&space] { return !selectedJoints(space.document).empty(); };
}

void addHistory(Workspace& space, QMenu* menu) {
    // A change that is still being worked out is the last one.
    space.commands
        .add(menu, {"undo", "&Undo", "Take back the last change", "Ctrl+Z", "undo",
                    [&] { space.tasks.busy() ? space.tasks.cancel() : space.document.undo(); },
                    [&] { return space.tasks.busy() || !space.document.undoName().empty(); }})
        ->setIconText("Undo");
    space.commands
        .add(menu, {"redo", "&Redo", "Make the change again", "Ctrl+Shift+Z; Ctrl+Y", "redo",
                    [&] { space.document.redo(); }, [&] { return !space.document.redoName().empty(); }})
        ->setIconText("Redo");
    QObject::connect(menu, &QMenu::aboutToShow, menu, [&] {
        const auto label = [](const QString& verb, const std::string& step) {
            return step.empty() ? verb : verb + ": " + plainCaption(toQt(step));
        };
        space.commands["undo"]->setText(label("&Undo", space.document.undoName()));
        space.commands["redo"]->setText(label("&Redo", space.document.redoName()));
    });
}

void addClipboard(Workspace& space, QMenu* menu) {
    Commands& commands = space.commands;
    const auto canPaste = [&] { return space.copiedFrom && !space.document.selectedBodies().empty(); };
    commands.add(menu, {"copy", "&Copy properties", "Remember the active body's shapes, material, joint and muscles",
                        "Ctrl+C", nullptr, [&] { copyActiveBody(space); }, ifActiveBody(space)});
    commands.add(menu, {"paste", "&Paste",
                        "Paste what this step edits: the shapes, the joint, the muscles, or else mass and material",
                        "Ctrl+V", nullptr,
                        [&] {
                            const Mode mode = space.mode();
                            space
                                .commands[mode == Mode::Shapes     ? "pasteShapes"
                                          : mode == Mode::Limits   ? "pasteJoint"
                                          : mode == Mode::Simulate ? "pasteMuscles"
                                                                   : "pasteMaterial"]
                                ->trigger();
                        },
                        canPaste});
    QMenu* only = menu->addMenu("Paste &only");
    commands.add(only, {"pasteShapes", "&Shapes", "Give the selection the copied shapes", "", nullptr,
                        [&] { pasteOntoSelection(space, "shapes", pasteShapes); }, canPaste});
    commands.add(only, {"pasteMaterial", "&Mass and material", "Give the selection the copied mass and material", "",
                        nullptr, [&] { pasteOntoSelection(space, "mass and material", pasteMaterial); }, canPaste});
    commands.add(only, {"pasteJoint", "&Joint", "Give the selection the copied joint's type, limit, friction and drive",
                        "", nullptr, [&] { pasteOntoSelection(space, "the joint", pasteJoint); }, canPaste});
    commands.add(only,
                 {"pasteMuscles", "M&uscles", "Give the selection the copied joint's drive and its chain's settings",
                  "", nullptr, [&] { pasteOntoSelection(space, "the muscles", pasteMuscles); }, canPaste});
}

void addEditMenu(Workspace& space, QMenu* menu) {
    Commands& commands = space.commands;
    addHistory(space, menu);
    menu->addSeparator();
    addClipboard(space, menu);
    menu->addSeparator();
    commands.add(
        menu,
        {"symmetry", "S&ymmetry", "Repeat every edit on the other side", "X", "symmetry",
         [&] { space.configure([](ToolSettings& tools) { tools.symmetry = !tools.symmetry; }); },
         [&] { return !space.document.profile().planar; },
         [&] { return space.settings().symmetry && !(space.document.isOpen() && space.document.profile().planar); }});
    commands.add(menu, {"mirror", "&Mirror", "Make the other side the selection's mirror image", "M", nullptr,
                        [&] { mirrorSelection(space); },
                        [&] { return ifBodies(space)() && !space.document.profile().planar; }});
    commands.add(menu, {"resetBodies", "Reset to &automatic",
                        "Take back every hand edit of the selected bodies and their joints", "", nullptr,
                        [&] { resetBodies(space, "Reset", resetBody); }, ifBodies(space)});
    menu->addSeparator();
    commands.add(menu, {"selectAll", "Select a&ll", "Select every body", "Ctrl+A", nullptr, [&] {
                            std::vector<int> bodies(space.document.profile().bodies.size());
                            std::iota(bodies.rbegin(), bodies.rend(), 0);
                            selectBodies(space.document, bodies);
                        }});
    commands.add(menu, {"selectChain", "Select the c&hain", "Select the whole limb, spine or tail", "L", nullptr,
                        [&] { selectBodies(space.document, chainsOfSelection(space.document)); }, ifBodies(space)});
    commands.add(menu, {.id = "escape",
                        .text = "&Deselect",
                        .tip = "Cancel the drag or the work under way, or else select nothing",
                        .keys = "Esc",
                        .run =
                            [&] {
                                if (space.controls.cancel() || space.document.inGesture()) {
                                    space.document.cancel();
                                } else if (space.awaitedBone()) {
                                    space.awaitBone({});
                                } else if (space.gallery.isOpen()) {
                                    space.gallery.close();
                                } else if (space.tasks.busy()) {
                                    space.tasks.cancel();
                                } else {
                                    space.document.select({});
                                }
                            },
                        .needsDocument = false,
                        .midDrag = true});
}

void addSwingMenu(Workspace& space, QMenu* menu) {
    const Document& document = space.document;
    for (const Strand& preset : strandPresets()) {
        space.commands.add(menu,
                           {"swing." + preset.name, captionsOf(std::array{preset.name.c_str()})[0],
                            "Let the selected bones swing with all below them, in life and in death", "", nullptr,
                            [&] { swingSelection(space, &preset); }, [&] { return !document.selection().empty(); }});
    }
    menu->addSeparator();
    space.commands.add(
        menu,
        {"swingSprings", "The VRM's spring &bones", "Let all swing that the model's file says should", "", nullptr,
         [&] {
             space.rework("Take the spring bones",
                          [](const Project& project, const std::stop_token&) { return withSpringBones(project); });
         },
         [&] { return !document.character().hints.springs.empty(); }});
    space.commands.add(menu, {"stopSwinging", "&No more", "Let the selected strands ride along again", "", nullptr,
                              [&] { swingSelection(space, nullptr); },
                              [&] {
                                  return strandOfBone(document.profile(), document.character().skeleton,
                                                      document.activeBone()) != none;
                              }});
}

/// The active prop, or else the first.
int propToPlace(const Document& document) {
    const std::vector<Body>& bodies = document.profile().bodies;
    const int active = document.activeBody();
    const auto first = std::find_if(bodies.begin() + 1, bodies.end(), isProp<Body>);
    return active > 0 && isProp(bodies[active]) ? active : first == bodies.end() ? none : int(first - bodies.begin());
}

void addBodyMenu(Workspace& space, QMenu* menu) {
    Commands& commands = space.commands;
    const Document& document = space.document;
    commands.add(menu,
                 {"toggleBody", "Add or remove the &body", "Give the selected bones bodies, or take them away", "B",
                  nullptr, [&] { setBodiesOnBones(space, document.selection(), document.activeBody() == none); },
                  [&] { return !document.selection().empty(); }});
    commands.add(
        menu, {"makeRoot", "Make it the &root", "Let all other bodies hang from this one", "", nullptr,
               [&] { makeActiveBodyRoot(space); },
               [&] { return document.activeBody() > 0 && hangsFrom(document.profile(), document.activeBody(), 0); }});
    menu->addSeparator();
    commands.add(menu,
                 {"nameChain", "Name the selection as a &chain", "Make the selected bodies a chain, which may branch",
                  "", nullptr, [&] { chainSelectedBodies(space); }, ifBodies(space)});
    commands.add(
        menu,
        {"taperedChain", "Make a &tapered chain",
         "Select the first and the last bone of a heavy tail: each bone between gets a thinner body on a narrow cone",
         "", nullptr, [&] { makeTaperedChain(space); }, [&] { return document.selection().size() >= 2; }});
    addSwingMenu(space, menu->addMenu("S&wing as"));
    commands.add(menu, {"placeGrip", "Place the &grip", "Move and turn a prop in its holder", "", nullptr,
                        [&] {
                            selectBodies(space.document, {propToPlace(document)});
                            space.setMode(Mode::Bones);
                        },
                        [&] { return propToPlace(document) != none; }});
    menu->addSeparator();
    commands.add(menu,
                 {"collide", "C&ollide", "Let the selected bodies collide with each other, or a single one with all",
                  "", nullptr, [&] { setCollisionsOfSelection(space, true); }, ifBodies(space)});
    commands.add(menu, {"pass", "&Pass through",
                        "Let the selected bodies pass through each other, or a single one through all", "", nullptr,
                        [&] { setCollisionsOfSelection(space, false); }, ifBodies(space)});
    commands.add(menu, {"passOverlaps", "Let o&verlaps pass", "Turn off the collision of every pair that overlaps", "",
                        nullptr, [&] { letOverlapsPass(space); }});
    commands.add(menu,
                 {"resetCollisions", "Reset all co&llisions", "Give every pair the collision that the fit chose", "",
                  nullptr, [&] { space.report(space.document.edit("Reset the collisions", resetCollisions)); }});
}

void addShapeMenu(Workspace& space, QMenu* menu) {
    struct Kind {
        const char* add;
        const char* convert;
        QString name;
        Shape example;
    };
    Commands& commands = space.commands;
    QMenu* add = menu->addMenu("&Add");
    QMenu* convert = menu->addMenu("&Convert to");
    for (const Kind& kind :
         {Kind{"addCapsule", "toCapsule", "Capsule", Capsule{}}, Kind{"addSphere", "toSphere", "Sphere", Sphere{}},
          Kind{"addBox", "toBox", "Box", Box{}}, Kind{"addHull", "toHull", "Hull", Hull{}}}) {
        commands.add(add, {kind.add, kind.name, "Add a " + kind.name.toLower() + " to the active body", "", nullptr,
                           [&space, kind] { addShapeLike(space, kind.example); }, ifActiveBody(space)});
        commands.add(convert, {kind.convert, kind.name, "Turn the selected shapes into a " + kind.name.toLower(), "",
                               nullptr, [&space, kind] { convertShape(space, kind.example); }, ifBodies(space)});
    }
    commands.add(menu, {"duplicateShape", "&Duplicate", "Add a copy of the active shape", "Ctrl+D", "duplicate",
                        [&] { duplicateShape(space); }, ifActiveBody(space)});
    commands.add(menu, {"deleteShape", "D&elete", "Remove the active shape", "Del", "remove",
                        [&] { deleteShape(space); }, ifActiveBody(space)});
    commands.add(menu, {"refitShapes", "&Refit", "Fit the selected bodies' shapes to the skin again", "Ctrl+R", nullptr,
                        [&] { resetBodies(space, "Refit the shapes of", resetShapes); }, ifBodies(space)});
}

void addJointMenu(Workspace& space, QMenu* menu) {
    Commands& commands = space.commands;
    commands.add(menu, {"sweep", "&Sweep", "Move the selected joints round their limits", "S", nullptr,
                        [&] {
                            const bool on = space.playback.state() == Playback::State::Sweeping;
                            space.setMode(Mode::Limits);
                            on ? space.playback.pause() : space.playback.sweep();
                        },
                        ifJoints(space), [&] { return space.playback.state() == Playback::State::Sweeping; }});
    commands.add(menu, {"growLimits", "&Grow the limit to this pose",
                        "Widen the selected joints, or all if none is selected, to hold the pose on show", "G", nullptr,
                        [&] { growLimitsToPose(space); }});
    commands.add(menu,
                 {"fitToClips", "Fit limits to &clips…",
                  "Set the selected joints' limits, or all if none is selected, from chosen clips", "", nullptr,
                  [&space, menu] {
                      const Clip* shown = space.playback.posing().clip();
                      if (const auto choice = askClips(menu->parentWidget()->window(), space.document.character().clips,
                                                       shown != nullptr ? shown->name : "")) {
                          fitLimitsToClips(space, choice->names, choice->tighten);
                      }
                  },
                  [&] { return !space.document.character().clips.empty(); }});
    commands.add(menu,
                 {"flipHinge", "&Flip the hinge", "Make the selected hinges fold the other way", "", nullptr,
                  [&] { editJoints(space, "Flip the hinge of", [](Profile&, Joint& joint) { flipHinge(joint); }); },
                  [&] {
                      return std::ranges::any_of(selectedJoints(space.document), [&](int joint) {
                          return std::holds_alternative<HingeLimit>(space.document.profile().joints[joint].limit);
                      });
                  }});
    commands.add(menu, {"resetJoints", "&Reset", "Give the selected bodies the joints that the fit made", "", nullptr,
                        [&] { resetBodies(space, "Reset the joint of", resetJoint); }, ifBodies(space)});
    QMenu* join = menu->addMenu("&Join two bodies");
    constexpr std::array tips{"Keep two selected bodies together at a point, as cuffs do",
                              "Keep two selected bodies together and turned alike, as a hand on a rifle",
                              "Keep two selected bodies within a length of each other"};
    for (size_t type = 0; type < tips.size(); ++type) {
        commands.add(join,
                     {std::string("join.") + extraJointTypeNames[type], captionsOf(extraJointTypeNames)[int(type)],
                      tips[type], "", nullptr, [&space, type] { joinSelection(space, ExtraJointType(type)); },
                      [&space] { return space.document.selectedBodies().size() == 2; }});
    }
}

} // namespace

std::vector<std::string> contextCommands(const Workspace& workspace) {
    // By mode.
    static const std::array<std::vector<std::string>, 5> own{
        {{"toggleBody", "makeRoot", "nameChain", "taperedChain", "placeGrip"},
         {"duplicateShape", "deleteShape", "refitShapes"},
         {"sweep", "growLimits", "fitToClips", "flipHinge", "resetJoints"},
         {"collide", "pass", "passOverlaps"},
         {"addHit", "addDie", "addSever", "pinSelection", "unpinAll", "addTake"}}};
    std::vector<std::string> ids = own[size_t(workspace.mode())];
    ids.insert(ids.end(),
               {"", "copy", "paste", "mirror", "resetBodies", "", "selectChain", "frameSelection", "frameAll"});
    return ids;
}

void addEditingMenus(Workspace& workspace, QMenuBar& bar) {
    addEditMenu(workspace, bar.addMenu("&Edit"));
    addBodyMenu(workspace, bar.addMenu("&Body"));
    addShapeMenu(workspace, bar.addMenu("&Shape"));
    addJointMenu(workspace, bar.addMenu("&Joint"));
}

} // namespace ragsmith
