#include "core/runtime/behaviour/strand_solver.h"

#include "core/base/bounds.h"
#include "core/base/overloaded.h"

#include <algorithm>
#include <utility>

namespace ragsmith {
namespace {

// At a human's size.
constexpr float longestStep = 1.0F / 55; ///< Seconds.
constexpr int mostSteps = 4;             ///< In a frame. The rest of a longer one is not simulated.
constexpr int settlingSteps = 90;        ///< In which a strand comes to hang before its first frame.
constexpr float settlingDamping = 12;    ///< Per second.
constexpr float jumpSpeed = 25;          ///< m/s that a tip's animation cannot gain in a frame.
constexpr float lookAhead = 0.05F;       ///< Metres beyond a tip, within which the ground is looked for.
constexpr float pullBack = 0.9F;         ///< The share of a link's pull that its parent feels. The rest damps them.
constexpr float friction = 0.8F;
constexpr float stillWithin = 0.01F; ///< Metres,
constexpr float stillSpan = 0.3F;    ///< in so many seconds.
constexpr float calmFrom = 1.5F;     ///< Seconds for which the character has been still.
constexpr float calmAt = 3.5F;

/// The unit direction nearest to `way` that has at least `least` along the unit `normal`.
Vec3 turnedUpTo(const Vec3& way, const Vec3& normal, float least) {
    const float along = glm::dot(way, normal);
    if (along >= least) {
        return way;
    }
    const float wanted = std::min(least, 1.0F);
    return normal * wanted +
           directionOr(way - normal * along, anyPerpendicular(normal)) * std::sqrt(1 - wanted * wanted);
}

} // namespace

struct StrandSolver::Step {
    std::span<const Transform> pose;
    Transform worldFromModel;
    Vec3 gravity;
    const Surroundings& surroundings;
    float seconds;
    float left = 0; ///< Seconds from its end to the moment of the pose.
    float damping = 0;

    Transform frameOf(int bone) const { return worldFromModel * scaled(pose[bone], 1); }
};

std::pair<Vec3, float> StrandSolver::Obstacle::surfaceNear(const Vec3& point) const {
    const Vec3 local = inverse(frame) * point;
    const Vec3 outside = local - glm::clamp(local, -half, half);
    if (const float distance = glm::length(outside); distance > 1e-7F) {
        return {frame.rotation * outside / distance, distance - radius};
    }
    const Vec3 depths = half - glm::abs(local);
    const int axis = std::ranges::min({0, 1, 2}, {}, [&](int each) { return depths[each]; });
    Vec3 out(0);
    out[axis] = std::copysign(1.0F, local[axis]);
    return {frame.rotation * out, -depths[axis] - radius};
}

StrandSolver::StrandSolver(const RagdollDef& def) : def_(&def) {
    const auto rounded = Overloaded{
        [](const Capsule& c) {
            return Obstacle{.inBody = {(c.a + c.b) / 2.0F, rotationBetween(axisY, directionOr(c.b - c.a, axisY))},
                            .half = axisY * glm::distance(c.a, c.b) / 2.0F,
                            .radius = c.radius};
        },
        [](const Sphere& sphere) { return Obstacle{.inBody = {sphere.center}, .radius = sphere.radius}; },
        [](const Box& box) { return Obstacle{.inBody = {box.center, box.rotation}, .half = box.halfExtents}; },
        [](const Hull& hull) {
            Bounds bounds;
            std::ranges::for_each(hull.points, [&](const Vec3& point) { bounds.add(point); });
            const Vec3 half = bounds.size() / 2.0F;
            const float radius = 0.8F * std::min({half.x, half.y, half.z});
            return Obstacle{.inBody = {bounds.center()}, .half = half - radius, .radius = radius};
        }};
    // The parts of a cut-out lie in layers.
    for (int body = 0; body < std::ssize(def.bodies) && !def.strands.empty() && !def.assembly.planar; ++body) {
        for (const Shape& shape : def.assembly.bodies[body].shapes) {
            Obstacle& obstacle = obstacles_.emplace_back(std::visit(rounded, shape));
            obstacle.body = body;
            obstacle.frame = def.assembly.bodies[body].bind * obstacle.inBody;
        }
    }
    for (size_t strand = 0; strand < def.strands.size(); ++strand) {
        const Strand& own = def.assembly.strands[strand];
        for (size_t link = 0; link < own.links.size(); ++link) {
            links_.push_back({&own, &own.links[link], def.strands[strand][link]});
        }
    }
    std::ranges::sort(links_, {}, &Link::bone);
    std::vector<int> movers(def.skeleton.size(), none);
    for (int bone = 0; bone < std::ssize(movers) && !links_.empty(); ++bone) {
        const BoneDef& planned = *std::ranges::find(def.bones, bone, &BoneDef::bone);
        const int parent = def.skeleton[bone].parent;
        movers[bone] = parent == none || planned.body != none ? none : movers[parent];
        if (const auto link = std::ranges::find(links_, bone, &Link::bone); link != links_.end()) {
            link->holder = planned.rides;
            link->parent = std::exchange(movers[bone], int(link - links_.begin()));
            link->parent != none ? void(++links_[link->parent].children) : void();
        }
        if (movers[bone] != none) {
            riders_.emplace_back(bone, movers[bone]);
        }
    }
    for (Link& link : links_) {
        const Transform bind = scaled(link.shape->bind, 1);
        for (const Obstacle& obstacle : obstacles_) {
            link.clearances.push_back(glm::min(Vec2(obstacle.surfaceNear(bind * (link.shape->tip / 2.0F)).second,
                                                    obstacle.surfaceNear(bind * link.shape->tip).second),
                                               link.shape->radius * link.strand->thickness));
        }
    }
}

void StrandSolver::reset() {
    started_ = false;
    speed_ = stillFor_ = 0;
    std::ranges::for_each(links_, [](Link& link) { link.swing = noRotation; });
}

void StrandSolver::teleport(const Transform& move) {
    for (Link& link : links_) {
        link.tip = move * link.tip;
        link.animatedTip = move * link.animatedTip;
        link.velocity = move.rotation * link.velocity;
        link.animatedVelocity = move.rotation * link.animatedVelocity;
    }
}

void StrandSolver::advance(std::span<const Transform> pose, const Transform& worldFromModel, const Vec3& gravity,
                           const Surroundings& surroundings, float seconds) {
    Step step{pose, worldFromModel, gravity, surroundings, seconds};
    const float longest = longestStep * def_->scale.time();
    for (Obstacle& obstacle : obstacles_) {
        obstacle.frame = step.frameOf(def_->bodies[obstacle.body].bone) * obstacle.inBody;
    }
    if (!std::exchange(started_, true)) {
        for (Link& link : links_) {
            link.tip = link.animatedTip = step.frameOf(link.bone) * link.shape->tip;
            link.velocity = link.animatedVelocity = Vec3(0);
        }
        for (int settled = 0; settled < settlingSteps; ++settled) {
            swing({pose, worldFromModel, gravity, surroundings, longest, 0, settlingDamping});
        }
        fresh_ = true;
    } else if (seconds > 0) {
        follow(step);
        noteStillness(step);
        const int count = std::min(int(std::ceil(seconds / longest)), mostSteps);
        step.seconds = std::min(seconds / float(count), longest);
        for (Link& link : links_) {
            link.tip += link.animatedVelocity * (seconds - step.seconds * float(count));
        }
        for (int left = count - 1; left >= 0; --left) {
            step.left = step.seconds * float(left);
            swing(step);
        }
    }
}

/// Takes the animation's velocity. A strand that has just begun has it too, and any goes along with a jump.
void StrandSolver::follow(const Step& step) {
    bool jumps = false;
    for (const Link& link : links_) {
        const Vec3 velocity = (step.frameOf(link.bone) * link.shape->tip - link.animatedTip) / step.seconds;
        jumps = jumps || (link.parent == none &&
                          glm::distance(velocity, link.animatedVelocity) > jumpSpeed * def_->scale.speed());
    }
    for (Link& link : links_) {
        const Transform frame = step.frameOf(link.bone);
        const Vec3 way = frame * link.shape->tip - std::exchange(link.animatedTip, frame * link.shape->tip);
        if (jumps) {
            link.move = (link.parent == none ? Transform() : links_[link.parent].move) * frame *
                        Transform{.rotation = link.swing} * inverse(frame);
            link.tip = link.move * link.animatedTip - link.animatedVelocity * step.seconds;
        } else {
            link.animatedVelocity = way / step.seconds;
        }
        link.velocity = fresh_ ? link.animatedVelocity : link.velocity;
    }
    fresh_ = false;
}

/// On a body that lies still a strand comes to rest, however it is caught between that and the ground.
void StrandSolver::noteStillness(const Step& step) {
    const auto left = [&](const Vec3& place, const Vec3& anchor) {
        return glm::distance(place, anchor) > stillWithin * def_->scale.length;
    };
    const bool moved =
        std::exchange(gravity_, step.gravity) != step.gravity ||
        std::ranges::any_of(links_, [&](const Link& link) { return left(link.animatedTip, link.anchor); }) ||
        std::ranges::any_of(obstacles_, [&](const Obstacle& one) { return left(one.frame.position, one.anchor); });
    stillFor_ = moved ? 0 : stillFor_ + step.seconds;
    anchoredFor_ += step.seconds;
    if (moved || anchoredFor_ > stillSpan * def_->scale.time()) {
        anchoredFor_ = 0;
        std::ranges::for_each(links_, [](Link& link) { link.anchor = link.animatedTip; });
        std::ranges::for_each(obstacles_, [](Obstacle& one) { one.anchor = one.frame.position; });
    }
}

void StrandSolver::swing(const Step& step) {
    const float seconds = step.seconds;
    const float pace = def_->scale.spin();
    const float calm = glm::smoothstep(calmFrom, calmAt, stillFor_ * pace);
    speed_ = 0;
    for (Link& link : links_) {
        const Strand& strand = *link.strand;
        const Transform animated = Transform{-link.animatedVelocity * step.left} * step.frameOf(link.bone);
        const Transform frame = link.parent == none ? animated : links_[link.parent].move * animated;
        const float length = glm::length(link.shape->tip);
        const Vec3 rest = frame.rotation * link.shape->tip / length;

        // Backward Euler, which is stable at any stiffness.
        const Vec3 borne = animated.rotation * glm::conjugate(glm::normalize(link.shape->bind.rotation)) * axisY *
                           glm::length(step.gravity);
        const float rate = glm::two_pi<float>() * strand.hertz * pace;
        const float damping = (strand.damping + step.damping) * pace;
        const Vec3 pull = step.gravity + borne * (1 - strand.sag) + link.animatedVelocity * damping +
                          (frame.position + rest * length - link.tip) * (rate * rate);
        const Vec3 free = link.tip + (link.velocity + pull * seconds) * seconds /
                                         (1 + (damping + strand.drag * pace + rate * rate * seconds) * seconds);

        Vec3 way = free - frame.position;
        if (def_->assembly.planar) {
            const Vec3 across = step.worldFromModel.rotation * axisZ;
            way -= across * glm::dot(way, across);
        }
        const Vec3 taut = directionOr(way, rest);
        way = keepOut(link, step, frame.position, turnedUpTo(taut, rest, std::cos(glm::radians(strand.limitDeg))));
        way = calm > 0 ? directionOr(glm::mix(way * length, link.tip - frame.position, calm), way) : way;
        const Vec3 tip = frame.position + way * length;
        link.velocity = (tip - std::exchange(link.tip, tip)) / seconds;
        speed_ = std::max(speed_, glm::length(link.velocity));
        if (link.parent != none) {
            Link& parent = links_[link.parent];
            parent.velocity +=
                taut * (std::max(0.0F, glm::dot(free - tip, taut)) * pullBack / (seconds * float(parent.children)));
        }
        link.swing = glm::normalize(glm::conjugate(frame.rotation) * rotationBetween(rest, way) * frame.rotation);
        link.move = frame * Transform{.rotation = link.swing} * inverse(animated);
    }
}

/// The link's direction, once it is clear of the bodies and the ground.
Vec3 StrandSolver::keepOut(Link& link, const Step& step, const Vec3& head, Vec3 way) const {
    const float length = glm::length(link.shape->tip);
    const float radius = link.shape->radius * link.strand->thickness;
    const Vec3 late = link.animatedVelocity * step.left;
    for (size_t index = 0; index < obstacles_.size(); ++index) {
        const Obstacle& obstacle = obstacles_[index];
        const float near = glm::length(obstacle.half) + obstacle.radius + radius + length;
        const Vec3 apart = head + late - obstacle.frame.position;
        for (int point = 0; point < 2 && glm::dot(apart, apart) < near * near; ++point) {
            const float arm = point == 0 ? length / 2 : length;
            const auto [normal, distance] = obstacle.surfaceNear(head + late + way * arm);
            way = turnedUpTo(way, normal, glm::dot(way, normal) + (link.clearances[index][point] - distance) / arm);
        }
    }
    // From inside the body, which is on the right side of any wall.
    const BodyDef& holder = def_->bodies[link.holder];
    const Vec3 from = link.parent == none ? step.frameOf(holder.bone) * holder.mass.bodyFromMass.position - late : head;
    const Vec3 down = directionOr(step.gravity, Vec3(0));
    const float reach = radius + lookAhead * def_->scale.length;
    const auto liftOff = [&](const std::optional<Surface>& ground) {
        const float least = ground ? (radius - glm::dot(head - ground->point, ground->normal)) / length : 0;
        const float depth = ground ? (least - glm::dot(way, ground->normal)) * length : 0;
        if (depth > 0) {
            Vec3 slip = head + way * length - link.tip;
            slip -= ground->normal * glm::dot(slip, ground->normal);
            const Vec3 held = way * length - directionOr(slip, Vec3(0)) * std::min(glm::length(slip), friction * depth);
            way = turnedUpTo(directionOr(held + ground->normal * depth, way), ground->normal, least);
        }
        return depth > 0;
    };
    // Only the tip meets the ground, so a link may cut a corner. Lifted to the plane of a step, it would never settle.
    const Vec3 tip = head + way * length;
    const auto beneath = [&](const std::optional<Surface>& near) {
        return near ? step.surroundings.cast(tip + near->normal * (length + radius), tip - near->normal * reach) : near;
    };
    const auto kept = beneath(link.ground);
    auto met = step.surroundings.cast(link.tip, tip + directionOr(tip - link.tip, Vec3(0)) * radius + down * radius);
    met = met || kept ? met : beneath(step.surroundings.cast(from - down * reach, tip + down * reach));
    const bool stays = liftOff(kept);
    link.ground = liftOff(met) && !stays ? met : kept;
    return way;
}

void StrandSolver::apply(std::span<Transform> pose) {
    for (Link& link : links_) {
        const Transform& animated = pose[link.bone];
        link.move = (link.parent == none ? animated : links_[link.parent].move * animated) *
                    Transform{.rotation = link.swing} * inverse(animated);
    }
    for (const auto& [bone, link] : riders_) {
        pose[bone] = scaled(links_[link].move * pose[bone], 1);
    }
}

} // namespace ragsmith
