#pragma once

#include "core/anatomy/body_plan.h"

namespace ragsmith {

/// The bones of a 2D character that carry enough art for a body, joined into one tree where their art touches.
struct CutoutParts {
    struct Node {
        bool major = false;
        int parent = none; ///< Both are major bones.
        std::vector<int> children;
        Bounds bounds; ///< Of its art, with that of the lesser bones on it.
        Vec3 center{0};
        float area = 0;  ///< Its share of all the art.
        float layer = 0; ///< The mean place of its art in the draw order.
    };

    std::vector<Node> nodes; ///< By bone.
    int central = none;
    std::vector<int> joinedTo; ///< Per bone, as `BodyPlan::parent`.
    std::vector<bool> scenery; ///< Per bone: its art is no part of the figure, as a shadow on the root is not.

    const Node& operator[](int bone) const { return nodes[bone]; }

    /// The bone, then each child that leads farthest from it.
    std::vector<int> limbFrom(int bone) const;
};

/// `given` are major whatever their art. `central` is the user's word, or `none`.
CutoutParts findCutoutParts(const Structure& structure, Detail detail, const std::vector<int>& given, int central);

} // namespace ragsmith
