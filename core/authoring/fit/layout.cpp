#include "core/authoring/fit/layout.h"

#include "core/anatomy/imagined_flesh.h"
#include "core/model/bones.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// In the plan's order, which does not depend on the file's, with each parent moved before its children.
std::vector<int> inOrder(const BodyPlan& plan, const std::vector<int>& bones) {
    std::vector<int> ordered;
    const auto add = [&](int bone) {
        const auto at = std::ssize(ordered);
        for (; bone != none; bone = plan.parent[bone]) {
            if (std::ranges::count(bones, bone) > 0 && std::ranges::count(ordered, bone) == 0) {
                ordered.insert(ordered.begin() + at, bone);
            }
        }
    };
    for (const Segment& segment : plan.segments) {
        if (std::ranges::count(bones, segment.bone) > 0) {
            add(segment.bone);
        }
    }
    std::ranges::for_each(bones, add);
    return ordered;
}

void shareOutSkin(Layout& layout, const BodyPlan& plan, const Flesh& flesh) {
    std::vector<int> own(plan.parent.size(), none);
    for (int member = 0; member < std::ssize(layout.members); ++member) {
        own[layout.members[member].bone] = member;
    }
    std::vector<bool> loose(own.size());
    for (int bone = 0; bone < std::ssize(own); ++bone) {
        int above = bone;
        for (; above != none && own[above] == none; above = plan.parent[above]) {
            const Segment* segment = plan.findSegment(above);
            loose[bone] = loose[bone] || plan.loose[above] || (segment != nullptr && segment->part == Part::Prop);
        }
        layout.carrier.push_back(above == none ? 0 : own[above]);
    }
    for (const FleshPoint& point : flesh.points) {
        if (!loose[point.bone]) {
            layout.members[layout.carrier[point.bone]].skin.push_back(point.position);
        }
    }
}

/// Per bone: the segment that carries it, or null.
std::vector<const Segment*> segmentsByBone(const BodyPlan& plan) {
    std::vector<const Segment*> segments(plan.parent.size());
    for (const Segment& segment : plan.segments) {
        segments[segment.bone] = &segment;
    }
    for (size_t bone = 0; bone < segments.size(); ++bone) {
        for (int above = plan.parent[bone]; above != none && segments[bone] == nullptr; above = plan.parent[above]) {
            segments[bone] = segments[above];
        }
    }
    return segments;
}

/// Of the meshes that are more than props.
Bounds boundsLessProps(const Flesh& flesh, const std::vector<const Segment*>& segments) {
    Bounds bounds;
    int added = none;
    for (const FleshPoint& point : flesh.points) {
        const Segment* segment = segments[point.bone];
        if (point.mesh != none && point.mesh != added && (segment == nullptr || segment->part != Part::Prop)) {
            added = point.mesh;
            bounds.add(flesh.meshBounds[added].low);
            bounds.add(flesh.meshBounds[added].high);
        }
    }
    return bounds.empty() ? flesh.bounds : bounds;
}

/// A humanoid's height from sole to crown. Its arms and what they hold do not count, nor does a plume or an aerial.
float statureOf(const Flesh& flesh, const std::vector<const Segment*>& segments, const Bounds& bounds) {
    constexpr int sliceCount = 128;
    constexpr float leastGirth = 0.08F; // As a share of the height. A head's is about 0.3.
    const float height = bounds.size().y;
    const float thickness = height / sliceCount;
    if (thickness <= 0) {
        return 0;
    }
    std::array<float, sliceCount> girths{};
    for (const FleshPoint& point : flesh.points) {
        const Segment* segment = segments[point.bone];
        if (segment != nullptr && segment->part == Part::Other && !segment->chain.starts_with("arm")) {
            const int slice = std::clamp(int((point.position.y - bounds.low.y) / thickness), 0, sliceCount - 1);
            girths[slice] += flesh.areaPerPoint / thickness;
        }
    }
    const auto below = std::ranges::find_if(girths, [](float girth) { return girth > 0; }) - girths.begin();
    const auto above =
        std::find_if(girths.rbegin(), girths.rend(), [&](float girth) { return girth > leastGirth * height; }) -
        girths.rbegin();
    // A slice or two at the ends may be thin on any body.
    return above == sliceCount || below + above <= 2 ? height : height - float(below + above) * thickness;
}

Vec3 centroid(const Member& member) {
    glm::dvec3 sum(0);
    for (const Vec3& point : member.skin) {
        sum += point;
    }
    return member.skin.empty() ? member.head : Vec3(sum / double(member.skin.size()));
}

void findEnd(Member& member, const FleshTree& tree, const BodyPlan& plan) {
    const std::string& chain = member.segment.chain;
    const bool followsBones = member.role == nullptr || (member.role->part != "foot" && member.role->part != "toes");
    for (const Segment& next : plan.segments) {
        const Segment* above = plan.segmentAtOrAbove(plan.parent[next.bone]);
        if (followsBones && above != nullptr && above->bone == member.bone && next.chain == chain && !chain.empty()) {
            member.end = tree[next.bone].head;
            member.endIsJoint = true;
            return;
        }
    }
    member.end = member.skin.size() < 8 ? tree.farEnd(member.bone) : 2.0F * centroid(member) - member.head;
}

/// Two members mirror each other if their joints and their skin do. Skin is sampled, so it is held less tightly.
void findMirrors(Layout& layout) {
    std::vector<Vec3> centroids;
    std::ranges::transform(layout.members, std::back_inserter(centroids), centroid);
    for (size_t i = 0; i < layout.members.size(); ++i) {
        Member& member = layout.members[i];
        for (size_t k = 0; k < layout.members.size() && member.mirror == none && !member.isProp(); ++k) {
            const Member& other = layout.members[k];
            const float count = float(std::max(member.skin.size(), other.skin.size()));
            const float unlike = std::abs(float(member.skin.size()) - float(other.skin.size()));
            const bool sameParent = member.parent == other.parent ||
                                    (member.parent != none && layout.members[member.parent].mirror == other.parent);
            const bool free = other.mirror == none || other.mirror == int(i);
            if (sameParent && free &&
                (i == k || member.segment.chain != other.segment.chain || member.segment.chain.empty()) &&
                unlike < 0.2F * count + 12 &&
                glm::distance(layout.reflect(member.head), other.head) < 0.008F * layout.size &&
                glm::distance(layout.reflect(centroids[i]), centroids[k]) < (i == k ? 0.025F : 0.015F) * layout.size &&
                (i != k || member.role == nullptr || member.role->side == 0)) {
                member.mirror = int(k);
            }
        }
    }
}

} // namespace

Layout layOut(const Structure& structure, const BodyPlan& plan, const Skeleton& skeleton,
              const std::vector<int>& bones) {
    const FleshTree& tree = structure.tree;
    const Flesh imagined = structure.flesh.points.empty() ? imagineFlesh(tree, plan) : Flesh();
    const Flesh& flesh = structure.flesh.points.empty() ? imagined : structure.flesh;
    const std::vector<const Segment*> segments = segmentsByBone(plan);
    const Bounds bounds = boundsLessProps(flesh, segments);
    Layout layout{.boxes = flesh.boxes,
                  .areaPerPoint = flesh.areaPerPoint,
                  .size = plan.humanoid && !plan.planar ? std::max(statureOf(flesh, segments, bounds), 0.5F * tree.size)
                                                        : bounds.longestSide(),
                  .middle = tree[plan.root].head.x};
    for (const int bone : inOrder(plan, bones)) {
        const Segment* segment = plan.findSegment(bone);
        layout.members.push_back(
            {.bone = bone,
             .segment = segment != nullptr ? *segment : Segment{bone, "bone_" + boneKey(skeleton, bone)},
             .role = segment != nullptr && plan.humanoid ? findRole(segment->role) : nullptr,
             .head = tree[bone].head});
    }
    shareOutSkin(layout, plan, flesh);
    for (Member& member : layout.members) {
        const int above = plan.parent[member.bone];
        member.parent = &member == layout.members.data() ? none : above == none ? 0 : layout.carrier[above];
        member.floor = (member.isProp() ? flesh.bounds : bounds).low.y;
        findEnd(member, tree, plan);
    }
    if (!plan.planar) {
        findMirrors(layout);
    }
    for (Member& member : layout.members) {
        if (member.mirror != none && !member.endIsJoint) {
            Vec3& opposite = layout.members[member.mirror].end;
            member.end = (member.end + layout.reflect(opposite)) / 2.0F;
            opposite = layout.reflect(member.end);
        }
    }
    return layout;
}

} // namespace ragsmith
