#include "core/authoring/automatic.h"

#include "core/authoring/body_edits.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// The name that a body of the automatic fit has now. Empty if it is gone.
std::string presentName(const Profile& profile, const std::string& automaticName) {
    const BoneRef& bone = profile.automatic->bodies[findBody(*profile.automatic, automaticName)].bone;
    const auto found = std::ranges::find(profile.bodies, bone, &Body::bone);
    return found == profile.bodies.end() ? "" : found->name;
}

} // namespace

int automaticBody(const Profile& profile, int body) {
    if (!profile.automatic) {
        return none;
    }
    const std::vector<Body>& bodies = profile.automatic->bodies;
    const auto found = std::ranges::find(bodies, profile.bodies[body].bone, &Body::bone);
    return found == bodies.end() ? none : int(found - bodies.begin());
}

const Joint* automaticJoint(const Profile& profile, int body) {
    const int fitted = automaticBody(profile, body);
    const int joint =
        fitted == none ? none : findJointOfChild(*profile.automatic, profile.automatic->bodies[fitted].name);
    return joint == none ? nullptr : &profile.automatic->joints[joint];
}

bool sameGeometry(const Joint& a, const Joint& b) {
    return a.parentFrame == b.parentFrame && a.childFrame == b.childFrame && a.limit == b.limit;
}

void resetShapes(Profile& profile, int body) {
    if (const int fitted = automaticBody(profile, body); fitted != none) {
        profile.bodies[body].shapes = profile.automatic->bodies[fitted].shapes;
    }
}

void resetJoint(Profile& profile, int body) {
    const Joint* fitted = automaticJoint(profile, body);
    const int parent = fitted == nullptr ? none : findBody(profile, presentName(profile, fitted->parent));
    if (parent == none || parent >= body) {
        return;
    }
    Joint joint = *fitted;
    joint.parent = profile.bodies[parent].name;
    joint.child = profile.bodies[body].name;
    if (const int old = findJointOfChild(profile, joint.child); old != none) {
        joint.name = profile.joints[old].name;
        profile.joints[old] = joint;
    } else {
        joint.name = unusedName(profile.joints, joint.name);
        profile.joints.push_back(joint);
    }
}

void resetBody(Profile& profile, int body) {
    const int fitted = automaticBody(profile, body);
    if (fitted == none) {
        return;
    }
    const std::string name = profile.bodies[body].name;
    profile.bodies[body] = profile.automatic->bodies[fitted];
    profile.bodies[body].name = name;
    resetJoint(profile, body);
    for (Follower& follower : profile.followers) {
        const auto old = std::ranges::find(profile.automatic->followers, follower.bone, &Follower::bone);
        if (follower.body == name && old != profile.automatic->followers.end()) {
            follower.share = old->share;
        }
    }
}

void resetCollisions(Profile& profile) {
    if (!profile.automatic) {
        return;
    }
    profile.noCollide.clear();
    for (const BodyPair& pair : profile.automatic->noCollide) {
        if (const BodyPair now{presentName(profile, pair[0]), presentName(profile, pair[1])};
            !now[0].empty() && !now[1].empty()) {
            profile.noCollide.push_back(now);
        }
    }
}

} // namespace ragsmith
