#pragma once

#include "core/base/transform.h"

#include <span>
#include <string>
#include <vector>

namespace ragsmith {

/// The index of no bone, body or joint.
inline constexpr int none = -1;

struct Bone {
    std::string name; ///< UTF-8. Not always unique.
    int parent = none;

    bool operator==(const Bone&) const = default;
};

/// Parents come before their children.
using Skeleton = std::vector<Bone>;

/// Each bone's frame in model space, with no scale, in the skeleton's order.
using Pose = std::vector<Transform>;

/// How a profile names a bone.
struct BoneRef {
    std::string name;
    std::string path; ///< Names from the root down, joined by '/'. Empty unless two bones share the name.

    bool operator==(const BoneRef&) const = default;
};

/// The bone of that name, or `none`. Among namesakes the one whose path ends most like `ref.path` wins, so a game
/// may hang the skeleton under nodes of its own.
int findBone(const Skeleton& skeleton, const BoneRef& ref);

/// Each bone's frame relative to its parent, and back. Output and input must not overlap.
void toLocalPose(const Skeleton& skeleton, std::span<const Transform> model, std::span<Transform> local);
void toModelPose(const Skeleton& skeleton, std::span<const Transform> local, std::span<Transform> model);

} // namespace ragsmith
