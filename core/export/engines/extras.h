#pragma once

#include "core/export/engines/losses.h"
#include "core/runtime/rig/definition.h"

// Shapes for queries and extra joints, in the forms that engines have.
namespace ragsmith::engines {

/// Those that only rays meet, which the definition's assembly lacks.
std::vector<Shape> queryShapes(const BodyDef& body);

/// Those of physics, then those for queries.
std::vector<Shape> allShapes(const RagdollDef& def, size_t body);

/// The shape's use, as a profile spells it.
const char* useName(const Shape& shape);

/// Metres that its two points may be apart.
float slackOf(const ExtraJoint& joint);

/// Its two points in model space, in the reference pose.
std::array<Vec3, 2> endsOf(const Assembly& assembly, const ExtraJoint& joint);

/// For a format that keeps the points of each within its slack: what that lacks.
void noteExtraJoints(const Assembly& assembly, Losses& losses, bool holdsStraps = true);

} // namespace ragsmith::engines
