#include "editor/workspace.h"

#include "core/authoring/edits.h"
#include "core/base/failure.h"
#include "core/model/bones.h"

namespace ragsmith {

void Workspace::setBodyOnBone(int bone, bool wanted) {
    // By name, since a task before this one may import the model again.
    const BoneRef ref = boneRef(document.character().skeleton, bone);
    tasks.rework((wanted ? "Add a body to " : "Remove the body of ") + ref.name,
                 [ref, wanted](const Project& project, const std::stop_token&) -> Result<Project> {
                     const int found = findBone(project.character->skeleton, ref);
                     if (found == none) {
                         return fail({.place = ref.name, .cause = "the character no longer has this bone"});
                     }
                     return withBodyOnBone(project, found, wanted);
                 });
}

void Workspace::choose(const std::string& name, const Edit& choice) {
    tasks.rework(name, [choice](const Project& project, const std::stop_token& stop) {
        Project chosen = project;
        choice(chosen.profile);
        return chosen.profile.source == project.profile.source ? refit(chosen) : reimport(chosen.profile, stop);
    });
}

} // namespace ragsmith
