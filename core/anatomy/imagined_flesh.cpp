#include "core/anatomy/imagined_flesh.h"

#include "core/base/rotation.h"
#include "core/model/bones.h"

#include <algorithm>
#include <numbers>

namespace ragsmith {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// Points on a capsule: a golden-angle spiral along a sphere that is pulled apart at its equator.
void addCapsule(Flesh& flesh, int bone, const Vec3& a, const Vec3& b, float radius) {
    const float length = glm::distance(a, b);
    const Quat frame = rotationFromAxes(directionOr(b - a, axisX), axisZ);
    const int count = int(2 * pi * radius * (length + 2 * radius) / flesh.areaPerPoint) + 1;
    for (int i = 0; i < count; ++i) {
        const float x = (length + 2 * radius) * (float(i) + 0.5F) / float(count) - radius;
        const float beyond = x - std::clamp(x, 0.0F, length);
        const float ring = std::sqrt(radius * radius - beyond * beyond);
        const float angle = float(i) * pi * (3 - std::sqrt(5.0F));
        flesh.points.push_back({a + frame * Vec3(x, ring * std::cos(angle), ring * std::sin(angle)), bone});
        flesh.bounds.add(flesh.points.back().position);
    }
}

/// Where the next major bone of the same chain starts, or else where the bones below it end.
Vec3 endOf(const FleshTree& tree, const BodyPlan& plan, const Segment& segment) {
    const auto next = std::ranges::find_if(plan.segments, [&](const Segment& other) {
        return &other > &segment && other.chain == segment.chain &&
               (plan.humanoid || tree.isAtOrBelow(other.bone, segment.bone));
    });
    if (next != plan.segments.end()) {
        return tree[next->bone].head;
    }
    const std::vector<int> below = tree.mainChain(segment.bone);
    const auto taken = std::ranges::find_if(below.begin() + 1, below.end(),
                                            [&](int bone) { return plan.findSegment(bone) != nullptr; });
    return tree[taken != below.end() ? *taken : below.back()].head;
}

/// From ankle to shoulder is about 0.78 of a person's height.
float heightOf(const FleshTree& tree, const BodyPlan& plan) {
    float length = 0;
    const Segment* last = nullptr;
    for (const std::string part : {"foot", "shin", "thigh", "upper_arm"}) {
        const Segment* left = plan.findSegment(part + "_l");
        const Segment* segment = left != nullptr ? left : plan.findSegment(part + "_r");
        if (segment == nullptr) {
            return tree.size;
        }
        length += last != nullptr ? glm::distance(tree[last->bone].head, tree[segment->bone].head) : 0;
        last = segment;
    }
    return length / 0.78F;
}

void addHumanPart(Flesh& flesh, const FleshTree& tree, const BodyPlan& plan, const Segment& segment,
                  const RoleTemplate& role, float height) {
    const float radius = role.radius * height;
    const Vec3 head = tree[segment.bone].head;
    Vec3 end = endOf(tree, plan, segment);
    const Vec3 onward = directionOr(
        head - tree[tree[segment.bone].parent == none ? segment.bone : tree[segment.bone].parent].head, role.along);
    if (role.chain == "spine") {
        const Segment* arm = plan.findSegment("upper_arm_l");
        end = role.part == "chest" && arm != nullptr ? Vec3(head.x, tree[arm->bone].head.y, head.z) : end;
        const Vec3 middle = role.part == "pelvis" ? head : (head + end) / 2.0F;
        addCapsule(flesh, segment.bone, middle - axisX * radius * 0.45F, middle + axisX * radius * 0.45F, radius);
    } else if (role.part == "head") {
        addCapsule(flesh, segment.bone, head + Vec3(0, 0.02F, 0.008F) * height, head + Vec3(0, 0.05F, 0.008F) * height,
                   radius);
    } else if (role.part == "foot") {
        const bool hasToes = glm::distance(head, end) > 0.03F * height;
        const Vec3 ahead = directionOr(Vec3(end.x - head.x, 0, end.z - head.z), axisZ);
        const Vec3 heel = head - axisY * (hasToes ? std::max(0.0F, head.y - end.y - radius / 2) : 0.03F * height);
        addCapsule(flesh, segment.bone, heel - ahead * 0.01F * height, heel + ahead * 0.09F * height, radius);
    } else if (role.part == "hand") {
        const Vec3 along = directionOr(end - head, onward);
        addCapsule(flesh, segment.bone, head + along * radius, head + along * 0.08F * height, radius);
    } else if (role.part != "toes" && role.part != "clavicle") {
        end = glm::distance(head, end) > radius ? end : head + onward * (role.part == "neck" ? radius : 0.15F * height);
        const Vec3 inset = glm::normalize(end - head) * radius * 0.4F;
        addCapsule(flesh, segment.bone, head + inset, end - inset, radius);
    }
}

} // namespace

Flesh imagineFlesh(const FleshTree& tree, const BodyPlan& plan) {
    const float height = plan.humanoid ? heightOf(tree, plan) : tree.size;
    Flesh flesh{.areaPerPoint = height * height / 9000};
    for (const Segment& segment : plan.segments) {
        if (const RoleTemplate* role = plan.humanoid ? findRole(segment.role) : nullptr) {
            addHumanPart(flesh, tree, plan, segment, *role, height);
        } else {
            const float radius = (segment.part == Part::Trunk || segment.part == Part::Head ? 0.06F : 0.022F) * height;
            addCapsule(flesh, segment.bone, tree[segment.bone].head, endOf(tree, plan, segment), radius);
        }
    }
    return flesh;
}

} // namespace ragsmith
