#include "editor/character_panel.h"

#include "editor/character_rows.h"
#include "editor/qt_text.h"

namespace ragsmith {
namespace {

/// All that decides which rows are needed and what their lists hold.
std::string layoutOf(const Project& project, const RigReport& report) {
    const Source& source = project.profile.source;
    std::string layout = source.file + (source.referencePose ? source.referencePose->clip : "");
    const auto add = [&](const std::string& word) { layout += word + "\n"; };
    std::ranges::for_each(project.character->skeleton, add, &Bone::name);
    std::ranges::for_each(project.character->meshes, add, &Mesh::name);
    std::ranges::for_each(project.character->clips, add, &Clip::name);
    std::ranges::for_each(source.clipFiles, add);
    std::ranges::for_each(source.propFiles, add, &PropFile::file);
    std::ranges::for_each(report.roles, add, &RoleReport::role);
    std::ranges::for_each(report.props, add, [](int bone) { return std::to_string(bone); });
    return layout + (report.humanoid ? "humanoid" : "creature");
}

} // namespace

CharacterPanel::CharacterPanel(Workspace& workspace) : workspace_(workspace) {
    setObjectName("character");
    subscriptions_ = {workspace.document.changed.listen([this](const Change&) { follow(); }),
                      workspace.tasks.changed.listen([this] { follow(); })};
}

void CharacterPanel::follow() {
    const Document& document = workspace_.document;
    if (!document.isOpen() || document.inGesture()) {
        return;
    }
    const auto& project = document.snapshot();
    const bool stale = !reported_ || reported_->character != project->character ||
                       reported_->profile.fit != project->profile.fit ||
                       reported_->profile.source != project->profile.source;
    if (stale) {
        reported_ = project;
        report_ = reportRig(*project);
    } else if (workspace_.tasks.busy()) {
        return; // The controls keep showing what was asked for.
    }
    present(layoutOf(*project, report_), [&](Form& form) {
        const CharacterRows rows{workspace_, form, report_};
        form.addWide(makeLabel(pathText(std::filesystem::path(project->profile.source.file).filename()), "title"));
        form.addNote(QString("%1  ·  Bones: %2  ·  Clips: %3")
                         .arg(report_.humanoid ? "Humanoid" : "Creature")
                         .arg(project->character->skeleton.size())
                         .arg(project->character->clips.size()));
        addFitRows(rows);
        addPlacementRows(rows);
        addPhysicsRows(rows);
        addPropRows(rows);
        addMeshRows(rows);
        addClipFileRows(rows);
        addRoleRows(rows);
    });
}

} // namespace ragsmith
