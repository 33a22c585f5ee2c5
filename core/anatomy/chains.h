#pragma once

#include "core/anatomy/body_plan.h"

namespace ragsmith {

/// The bones of a run, parents first, at which a new body should start so that none is much shorter than
/// `leastLength`. The first is always one of them.
std::vector<int> splitRun(const FleshTree& tree, const std::vector<int>& run, float leastLength);

/// Adds segments named CHAIN_1SIDE, CHAIN_2SIDE and so on.
void addChain(BodyPlan& plan, const std::string& name, int side, const std::vector<int>& bones, Part part,
              float confidence);

/// Adds a leg or a wing, from the first bone that is clear of the trunk.
void addLimb(BodyPlan& plan, const FleshTree& tree, int root, const std::string& name, Part part, Detail detail,
             float confidence);

/// A creature's plan: spine, neck, head, tail and limbs as named chains. `givenHead` is the user's word: a bone that
/// `canBeHead`, or `none` for a creature with no head.
void planCreature(BodyPlan& plan, const Structure& structure, Detail detail, std::optional<int> givenHead);

} // namespace ragsmith
