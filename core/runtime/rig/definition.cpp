#include "core/runtime/rig/definition.h"

#include "core/base/overloaded.h"
#include "core/base/rotation.h"
#include "core/geometry/extent.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float backmostShinDeg = 165; ///< Behind hanging, with the hip stretched and the knee bent.

/// Adds the body to its own limb and to that of every body above it. A limb with no joint turns about its top body.
void addToLimbs(RagdollDef& def, int index) {
    const auto centerOf = [&](int body) {
        return def.assembly.bodies[body].bind * def.bodies[body].mass.bodyFromMass.position;
    };
    const float mass = def.assembly.bodies[index].mass;
    for (int top = index; top != none;) {
        const int joint = def.bodies[top].joint;
        const Vec3 pivot = joint == none
                               ? centerOf(top)
                               : def.assembly.bodies[top].bind * def.assembly.joints[joint].childFrame.position;
        const float lever = glm::distance(centerOf(index), pivot);
        LimbLoad& limb = def.bodies[top].limb;
        limb.mass += mass;
        limb.inertia += mass * lever * lever + glm::dot(def.bodies[index].mass.inertia, Vec3(1.0F / 3));
        limb.weightTorque += mass * def.scale.gravity() * std::max(lever, leastGyration * def.scale.length);
        top = joint == none ? none : def.joints[joint].parent;
    }
}

/// The body that moves the bone from which a prop hangs.
int holderOf(const RagdollDef& def, int prop) {
    const auto hand = std::ranges::find(def.bones, def.skeleton[def.bodies[prop].bone].parent, &BoneDef::bone);
    return hand != def.bones.end() && hand->rides < prop ? hand->rides : 0;
}

std::vector<int> bodiesOf(const RagdollDef& def, const Chain& chain) {
    const auto lists = [&](const Chain& one, int body) {
        return std::ranges::count(one.bodies, def.assembly.bodies[body].name) > 0;
    };
    std::vector<int> bodies;
    for (int body = 1; body < std::ssize(def.bodies); ++body) {
        const auto chainless = [&] {
            return std::ranges::none_of(def.assembly.chains, [&](const Chain& other) { return lists(other, body); });
        };
        if (lists(chain, body) || (std::ranges::count(bodies, def.bodies[body].parent) > 0 && chainless())) {
            bodies.push_back(body);
        }
    }
    return bodies;
}

/// In the body's frame: from its pivot to the next, or else to its centre of mass.
Vec3 lengthwise(const RagdollDef& def, int body, int next) {
    const std::vector<Joint>& joints = def.assembly.joints;
    const Vec3 end = next != none ? joints[def.bodies[next].joint].parentFrame.position
                                  : def.bodies[body].mass.bodyFromMass.position;
    return directionOr(end - joints[def.bodies[body].joint].childFrame.position, -axisY);
}

std::vector<SpanDef> findSpans(const RagdollDef& def) {
    const auto below = [&](int parent, const std::string& role) {
        const int body = parent == none ? none : findRole(def, role);
        return body != none && def.bodies[body].joint != none && def.bodies[body].parent == parent ? body : none;
    };
    std::vector<SpanDef> spans;
    std::vector<std::pair<int, Vec3>> thighs;
    for (const std::string side : {"_l", "_r"}) {
        const int thigh = below(def.assembly.planar ? none : 0, "thigh" + side);
        const int shin = below(thigh, "shin" + side);
        if (thigh != none) {
            thighs.emplace_back(thigh, lengthwise(def, thigh, shin));
        }
        // The shin's angle to the pelvis is the hip's less the knee's. Its cone leans back, to leave a bent knee free.
        if (shin != none && def.assembly.straightLegDeg) {
            const float lean = (backmostShinDeg - *def.assembly.straightLegDeg) / 2;
            const Vec3 axis = glm::angleAxis(glm::radians(lean), axisX) * -axisY;
            spans.push_back({0, shin, glm::conjugate(def.assembly.bodies[0].bind.rotation) * axis,
                             lengthwise(def, shin, below(shin, "foot" + side)), *def.assembly.straightLegDeg + lean});
        }
    }
    if (thighs.size() == 2 && def.assembly.splitsDeg) {
        spans.push_back(
            {thighs[0].first, thighs[1].first, thighs[0].second, thighs[1].second, *def.assembly.splitsDeg});
    }
    return spans;
}

/// From a body up to the trunk: to where the other body hangs from too, or any other limb.
std::vector<int> limbOf(const RagdollDef& def, int body, int other) {
    const auto isProp = [&](int each) {
        return !def.isJointed(each) || def.assembly.bodies[each].role.starts_with("prop");
    };
    const auto forks = [&](int each) {
        return std::ranges::count_if(
                   def.joints, [&](const JointDef& joint) { return joint.parent == each && !isProp(joint.child); }) > 1;
    };
    std::vector<int> limb;
    for (; !def.hangsFrom(other, body) && !forks(body); body = def.bodies[body].parent) {
        if (!isProp(body)) {
            limb.push_back(body);
        }
    }
    return limb;
}

void resize(Body& body, float factor) {
    body.bind.position *= factor;
    body.centerOfMass = body.centerOfMass ? std::optional(*body.centerOfMass * factor) : std::nullopt;
    body.inertia = body.inertia ? std::optional(*body.inertia * factor * factor) : std::nullopt;
    for (Shape& shape : body.shapes) {
        std::visit(Overloaded{[&](Capsule& c) { c = {c.a * factor, c.b * factor, c.radius * factor}; },
                              [&](Sphere& s) { s = {s.center * factor, s.radius * factor}; },
                              [&](Box& b) { b = {b.center * factor, b.rotation, b.halfExtents * factor}; },
                              [&](Hull& hull) {
                                  for (Vec3& point : hull.points) {
                                      point *= factor;
                                  }
                              }},
                   shape);
    }
}

} // namespace

Scale scaleOf(const Assembly& assembly) {
    Bounds bounds;
    for (const Body& body : assembly.bodies) {
        if (bounds.empty() || (findJointOfChild(assembly, body.name) != none && !body.role.starts_with("prop"))) {
            addShapes(bounds, body, body.bind);
        }
    }
    return {bounds.longestSide() / humanSize};
}

MassProperties simulatedMass(const Body& body, Scale scale) {
    MassProperties mass = massProperties(body);
    if (!body.inertia) {
        const float radius = leastGyration * scale.length;
        mass.inertia = glm::max(mass.inertia, body.mass * radius * radius);
    }
    return mass;
}

void derivePhysics(RagdollDef& def) {
    const Assembly& assembly = def.assembly;
    def.joints.clear();
    for (const Joint& joint : assembly.joints) {
        def.joints.push_back({findBody(assembly, joint.parent), findBody(assembly, joint.child)});
    }
    for (int body = 0; body < std::ssize(def.bodies); ++body) {
        def.bodies[body].joint = findJointOfChild(assembly, assembly.bodies[body].name);
        def.bodies[body].mass = simulatedMass(assembly.bodies[body], def.scale);
        def.bodies[body].limb = {};
        addToLimbs(def, body);
    }
    for (size_t index = 0; index < def.joints.size(); ++index) {
        JointDef& joint = def.joints[index];
        joint.frictionTorque = assembly.joints[index].friction * def.bodies[joint.child].limb.weightTorque;
    }
}

void deriveReactions(RagdollDef& def) {
    const Reactions& reactions = def.assembly.reactions;
    for (int index = 0; index < std::ssize(def.bodies); ++index) {
        BodyDef& body = def.bodies[index];
        body.parent = body.joint != none ? def.joints[body.joint].parent : index == 0 ? none : holderOf(def, index);
        body.drive = reactions.drive;
        body.letGo = reactions.letGo.empty() ? builtInLetGo() : reactions.letGo;
    }
    for (const Chain& chain : def.assembly.chains) {
        for (const int index : def.chains.emplace_back(bodiesOf(def, chain))) {
            BodyDef& body = def.bodies[index];
            body.control = chain.control ? chain.control : body.control;
            body.weight = chain.control ? chain.weight : body.weight;
            body.drive = chain.drive.empty() ? body.drive : chain.drive;
            body.letGo = chain.letGo.empty() ? body.letGo : chain.letGo;
        }
    }
    for (size_t joint = 0; joint < def.joints.size(); ++joint) {
        if (const std::string& drive = def.assembly.joints[joint].drive; !drive.empty()) {
            def.bodies[def.joints[joint].child].drive = drive;
        }
    }
    def.spans = findSpans(def);
    for (const ExtraJoint& joint : def.assembly.extraJoints) {
        const int first = findBody(def.assembly, joint.first);
        const int second = findBody(def.assembly, joint.second);
        def.extraJoints.push_back({{first, second}, {limbOf(def, first, second), limbOf(def, second, first)}});
    }
}

RagdollDef resized(RagdollDef def, float size, float unitsPerMetre) {
    const float factor = size * unitsPerMetre;
    def.scale = {def.scale.length * factor, unitsPerMetre};
    def.assembly.boundsPadding *= factor;
    for (Body& body : def.assembly.bodies) {
        resize(body, factor);
    }
    for (Joint& joint : def.assembly.joints) {
        joint.parentFrame.position *= factor;
        joint.childFrame.position *= factor;
    }
    for (ExtraJoint& joint : def.assembly.extraJoints) {
        joint.firstPoint *= factor;
        joint.secondPoint *= factor;
        joint.length *= factor;
    }
    for (BoneDef& bone : def.bones) {
        bone.mostStray *= factor;
    }
    derivePhysics(def);
    return def;
}

int findRole(const RagdollDef& def, std::string_view role) {
    const auto found = std::ranges::find(def.assembly.bodies, role, &Body::role);
    return found == def.assembly.bodies.end() ? none : int(found - def.assembly.bodies.begin());
}

} // namespace ragsmith
