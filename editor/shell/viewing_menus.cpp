#include "editor/shell/menus.h"

#include "core/simulation/scenario_io.h"
#include "editor/dialogs/readings_dialog.h"
#include "editor/panels/scenario_panel.h"
#include "viewport/session/reading_commands.h"
#include "viewport/session/run_commands.h"

namespace ragsmith {
namespace {

/// With the view as the present step shows it.
ToolSettings shownSettings(const Workspace& space) {
    ToolSettings shown = space.settings();
    if (space.document.isOpen() && space.mode() != Mode::Limits) {
        Highlights ignored;
        shown.view = space.controls.options(ignored);
    }
    return shown;
}

/// A command that is ticked while a setting has this value, and sets it. `Access` gives the setting in the settings.
template <class Access, class Value>
void addChoice(Workspace& space, QMenu* menu, Command command, Access setting, Value value) {
    command.run = [&space, setting, value] { space.configure([&](ToolSettings& tools) { setting(tools) = value; }); };
    command.checked = [&space, setting, value] {
        const ToolSettings shown = shownSettings(space);
        return setting(shown) == value;
    };
    space.commands.add(menu, command);
}

template <class Access>
void addSwitch(Workspace& space, QMenu* menu, Command command, Access setting) {
    command.run = [&space, setting] {
        space.configure([&](ToolSettings& tools) { setting(tools) = !setting(tools); });
    };
    command.checked = [&space, setting] {
        const ToolSettings shown = shownSettings(space);
        return setting(shown);
    };
    space.commands.add(menu, command);
}

auto inView(auto ViewOptions::* option) {
    return [option](auto& tools) -> auto& { return tools.view.*option; };
}

void addToolsMenu(Workspace& space, QMenu* menu) {
    const auto addMode = [&](Command command, Mode mode) {
        command.run = [&space, mode] { space.setMode(mode); };
        command.checked = [&space, mode] { return space.mode() == mode; };
        space.commands.add(menu, command);
    };
    addMode({"modeBones", "&Bones", "Choose the bones that get bodies, and how the character is read", "1", "bones"},
            Mode::Bones);
    addMode({"modeShapes", "&Shapes", "Fit the shapes to the skin, and set masses", "2", "shapes"}, Mode::Shapes);
    addMode({"modeLimits", "&Limits", "Set how far each joint moves", "3", "limits"}, Mode::Limits);
    addMode({"modeCollisions", "&Collisions", "Choose which bodies collide", "4", "collisions"}, Mode::Collisions);
    addMode({"modeSimulate", "Si&mulate", "Let it fall or run a scenario, and grab, pin and shoot it", "5", "simulate"},
            Mode::Simulate);
    menu->addSeparator();
    const auto isSolid = [&space] { return !space.document.profile().planar; };
    space.commands.add(menu,
                       {"readings", "Other r&eadings…", "Show the ways to read the rig as pictures, and take one", "",
                        nullptr, [&space, menu] { showReadings(space, menu->parentWidget()->window()); }, isSolid});
    space.commands.add(menu,
                       {"confirmReading", "The rea&ding is right",
                        "Say that you have looked at how the rig is read, so that the check has no doubt of it", "",
                        nullptr, [&] { confirmReading(space, !space.document.profile().fit.confirmed); }, isSolid,
                        [&] { return space.document.isOpen() && space.document.profile().fit.confirmed; }});
    menu->addSeparator();
    const auto gizmo = std::mem_fn(&ToolSettings::gizmo);
    addChoice(space, menu, {"gizmoHandles", "&Handles", "Drag ends, radii, faces and limits directly", "Q", "handles"},
              gizmo, Gizmo::Handles);
    addChoice(space, menu, {"gizmoMove", "M&ove", "Move the shape, or the joint's pivot", "W", "move"}, gizmo,
              Gizmo::Move);
    addChoice(space, menu, {"gizmoRotate", "&Rotate", "Turn the shape, or aim the joint", "E", "rotate"}, gizmo,
              Gizmo::Rotate);
    addChoice(
        space, menu,
        {"gizmoScale", "Sc&ale", "Stretch the shape", "R", "scale", {}, [&] { return space.mode() != Mode::Limits; }},
        gizmo, Gizmo::Scale);
    addSwitch(space, menu,
              {"localAxes", "Local a&xes", "Move and turn along the shape's or joint's own axes, not the world's", "K",
               "axes"},
              std::mem_fn(&ToolSettings::localAxes));
    addSwitch(space, menu, {"snap", "S&nap", "Drag in round steps; Ctrl does the opposite", "N", "snap"},
              std::mem_fn(&ToolSettings::snap));
    menu->addSeparator();
    const auto touch = std::mem_fn(&ToolSettings::touch);
    addChoice(space, menu, {"touchGrab", "&Grab", "While simulating, drag a body to lift and throw it", "6", "grab"},
              touch, Touch::Grab);
    addChoice(space, menu, {"touchPoke", "&Poke", "While simulating, click a body to shove it", "7", "poke"}, touch,
              Touch::Poke);
    addChoice(space, menu, {"touchPin", "P&in", "While simulating, click a body to hold it where it is", "8", "pin"},
              touch, Touch::Pin);
    space.commands.add(menu, {"touchShoot",
                              "Shoo&t",
                              "Stand the character up in a clip, and click it to shoot",
                              "9",
                              "shoot",
                              [&] {
                                  takeAim(space);
                                  space.controls.frameAll();
                              },
                              {},
                              [&] { return space.settings().touch == Touch::Shoot; }});
    QMenu* weapons = menu->addMenu("&Weapon");
    for (int weapon = 0; weapon < std::ssize(weaponNames); ++weapon) {
        addChoice(space, weapons, {weaponNames[weapon], captionsOf(weaponNames)[weapon], "Shoot with this weapon"},
                  std::mem_fn(&ToolSettings::weapon), weapon);
    }
    addSwitch(space, menu,
              {"kills", "&Kills", "A shot kills; otherwise the character takes it and lives", "Shift+K", "kills"},
              std::mem_fn(&ToolSettings::kills));
    addSwitch(space, menu, {"severs", "Se&vers", "A shot cuts off the limb or the head that it strikes", "", "severs"},
              std::mem_fn(&ToolSettings::severs));
}

void addCameraCommands(Workspace& space, QMenu* menu) {
    Controls& controls = space.controls;
    space.commands.add(menu, {"frameSelection", "&Frame the selection", "Move the camera to the selection", "F",
                              "frame", [&] { controls.frameSelection(); }});
    space.commands.add(menu, {"frameAll", "Frame &all", "Keep the whole ragdoll in view", "A; Home", nullptr,
                              [&] { controls.frameAll(); }});
    QMenu* views = menu->addMenu("Look fr&om");
    const auto turns = [&controls] { return !controls.camera().flat; };
    const auto addView = [&](Command command, float yawDeg, float pitchDeg, bool orthographic) {
        command.run = [=, &controls] { controls.lookFrom(yawDeg, pitchDeg, orthographic); };
        command.enabled = turns;
        space.commands.add(views, command);
    };
    addView({"viewFront", "&Front", "Look at the character's front", "Ctrl+1"}, 0, 0, true);
    addView({"viewSide", "&Side", "Look at the character's left side", "Ctrl+2"}, 90, 0, true);
    addView({"viewTop", "&Top", "Look from above", "Ctrl+3"}, 0, 90, true);
    addView({"viewAngled", "Three-&quarter", "Look from the front and a little aside", "Ctrl+4"}, Camera().yawDeg,
            Camera().pitchDeg, false);
    space.commands.add(menu, {"orthographic", "Ortho&graphic", "Draw with no perspective", "O", nullptr,
                              [&] {
                                  const Camera camera = controls.camera();
                                  controls.lookFrom(camera.yawDeg, camera.pitchDeg, !camera.orthographic);
                              },
                              turns, [&] { return controls.camera().orthographic; }});
    QMenu* mouse = menu->addMenu("Mo&use");
    const auto preset = std::mem_fn(&ToolSettings::mouse);
    addChoice(space, mouse,
              {.id = "mouseBlender",
               .text = "As in &Blender",
               .tip = "The middle button orbits; with Shift it pans, with Ctrl it zooms",
               .needsDocument = false},
              preset, MousePreset::Blender);
    addChoice(space, mouse,
              {.id = "mouseMaya",
               .text = "As in &Maya",
               .tip = "With Alt, the left button orbits, the middle one pans and the right one zooms",
               .needsDocument = false},
              preset, MousePreset::Maya);
}

void addViewMenu(Workspace& space, QMenu* menu) {
    // A step that sets one of these itself greys it out.
    const auto outside = [&space](Mode mode) { return [&space, mode] { return space.mode() != mode; }; };
    const auto skin = inView(&ViewOptions::skin);
    addChoice(space, menu,
              {"skinSolid", "&Solid mesh", "Show the mesh as it is", "Alt+1", "skin", {}, outside(Mode::Collisions)},
              skin, SkinLook::Solid);
    addChoice(space, menu, {"skinXRay", "&X-ray mesh", "Show the shapes through the mesh", "Alt+2", "xray"}, skin,
              SkinLook::XRay);
    addChoice(space, menu, {"skinHidden", "H&idden mesh", "Show the shapes alone", "Alt+3", "hidden"}, skin,
              SkinLook::Hidden);
    addSwitch(space, menu,
              {"heatMap",
               "&Heat map",
               "Colour the skin red where it sticks out of the shapes, and blue where it sinks into them",
               "H",
               "heat",
               {},
               outside(Mode::Collisions)},
              inView(&ViewOptions::heatMap));
    menu->addSeparator();
    addSwitch(space, menu,
              {"showShapes", "Sha&pes", "Show the bodies' shapes", "", "shapes", {}, outside(Mode::Collisions)},
              inView(&ViewOptions::shapes));
    addSwitch(space, menu, {"showLimits", "&Joints", "Show the limits of all joints", "J", "limits"},
              inView(&ViewOptions::allLimits));
    addSwitch(space, menu, {"showBones", "&Bones", "Show the skeleton", "", "bones", {}, outside(Mode::Bones)},
              inView(&ViewOptions::bones));
    addSwitch(space, menu,
              {"showMass", "&Centres of mass", "Show each body's centre of mass, and the whole figure's", "C", "mass"},
              inView(&ViewOptions::massCenters));
    addSwitch(space, menu, {"showZones", "Hit &zones", "Colour the shapes by their hit zones"},
              inView(&ViewOptions::zones));
    addSwitch(space, menu, {"showGround", "G&round", "Show the floor and its grid"}, inView(&ViewOptions::ground));
    space.commands.add(menu, {"showScale",
                              "&1.8 m figure",
                              "Stand a person of 1.8 m beside the character, for scale",
                              "",
                              nullptr,
                              [&] {
                                  space.configure(
                                      [](ToolSettings& tools) { tools.view.scaleFigure = !tools.view.scaleFigure; });
                                  space.controls.frameAll();
                              },
                              {},
                              [&] { return space.settings().view.scaleFigure; }});
    addSwitch(space, menu,
              {"showLeftOut",
               "Left-out &meshes",
               "Show the meshes that the fit leaves out",
               "",
               nullptr,
               {},
               [&] { return !space.document.profile().planar; }},
              inView(&ViewOptions::leftOutMeshes));
    addSwitch(space, menu,
              {"isolate", "Iso&late the selection", "Show only the selected bodies and their skin", "I", "isolate"},
              inView(&ViewOptions::isolate));
    space.commands.add(menu,
                       {"tPose", "&T-pose", "Straighten a humanoid's limbs for editing; the profile stays as it is",
                        "T", "tpose", [&] { space.playback.setTPose(!space.playback.posing().tPose); },
                        [&] {
                            return space.playback.posing().clip() == nullptr && space.mode() != Mode::Simulate &&
                                   !tPoseTurns(space.document.profile()).empty();
                        },
                        [&] { return space.playback.posing().tPose; }});
    menu->addSeparator();
    addCameraCommands(space, menu);
}

} // namespace

QMenu* addViewingMenus(Workspace& workspace, QMenuBar& bar) {
    addToolsMenu(workspace, bar.addMenu("&Tools"));
    QMenu* view = bar.addMenu("&View");
    addViewMenu(workspace, view);
    return view;
}

} // namespace ragsmith
