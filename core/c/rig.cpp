#include "core/c/rig.h"

#include "core/base/overloaded.h"
#include "core/c/bone_match.h"
#include "core/model/profile_io.h"
#include "core/model/words.h"
#include "core/runtime/ragdoll.h"
#include "core/runtime/rig/arguments.h"

#include <fmt/format.h>

namespace ragsmith::c {
namespace {

constexpr float sameSize = 0.005F; ///< A measured size that is this near to the profile's is the profile's.

Quat reflected(const Quat& rotation) {
    return {rotation.w, rotation.x, -rotation.y, -rotation.z};
}

/// In X, of the model and of each body alike. A limit then stays as it is: its twist is about X, and its swing is even.
void reflect(Assembly& assembly) {
    const auto point = [](Vec3& each) { each.x = -each.x; };
    const auto frame = [&](Transform& each) {
        point(each.position);
        each.rotation = reflected(each.rotation);
    };
    for (Body& body : assembly.bodies) {
        frame(body.bind);
        frame(body.grip);
        body.centerOfMass ? point(*body.centerOfMass) : void();
        for (Shape& shape : body.shapes) {
            std::visit(Overloaded{[&](Capsule& capsule) {
                                      point(capsule.a);
                                      point(capsule.b);
                                  },
                                  [&](Sphere& sphere) { point(sphere.center); },
                                  [&](Box& box) {
                                      point(box.center);
                                      box.rotation = reflected(box.rotation);
                                  },
                                  [&](Hull& hull) { std::ranges::for_each(hull.points, point); }},
                       shape);
        }
    }
    for (Joint& joint : assembly.joints) {
        frame(joint.parentFrame);
        frame(joint.childFrame);
    }
    for (ExtraJoint& joint : assembly.extraJoints) {
        point(joint.firstPoint);
        point(joint.secondPoint);
    }
    for (Strand& strand : assembly.strands) {
        for (StrandLink& link : strand.links) {
            frame(link.bind);
            point(link.tip);
        }
    }
}

/// The bones in their order, but for parents that must be brought before a child.
std::vector<int> parentsFirst(std::span<const int32_t> parents) {
    std::vector<int> order;
    std::vector<bool> placed(parents.size());
    for (int bone = 0; bone < std::ssize(parents); ++bone) {
        const size_t first = order.size();
        for (int next = bone; next != none && (size_t(next) >= parents.size() || !placed[next]); next = parents[next]) {
            if (size_t(next) >= parents.size() || order.size() >= parents.size()) {
                refuse("bad-skeleton", {.place = "boneParents",
                                        .cause = fmt::format("the parents of bone {} lead to no root", bone),
                                        .remedy = "Give each bone the index of its parent, and a root -1."});
            }
            order.push_back(next);
        }
        std::reverse(order.begin() + ptrdiff_t(first), order.end());
        std::for_each(order.begin() + ptrdiff_t(first), order.end(), [&](int each) { placed[each] = true; });
    }
    return order;
}

} // namespace

std::vector<Behaviour> behavioursIn(uint32_t flags) {
    static_assert(RagsmithWrithe == 1U << unsigned(Behaviour::Writhe));
    std::vector<Behaviour> named;
    for (size_t each = 0; each < behaviourNames.size(); ++each) {
        if ((flags >> each & 1U) != 0) {
            named.push_back(Behaviour(each));
        }
    }
    return named;
}

Rig::Rig(const RagsmithRigDef& def) {
    const auto parents = listOf(def.boneParents, def.boneCount, "boneParents");
    const auto names = listOf(def.boneNames, def.boneCount, "boneNames");
    hostBones_ = parentsFirst(parents);
    std::vector<int> ownBones(parents.size());
    Skeleton skeleton;
    Pose bindPose;
    for (const int host : hostBones_) {
        ownBones[host] = int(skeleton.size());
        skeleton.push_back({&need(names[host], "boneNames"), parents[host] == none ? none : ownBones[parents[host]]});
        if (def.bindPose) {
            bindPose.push_back(readFrame(&def.bindPose[host], "bindPose"));
        }
    }
    Diagnostics warnings;
    Profile profile = must(parseProfile(&need(def.profile, "profile"), &warnings), RagsmithBadProfile);
    turns_ = matchBones(profile, skeleton, bindPose, warnings);
    if (def.mirrored != 0) {
        reflect(profile);
        std::ranges::transform(turns_, turns_.begin(), reflected);
    }
    def_ = must(bindRagdoll(profile, skeleton), RagsmithBadProfile);
    for (const Diagnostic& warning : warnings) {
        warnings_ += (warnings_.empty() ? "" : "\n") + describe(warning);
    }
}

int Rig::checkedBody(int body) const {
    if (size_t(body) >= def_->bodies.size()) {
        refuse("no-such-body", {.cause = fmt::format("there is no body {}", body),
                                .remedy = fmt::format("Choose from 0 to {}.", def_->bodies.size() - 1)});
    }
    return body;
}

void Rig::checkCount(int count, const char* field) const {
    must(checkLength(hostBones_.size(), size_t(std::max(count, 0)), field));
}

void Rig::readPose(const RagsmithFrame* host, int count, const char* field, float unit, Pose& pose) const {
    checkCount(count, field);
    const std::span<const RagsmithFrame> frames = listOf(host, count, field);
    pose.resize(count);
    for (int bone = 0; bone < count; ++bone) {
        const Transform frame = fromC(frames[hostBones_[bone]]);
        pose[bone] = {frame.position / unit, frame.rotation * glm::conjugate(turns_[bone])};
    }
    must(checkPose(*def_, pose, field));
}

void Rig::writePose(const Pose& pose, RagsmithFrame* host, int count) const {
    checkCount(count, "pose");
    const std::span<RagsmithFrame> frames = listOf(host, count, "pose");
    for (int bone = 0; bone < count; ++bone) {
        frames[hostBones_[bone]] = toC(Transform{pose[bone].position, pose[bone].rotation * turns_[bone]});
    }
}

/// The median of its joints' spans, since a few cross bones that bend.
float Rig::sizeOf(const Pose& pose) const {
    std::vector<float> sizes;
    for (const JointDef& joint : def_->joints) {
        const std::vector<Body>& bodies = def_->assembly.bodies;
        const float authored = glm::distance(bodies[joint.parent].bind.position, bodies[joint.child].bind.position);
        if (authored > 0.01F * def_->scale.length && !def_->bodies[joint.child].gripped) {
            sizes.push_back(glm::distance(pose[def_->bodies[joint.parent].bone].position,
                                          pose[def_->bodies[joint.child].bone].position) /
                            authored);
        }
    }
    std::ranges::sort(sizes);
    return sizes.empty() || std::abs(sizes[sizes.size() / 2] - 1) < sameSize ? 1 : sizes[sizes.size() / 2];
}

} // namespace ragsmith::c

using namespace ragsmith;
using namespace ragsmith::c;

RagsmithStatus ragsmithCreateRig(const RagsmithRigDef* def, RagsmithRig* rig) {
    return guarded([&] {
        RagsmithRig& made = need(rig, "rig");
        made = enrol(std::make_shared<Rig>(readSized(&need(def, "def"), "def")));
    });
}

RagsmithStatus ragsmithGetRig(RagsmithRig rig, RagsmithRigInfo* info) {
    return guarded([&] {
        const auto found = find<Rig>(rig);
        const Assembly& assembly = found->def()->assembly;
        writeSized(info, "info", [&] {
            return RagsmithRigInfo{.bodyCount = int32_t(assembly.bodies.size()),
                                   .warnings = found->warnings().c_str(),
                                   .faceUpClip = assembly.reactions.faceUpClip.c_str(),
                                   .faceDownClip = assembly.reactions.faceDownClip.c_str(),
                                   .strandCount = int32_t(assembly.strands.size())};
        });
    });
}

RagsmithStatus ragsmithCanDo(RagsmithRig rig, uint32_t behaviours) {
    return guarded([&] {
        const auto found = find<Rig>(rig);
        for (const Behaviour behaviour : behavioursIn(behaviours)) {
            must(canDo(*found->def(), behaviour), RagsmithBadProfile);
        }
    });
}

RagsmithStatus ragsmithGetBody(RagsmithRig rig, int32_t body, RagsmithBodyInfo* info) {
    return guarded([&] {
        const auto found = find<Rig>(rig);
        const BodyDef& bound = found->def()->bodies[found->checkedBody(body)];
        const Body& authored = found->def()->assembly.bodies[body];
        writeSized(info, "info", [&] {
            return RagsmithBodyInfo{.bone = found->hostBone(bound.bone),
                                    .name = authored.name.c_str(),
                                    .role = authored.role.c_str(),
                                    .parent = bound.joint == none ? none : bound.parent,
                                    .mass = authored.mass,
                                    .zone = bound.zone.c_str(),
                                    .damage = bound.damage};
        });
    });
}
