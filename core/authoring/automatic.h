#pragma once

#include "core/model/profile.h"

// What the fitter made of a body, against which a hand edit shows.
namespace ragsmith {

/// The index in `profile.automatic` of the body on the same bone, or `none`.
int automaticBody(const Profile& profile, int body);

/// Null where the fitter made no such joint.
const Joint* automaticJoint(const Profile& profile, int body);

/// Whether two joints have the same frames and limit.
bool sameGeometry(const Joint& a, const Joint& b);

/// Each hands one part of a body back to the fitter.
void resetShapes(Profile& profile, int body);
void resetJoint(Profile& profile, int body);
void resetBody(Profile& profile, int body); ///< All of it but its name.

/// Gives every pair the collision that the fitter chose.
void resetCollisions(Profile& profile);

} // namespace ragsmith
