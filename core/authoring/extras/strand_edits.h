#pragma once

#include "core/authoring/project.h"

namespace ragsmith {

/// "hair", "cape", "skirt", "tail" and "pouch". They have no links.
const std::array<Strand, 5>& strandPresets();

/// The strand that a bone is in or hangs from, or `none`.
int strandOfBone(const Assembly& assembly, const Skeleton& skeleton, int bone);

/// Makes each bone swing, with all below it, in place of any bodies and strands there. A bone from which several
/// strands hang, such as a skirt's, stays as it is and each of them swings.
Result<Project> withStrands(Project project, const std::vector<int>& bones, const Strand& settings);

/// Those of these bones. Bodies that they had replaced come back.
Result<Project> withoutStrands(Project project, const std::vector<int>& bones);

/// A strand for each of a VRM's spring bones that does not swing yet.
Result<Project> withSpringBones(Project project);

} // namespace ragsmith
