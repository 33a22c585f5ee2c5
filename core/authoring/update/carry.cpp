#include "core/authoring/update/carry.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/edits.h"
#include "core/authoring/geometry.h"
#include "core/authoring/joint_edits.h"
#include "core/authoring/update/body_map.h"
#include "core/authoring/update/bone_match.h"
#include "core/base/rotation.h"

#include <algorithm>

namespace ragsmith {
namespace {

// Less than these is an exporter's noise.
constexpr float leastTurnDeg = 0.1F;
constexpr float leastStretch = 0.002F;
constexpr float leastShift = 1e-4F; ///< Metres.

/// By this much the fitter's axes of a limb may differ between two fits, as its skin and clips change.
constexpr float fitterPlayDeg = 15;

struct Move {
    BodyMap map;
    Transform bind; ///< The new one.
};

using Moves = std::map<std::string, Move>; ///< By the bone's key.

float degreesBetween(const Quat& a, const Quat& b) {
    return glm::degrees(glm::length(toRotationVector(glm::normalize(a * glm::conjugate(b)))));
}

float snapped(float factor, float usual) {
    return std::abs(factor / usual - 1) < leastStretch ? usual : factor;
}

int bodyOn(const Assembly& assembly, const BoneRef& bone) {
    const auto found = std::ranges::find(assembly.bodies, bone, &Body::bone);
    return found == assembly.bodies.end() ? none : int(found - assembly.bodies.begin());
}

/// Of a body that the fitter jointed, in its frame: X along the limb and Y to its front.
std::optional<Quat> limbAxes(const Assembly& fitted, const BoneRef& bone) {
    const int body = bodyOn(fitted, bone);
    const int joint = body == none ? none : findJointOfChild(fitted, fitted.bodies[body].name);
    if (joint == none) {
        return std::nullopt;
    }
    const Quat frame = glm::normalize(fitted.joints[joint].childFrame.rotation);
    return std::holds_alternative<HingeLimit>(fitted.joints[joint].limit)
               ? frame * glm::quat_cast(Mat3(axisY, axisZ, axisX))
               : frame;
}

/// The body that a bone's move is worked out from: the fitter's, if it made one.
std::pair<const Assembly*, int> modelFor(const Assembly& base, const Assembly& edited, const BoneRef& bone) {
    return bodyOn(base, bone) != none ? std::pair(&base, bodyOn(base, bone)) : std::pair(&edited, bodyOn(edited, bone));
}

Moves movesOf(const Assembly& base, const Assembly& edited, const auto& moveOf) {
    Moves moves;
    for (const Assembly* assembly : {&base, &edited}) {
        for (const Body& body : assembly->bodies) {
            const auto [model, index] = modelFor(base, edited, body.bone);
            moves.emplace(keyOf(body.bone), moveOf(*model, index));
        }
    }
    return moves;
}

class BoneMover {
public:
    BoneMover(const Assembly& base, const Assembly& edited, const Assembly& fresh, const Character& character)
        : base_(base), fresh_(fresh), character_(character) {
        std::vector<float> ratios;
        for (const Joint& joint : edited.joints) {
            const Body& parent = edited.bodies[findBody(edited, joint.parent)];
            const Body& child = edited.bodies[findBody(edited, joint.child)];
            if (const float was = glm::distance(parent.bind.position, child.bind.position); was > 10 * leastShift) {
                ratios.push_back(glm::distance(bindOf(parent).position, bindOf(child).position) / was);
            }
        }
        std::ranges::sort(ratios);
        growth_ = ratios.empty() ? 1 : snapped(std::max(ratios[ratios.size() / 2], 1e-3F), 1);
    }

    Move operator()(const Assembly& old, int index) const {
        const Body& body = old.bodies[index];
        std::vector<std::pair<Vec3, Vec3>> ends; // Its children's pivots in its frame, then and now.
        for (const Joint& joint : old.joints) {
            const Body& child = old.bodies[findBody(old, joint.child)];
            if (joint.parent == body.name && child.role != "prop") {
                ends.emplace_back(inverse(body.bind) * child.bind.position,
                                  inverse(bindOf(body)) * bindOf(child).position);
            }
        }
        Quat turn = turnOf(body, index == 0);
        Quat axes = glm::conjugate(glm::normalize(body.bind.rotation));
        if (ends.size() == 1 && std::min(glm::length(ends[0].first), glm::length(ends[0].second)) > 10 * leastShift) {
            const Vec3 along = glm::normalize(ends[0].first);
            turn = rotationBetween(turn * along, glm::normalize(ends[0].second)) * turn;
            axes = rotationBetween(axisX, along);
        }
        BodyMap map{axes, degreesBetween(turn, noRotation) < leastTurnDeg ? axes : turn * axes};
        map.stretch = stretchOf(map, ends);
        map.girth = growth_;
        return {map, bindOf(body)};
    }

private:
    const Transform& bindOf(const Body& body) const {
        return character_.referencePose[findBone(character_.skeleton, body.bone)];
    }

    /// A bone's frame has turned either with its flesh, in a new pose, or inside it, with new axes. Or both.
    Quat turnOf(const Body& body, bool root) const {
        const Quat inside = glm::normalize(glm::conjugate(bindOf(body).rotation) * body.bind.rotation);
        const bool turned = degreesBetween(inside, noRotation) >= leastTurnDeg;
        const bool moved = glm::distance(bindOf(body).position, body.bind.position * growth_) > 100 * leastShift;
        const std::optional<Quat> was = limbAxes(base_, body.bone);
        const std::optional<Quat> is = limbAxes(fresh_, body.bone);
        if (!was || !is) {
            return moved && !root ? noRotation : inside;
        }
        const Quat shown = turned  ? *is * glm::conjugate(*was)
                           : moved ? rotationBetween(*was * axisX, *is * axisX)
                                   : noRotation;
        const Quat nearer = degreesBetween(shown, inside) < degreesBetween(shown, noRotation) ? inside : noRotation;
        return degreesBetween(shown, nearer) < fitterPlayDeg ? nearer : shown;
    }

    /// Per axis, by least squares over the ends that lie well along it.
    Vec3 stretchOf(const BodyMap& map, const std::vector<std::pair<Vec3, Vec3>>& ends) const {
        Vec3 products(0);
        Vec3 squares(0);
        for (const auto& [then, now] : ends) {
            const Vec3 was = glm::conjugate(map.oldAxes) * then;
            products += was * (glm::conjugate(map.newAxes) * now);
            squares += was * was;
        }
        const float least = std::max(0.1F * (squares.x + squares.y + squares.z), leastShift);
        Vec3 stretch(growth_);
        for (int axis = 0; axis < 3; ++axis) {
            if (squares[axis] > least) {
                stretch[axis] = snapped(std::clamp(products[axis] / squares[axis], growth_ / 4, growth_ * 4), growth_);
            }
        }
        return stretch;
    }

    const Assembly& base_;
    const Assembly& fresh_;
    const Character& character_;
    float growth_ = 1; ///< Of the median bone.
};

/// From the box round the one's shapes to that round the other's.
Move moveInProportion(const Assembly& base, const Assembly& old, int index, const Assembly& fresh) {
    const Body& body = old.bodies[index];
    const int target = bodyOn(fresh, body.bone);
    const Body& now = fresh.bodies[target];
    BodyMap map;
    if (const auto was = limbAxes(base, body.bone), is = limbAxes(fresh, body.bone); was && is) {
        map = {*was, *is};
    } else {
        const Quat aim =
            index == 0 ? noRotation : rotationBetween(limbDirection(old, index), limbDirection(fresh, target));
        map = {glm::conjugate(glm::normalize(body.bind.rotation)), glm::conjugate(now.bind.rotation) * aim};
    }
    const Bounds from = boundsOf(outlinePoints(body, {Vec3(0), glm::conjugate(map.oldAxes)}));
    const Bounds to = boundsOf(outlinePoints(now, {Vec3(0), glm::conjugate(map.newAxes)}));
    map.stretch = glm::max(to.size(), leastShift) / glm::max(from.size(), leastShift);
    map.shift = to.center() - from.center() * map.stretch;
    return {map, now.bind};
}

void moveBody(Body& body, const Move& move) {
    body.bind = move.bind;
    if (move.map.changesNothing()) {
        return;
    }
    for (Shape& shape : body.shapes) {
        const ShapeUse use = useOf(shape);
        setUse(shape = move.map.shape(shape), use);
    }
    if (body.grip != Transform()) {
        body.grip = {move.map.offset(body.grip.position),
                     glm::normalize(move.map.turn() * body.grip.rotation * glm::conjugate(move.map.turn()))};
    }
    if (body.centerOfMass) {
        body.centerOfMass = move.map.point(*body.centerOfMass);
    }
    if (body.inertia) {
        const Mat3 turn = glm::mat3_cast(move.map.turn());
        body.inertia = glm::matrixCompMult(turn, turn) * *body.inertia;
    }
}

/// What a joint cannot turn about stays as it was in the reference pose. So does the rest, if `restIsNeutral`.
void moveJoint(Joint& joint, const Assembly& old, const Moves& moves, bool restIsNeutral) {
    const Body& oldParent = old.bodies[findBody(old, joint.parent)];
    const Body& oldChild = old.bodies[findBody(old, joint.child)];
    const Move& parent = moves.at(keyOf(oldParent.bone));
    const Move& child = moves.at(keyOf(oldChild.bone));
    const Transform was = inverse(oldParent.bind) * oldChild.bind;
    const Transform is = inverse(parent.bind) * child.bind;
    if (parent.map.oldAxes == parent.map.newAxes && child.map.changesNothing() &&
        glm::distance(was.position, is.position) < leastShift &&
        degreesBetween(was.rotation, is.rotation) < leastTurnDeg) {
        return;
    }
    const Quat rested = restRotation(old, joint);
    joint.childFrame = {child.map.offset(joint.childFrame.position), child.map.turn() * joint.childFrame.rotation};
    joint.parentFrame = {is * joint.childFrame.position, parent.map.turn() * joint.parentFrame.rotation};
    const Quat rests = jointRotation(joint, parent.bind.rotation, child.bind.rotation);
    const Quat wanted = std::holds_alternative<HingeLimit>(joint.limit)
                            ? fromSwingTwist({toSwingTwist(rested).swing, toSwingTwist(rests).twist})
                        : std::holds_alternative<FixedLimit>(joint.limit) || restIsNeutral ? rested
                                                                                           : rests;
    joint.parentFrame.rotation = glm::normalize(joint.parentFrame.rotation * rests * glm::conjugate(wanted));
    joint.childFrame.rotation = glm::normalize(joint.childFrame.rotation);
    const JointLimit limit = joint.limit;
    roundNumbers(joint);
    joint.limit = limit;
}

/// The part of it that lay outside the body is not stretched, as it would be across a thin one.
Vec3 movedEnd(const Vec3& point, const BodyMap& map, const Body& old, const Body& moved) {
    const Bounds from = boundsOf(outlinePoints(old, {}));
    const Vec3 inside = glm::clamp(point, from.low, from.high);
    const float growth = boundsOf(outlinePoints(moved, {})).longestSide() / from.longestSide();
    return map.point(inside) + map.turn() * (point - inside) * growth;
}

void moveAll(Assembly& assembly, const Moves& moves, const auto& restIsNeutral) {
    const Assembly old = assembly;
    for (Joint& joint : assembly.joints) {
        moveJoint(joint, old, moves, restIsNeutral(old.bodies[findBody(old, joint.child)]));
    }
    for (Body& body : assembly.bodies) {
        moveBody(body, moves.at(keyOf(body.bone)));
    }
    for (ExtraJoint& joint : assembly.extraJoints) {
        for (const auto& [name, point] :
             {std::pair(&joint.first, &joint.firstPoint), {&joint.second, &joint.secondPoint}}) {
            const int body = findBody(old, *name);
            const BodyMap& map = moves.at(keyOf(old.bodies[body].bone)).map;
            *point = map.changesNothing() ? *point : movedEnd(*point, map, old.bodies[body], assembly.bodies[body]);
        }
    }
}

} // namespace

void carryWithBones(Assembly& base, Assembly& edited, const Assembly& fresh, const Character& character) {
    const Moves moves = movesOf(base, edited, BoneMover(base, edited, fresh, character));
    for (Assembly* assembly : {&base, &edited}) {
        moveAll(*assembly, moves, [](const Body& /*any*/) { return false; });
    }
}

void carryInProportion(Assembly& base, Assembly& edited, const Assembly& fresh) {
    const Assembly usual = base.bodies.empty() ? edited : base;
    const float weight = totalMass(fresh) / totalMass(usual);
    const Moves moves =
        movesOf(base, edited, [&](const Assembly& old, int body) { return moveInProportion(base, old, body, fresh); });
    const std::vector<Body> fitted = base.bodies;
    for (Assembly* assembly : {&base, &edited}) {
        // As the fitter has it: only shoulder and hip are posed differently from rig to rig.
        moveAll(*assembly, moves, [](const Body& body) {
            return !body.role.starts_with("upper_arm") && !body.role.starts_with("thigh");
        });
        for (Body& body : assembly->bodies) {
            const auto was = std::ranges::find(fitted, body.bone, &Body::bone);
            const Vec3& stretch = moves.at(keyOf(body.bone)).map.stretch;
            const float factor = was == fitted.end() ? weight : fresh.bodies[bodyOn(fresh, body.bone)].mass / was->mass;
            setMass(body, std::max(std::round(body.mass * factor * 1e4F) / 1e4F, 1e-4F));
            body.inertia =
                body.inertia ? std::optional(*body.inertia * glm::dot(stretch, stretch) / 3.0F) : std::nullopt;
        }
        for (Joint& joint : assembly->joints) {
            joint.breakForce = joint.breakForce ? std::optional(*joint.breakForce * weight) : std::nullopt;
        }
        assembly->boundsPadding = fresh.boundsPadding;
    }
}

std::vector<Follower> carryFollowers(Assembly& base, Assembly& edited, const Assembly& fresh,
                                     const std::function<bool(const BoneRef&)>& isGone) {
    const auto boneOf = [](const Assembly& assembly, const Follower& follower) {
        return assembly.bodies[findBody(assembly, follower.body)].bone;
    };
    const auto peersIn = [&](const Assembly& assembly, const Follower& follower) {
        std::vector<BoneRef> peers;
        for (const Follower& each : assembly.followers) {
            if (each.mode == follower.mode && boneOf(assembly, each) == boneOf(base, follower)) {
                peers.push_back(each.bone);
            }
        }
        return peers;
    };
    std::map<std::string, BoneRef> heirs;
    for (const Follower& follower : base.followers) {
        const std::vector<BoneRef> was = peersIn(base, follower);
        if (const std::vector<BoneRef> is = peersIn(fresh, follower); is.size() == was.size()) {
            const BoneRef& heir = is[std::ranges::find(was, follower.bone) - was.begin()];
            if (isGone(heir) || std::ranges::count(edited.followers, heir, &Follower::bone) == 0) {
                heirs[keyOf(follower.bone)] = heir;
            }
        }
    }
    std::vector<Follower> lost;
    std::ranges::copy_if(edited.followers, std::back_inserter(lost), [&](const Follower& follower) {
        const auto was = std::ranges::find(base.followers, follower.bone, &Follower::bone);
        const bool byHand = was == base.followers.end() || was->share != follower.share || was->mode != follower.mode;
        return byHand && isGone(follower.bone) && !heirs.contains(keyOf(follower.bone));
    });
    for (Assembly* assembly : {&base, &edited}) {
        std::erase_if(assembly->followers,
                      [&](const Follower& each) { return isGone(each.bone) && !heirs.contains(keyOf(each.bone)); });
        for (Follower& follower : assembly->followers) {
            follower.bone = isGone(follower.bone) ? heirs[keyOf(follower.bone)] : follower.bone;
        }
    }
    return lost;
}

} // namespace ragsmith
