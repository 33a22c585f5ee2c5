#include "core/authoring/mirror.h"

#include "core/authoring/automatic.h"
#include "core/authoring/body_edits.h"
#include "core/authoring/drive_edits.h"
#include "core/authoring/edits.h"
#include "core/authoring/extras/mirror_extras.h"
#include "core/authoring/fit_report.h"
#include "core/authoring/geometry.h"
#include "core/authoring/reflection.h"
#include "core/authoring/shape_edits.h"
#include "core/model/field_table.h"
#include "core/model/zones.h"

#include <algorithm>

namespace ragsmith {
namespace {

std::string otherSide(std::string word) {
    if (word.ends_with("_l") || word.ends_with("_r")) {
        word.back() = word.back() == 'l' ? 'r' : 'l';
        return word;
    }
    return {};
}

bool sameOutline(const Shape& a, const Shape& b) {
    return a.index() == b.index() &&
           std::ranges::all_of(std::array{axisX, axisY, axisZ, -axisX, -axisY, -axisZ}, [&](const Vec3& axis) {
               return std::abs(glm::dot(supportPoint(a, axis) - supportPoint(b, axis), axis)) < 5e-4F;
           });
}

/// As two pistols are, and a sword and a shield are not.
bool areAlike(const Body& one, const Body& other) {
    const auto sidesOf = [](const Body& body) {
        const Vec3 size = boundsOf(outlinePoints(body, {})).size();
        std::array sides{size.x, size.y, size.z};
        std::ranges::sort(sides);
        return Vec3(sides[0], sides[1], sides[2]);
    };
    return glm::distance(sidesOf(one), sidesOf(other)) < 0.2F * glm::length(sidesOf(one) + sidesOf(other)) / 2;
}

/// In the middle, two shapes may be each other's reflection, as on a chest.
void keepTwinShapes(const Body& before, Body& body, const Reflection& reflect) {
    const size_t count = before.shapes.size() == body.shapes.size() ? body.shapes.size() : 0;
    for (size_t edited = 0; edited < count; ++edited) {
        for (size_t twin = 0; twin < count && body.shapes[edited] != before.shapes[edited]; ++twin) {
            if (twin != edited && body.shapes[twin] == before.shapes[twin] &&
                sameOutline(reflect(before.shapes[edited]), before.shapes[twin])) {
                body.shapes[twin] = roundedShape(reflect(body.shapes[edited]));
            }
        }
    }
}

/// With no `before`, every field is copied.
template <class Item, class... Fields>
void copyChanged(const Item* before, const Item& source, Item& target, Fields... fields) {
    ((target.*fields = before == nullptr || before->*fields != source.*fields ? source.*fields : target.*fields), ...);
}

std::vector<Shape> mirrored(std::vector<Shape> shapes, Mirroring /*rule*/, const Reflection& reflect) {
    std::ranges::transform(shapes, shapes.begin(), [&](const Shape& shape) { return roundedShape(reflect(shape)); });
    return shapes;
}

std::optional<Vec3> mirrored(const std::optional<Vec3>& value, Mirroring rule, const Reflection& reflect) {
    return !value || rule == Mirroring::Copy ? value
           : rule == Mirroring::Reflection   ? reflect(*value)
                                             : glm::matrixCompMult(reflect.matrix, reflect.matrix) * *value;
}

/// Of a motion within the body's frame, which stays right-handed.
Transform mirrored(const Transform& move, Mirroring /*rule*/, const Reflection& reflect) {
    return roundedFrame({reflect(move.position), glm::quat_cast(reflect.matrix * glm::mat3_cast(move.rotation) *
                                                                glm::transpose(reflect.matrix))});
}

/// What has no direction.
auto mirrored(const auto& value, Mirroring /*rule*/, const Reflection& /*reflect*/) {
    return value;
}

template <class Item>
void mirrorFields(const std::type_identity_t<Item>* before, const Item& source, Item& target,
                  const Reflection& reflect) {
    forEachField<Item>([&](const auto& field) {
        const auto& value = source.*field.member;
        if (field.mirroring != Mirroring::Nothing && (before == nullptr || before->*field.member != value)) {
            target.*field.member = mirrored(value, field.mirroring, reflect);
        }
    });
}

void mirrorJoint(Profile& profile, const Joint* before, int from, int to) {
    const int own = findJointOfChild(profile, profile.bodies[from].name);
    const int other = findJointOfChild(profile, profile.bodies[to].name);
    if (own == none || other == none) {
        return;
    }
    const Joint& source = profile.joints[own];
    Joint& target = profile.joints[other];
    mirrorFields(before, source, target, reflection(profile, from, to));
    const int parent = findBody(profile, source.parent);
    const int otherParent = mirrorBody(profile, parent);
    if ((before != nullptr && sameGeometry(*before, source)) || otherParent == none || otherParent >= to) {
        return;
    }
    // A hinge keeps the sense of its angle. A cone keeps its X along the limb, so its twist goes the other way.
    const bool cone = std::holds_alternative<SwingTwistLimit>(source.limit);
    target.parent = profile.bodies[otherParent].name;
    target.childFrame = reflection(profile, from, to)(source.childFrame, cone ? 2 : 0);
    target.parentFrame = reflection(profile, parent, otherParent)(source.parentFrame, cone ? 2 : 0);
    target.parentFrame.position =
        inverse(profile.bodies[otherParent].bind) * (profile.bodies[to].bind * target.childFrame.position);
    target.limit = source.limit;
    if (cone) {
        AngleRange& twist = std::get<SwingTwistLimit>(target.limit).twistDeg;
        twist = {-twist.high, -twist.low};
    }
    roundNumbers(target);
}

/// The followers of the two bodies are paired in their order.
void mirrorShares(Profile& profile, const Assembly* before, int from, int to) {
    const auto followersOf = [&](int body) {
        std::vector<Follower*> found;
        for (Follower& follower : profile.followers) {
            if (follower.body == profile.bodies[body].name) {
                found.push_back(&follower);
            }
        }
        return found;
    };
    const std::vector<Follower*> source = followersOf(from);
    const std::vector<Follower*> target = followersOf(to);
    for (size_t i = 0; i < source.size() && source.size() == target.size(); ++i) {
        const bool changed = before == nullptr || std::ranges::count(before->followers, *source[i]) == 0;
        if (changed && source[i]->mode == target[i]->mode) {
            target[i]->share = source[i]->share;
        }
    }
}

/// Onto each other chain that is made of the mirror images of its bodies, unless that has been edited too.
void mirrorChain(Profile& profile, const Assembly* before, size_t chain) {
    const Chain& source = profile.chains[chain];
    std::vector<std::string> images;
    for (const std::string& name : source.bodies) {
        const int body = findBody(profile, name);
        const int image = body == none ? none : mirrorBody(profile, body);
        images.push_back(image == none ? "" : profile.bodies[image].name);
    }
    if (std::ranges::is_permutation(source.bodies, images)) {
        return;
    }
    for (size_t other = 0; other < profile.chains.size(); ++other) {
        Chain& target = profile.chains[other];
        if (std::ranges::is_permutation(target.bodies, images) &&
            (before == nullptr || before->chains[other] == target)) {
            copyChanged(before == nullptr ? nullptr : &before->chains[chain], source, target, &Chain::control,
                        &Chain::weight, &Chain::drive, &Chain::letGo);
        }
    }
}

void mirrorChangedChains(const Assembly& before, Profile& profile) {
    if (!std::ranges::equal(before.chains, profile.chains, {}, &Chain::name, &Chain::name)) {
        return;
    }
    for (size_t chain = 0; chain < profile.chains.size(); ++chain) {
        if (before.chains[chain] != profile.chains[chain]) {
            mirrorChain(profile, &before, chain);
        }
    }
}

void mirrorPair(Profile& profile, int first, int second) {
    const int a = mirrorBody(profile, first);
    const int b = mirrorBody(profile, second);
    if (a != none && b != none && a != b) {
        setCollides(profile, a, b, collides(profile, first, second));
    }
}

void mirrorChangedPairs(const Assembly& before, Profile& profile) {
    const std::vector<BodyPair> after = profile.noCollide;
    for (const auto& [pairs, others] : {std::pair(&before.noCollide, &after), std::pair(&after, &before.noCollide)}) {
        for (const BodyPair& pair : *pairs) {
            const int first = findBody(profile, pair[0]);
            const int second = findBody(profile, pair[1]);
            if (std::ranges::count(*others, pair) == 0 && first != none && second != none) {
                mirrorPair(profile, first, second);
            }
        }
    }
}

} // namespace

int mirrorBody(const Assembly& assembly, int body) {
    if (assembly.planar) {
        return none; // The near and the far limb have art of their own.
    }
    const Body& own = assembly.bodies[body];
    for (const auto word : {&Body::role, &Body::name}) {
        const std::string wanted = otherSide(own.*word);
        if (const auto found = std::ranges::find(assembly.bodies, wanted, word);
            !wanted.empty() && found != assembly.bodies.end()) {
            return isProp(own) && !areAlike(own, *found) ? none : int(found - assembly.bodies.begin());
        }
    }
    if (own.role == "prop" || !otherSide(own.role).empty()) {
        return none;
    }
    Bounds bounds;
    std::ranges::for_each(assembly.bodies, [&](const Body& each) { bounds.add(each.bind.position); });
    const float middle = assembly.bodies[0].bind.position.x;
    if (std::abs(own.bind.position.x - middle) <= samePlace * bounds.longestSide()) {
        return body;
    }
    return nearestReflection(own.bind.position, middle, bounds.longestSide(), int(assembly.bodies.size()),
                             [&](int other) { return assembly.bodies[other].bind.position; });
}

int mirrorBone(const Project& project, int bone) {
    if (project.profile.planar) {
        return none;
    }
    const Character& character = *project.character;
    const std::vector<RoleReport> roles = reportRig(project).roles;
    if (const auto own = std::ranges::find(roles, bone, &RoleReport::bone); own != roles.end()) {
        const auto other = std::ranges::find(roles, otherSide(own->role), &RoleReport::role);
        return otherSide(own->role).empty() ? bone : other == roles.end() ? none : other->bone;
    }
    const Pose& pose = character.referencePose;
    const float size = referenceBounds(character).longestSide();
    const float middle = project.profile.bodies[0].bind.position.x;
    if (std::abs(pose[bone].position.x - middle) <= samePlace * size / 2) {
        return bone;
    }
    // Several bones may start in one place, so their parents count too.
    const auto placeOf = [&](int each) {
        const int parent = character.skeleton[each].parent;
        return glm::mix(pose[each].position, pose[parent == none ? each : parent].position, 0.25F);
    };
    return nearestReflection(placeOf(bone), middle, size, int(pose.size()), placeOf);
}

void mirrorOnto(Profile& profile, int body) {
    const int other = mirrorBody(profile, body);
    if (other == none || other == body) {
        return;
    }
    mirrorFields(nullptr, profile.bodies[body], profile.bodies[other], reflection(profile, body, other));
    mirrorJoint(profile, nullptr, body, other);
    mirrorShares(profile, nullptr, body, other);
    for (const int chain : chainsOf(profile, {body})) {
        mirrorChain(profile, nullptr, chain);
    }
    for (int third = 0; third < std::ssize(profile.bodies); ++third) {
        mirrorPair(profile, body, third);
    }
}

void keepSymmetric(const Assembly& before, Profile& profile) {
    if (!std::ranges::equal(before.bodies, profile.bodies, {}, &Body::name, &Body::name)) {
        return;
    }
    const auto jointOf = [](const Assembly& assembly, int body) {
        const int joint = findJointOfChild(assembly, assembly.bodies[body].name);
        return joint == none ? nullptr : &assembly.joints[joint];
    };
    const bool sameJoints = before.joints == profile.joints;
    std::vector<bool> edited;
    std::vector<bool> rejoined;
    for (int body = 0; body < std::ssize(profile.bodies); ++body) {
        edited.push_back(before.bodies[body] != profile.bodies[body]);
        const Joint* old = sameJoints ? nullptr : jointOf(before, body);
        rejoined.push_back(old != nullptr && jointOf(profile, body) != nullptr && *old != *jointOf(profile, body));
    }
    const bool sameFollowers = before.followers == profile.followers;
    for (int body = 0; body < std::ssize(profile.bodies); ++body) {
        const int other = edited[body] || rejoined[body] || !sameFollowers ? mirrorBody(before, body) : none;
        if (other == body) {
            keepTwinShapes(before.bodies[body], profile.bodies[body], reflection(profile, body, body));
        } else if (other != none) {
            if (edited[body] && !edited[other]) {
                mirrorFields(&before.bodies[body], profile.bodies[body], profile.bodies[other],
                             reflection(profile, body, other));
            }
            if (rejoined[body] && !rejoined[other]) {
                mirrorJoint(profile, jointOf(before, body), body, other);
            }
            mirrorShares(profile, &before, body, other);
        }
    }
    mirrorChangedChains(before, profile);
    mirrorExtraJoints(before, profile);
    mirrorStrands(before, profile);
    if (before.noCollide != profile.noCollide) {
        mirrorChangedPairs(before, profile);
    }
}

} // namespace ragsmith
