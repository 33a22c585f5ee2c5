#include "core/authoring/update/tweaks.h"

#include "core/authoring/body_edits.h"
#include "core/base/overloaded.h"
#include "core/base/rotation.h"
#include "core/model/field_table.h"
#include "core/model/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr const char* whole = "The whole ragdoll";

std::string wordsFor(float number, Unit unit = Unit::None) {
    return fmt::format("{:.4g}{}", unit == Unit::Share ? number * 100 : number,
                       std::array{"", "%", "×", " kg", " N", " Hz", "/s", "°"}[size_t(unit)]);
}

std::string wordsFor(const std::string& text, Unit /*unit*/) {
    return text.empty() ? "none" : text;
}

std::string wordsFor(const Vec3& v, Unit /*unit*/) {
    return fmt::format("{:.3g}, {:.3g}, {:.3g}", v.x, v.y, v.z);
}

std::string wordsFor(const Transform& move, Unit /*unit*/) {
    return fmt::format("moved {:.3g} cm, turned {:.3g}°", 100 * glm::length(move.position),
                       glm::degrees(glm::length(toRotationVector(move.rotation))));
}

std::string wordsFor(const std::vector<Shape>& shapes, Unit /*unit*/) {
    const auto words =
        Overloaded{[](const Capsule& c) {
                       return fmt::format("capsule {:.3g} × {:.3g} cm", 200 * c.radius,
                                          100 * glm::distance(c.a, c.b) + 200 * c.radius);
                   },
                   [](const Sphere& sphere) { return fmt::format("sphere {:.3g} cm", 200 * sphere.radius); },
                   [](const Box& box) {
                       const Vec3 size = box.halfExtents * 200.0F;
                       return fmt::format("box {:.3g} × {:.3g} × {:.3g} cm", size.x, size.y, size.z);
                   },
                   [](const Hull& hull) { return fmt::format("hull of {} points", hull.points.size()); }};
    std::vector<std::string> each(shapes.size());
    std::ranges::transform(shapes, each.begin(), [&](const Shape& shape) { return std::visit(words, shape); });
    return fmt::to_string(fmt::join(each, ", "));
}

std::string wordsFor(const LetGoCurve& curve, Unit /*unit*/) {
    return curve.empty() ? "as built in" : fmt::format("over {:g} s", curve.back().x);
}

template <class Value>
std::string wordsFor(const std::optional<Value>& value, Unit unit) {
    return value ? wordsFor(*value, unit) : "not set";
}

std::string wordsFor(const JointLimit& limit) {
    const auto range = [](const AngleRange& of) { return fmt::format("{:.3g}° to {:.3g}°", of.low, of.high); };
    return std::visit(Overloaded{[&](const HingeLimit& hinge) { return "hinge " + range(hinge.angleDeg); },
                                 [&](const SwingTwistLimit& cone) {
                                     return fmt::format("swing {:.3g}° × {:.3g}°, twist {}", cone.swingDeg.x,
                                                        cone.swingDeg.y, range(cone.twistDeg));
                                 },
                                 [](const FixedLimit& /*fixed*/) { return std::string("fixed"); }},
                      limit);
}

std::string wordsFor(const Chain& chain) {
    return fmt::format("{}, weight {}, drive {}", chain.control ? controlNames[size_t(*chain.control)] : "as the rest",
                       wordsFor(chain.weight, Unit::Share), wordsFor(chain.drive, Unit::None));
}

/// Null if there is none. The result is as const as the list.
auto* findIn(auto& items, const auto& key, const auto& keyOf) {
    const auto found = std::ranges::find(items, key, keyOf);
    return found == items.end() ? nullptr : &*found;
}

struct Lister {
    const Profile& before;
    const Profile& after;
    std::vector<Tweak> tweaks;

    /// `find` gives an item of either profile, or null. `part` ties those of its members that go together.
    void add(const std::string& subject, std::string what, const auto& find, const auto& part, const auto& words) {
        const auto* old = find(before);
        const auto* fresh = find(after);
        if (old == nullptr || fresh == nullptr || part(*old) == part(*fresh)) {
            return;
        }
        std::ranges::replace(what, '_', ' ');
        const std::string was = words(*old);
        const std::string is = words(*fresh);
        tweaks.push_back({subject, what, was, is == was ? is + ", adjusted" : is,
                          [=](const Profile& from, Profile& to) { part(*find(to)) = part(*find(from)); }});
    }

    template <class Item>
    void addFields(const std::string& subject, const std::string& prefix, const auto& find) {
        forEachField<Item>([&](const auto& field) {
            add(
                subject, prefix + field.key, find,
                [member = field.member](auto& item) { return std::tie(item.*member); },
                [&](const Item& item) { return wordsFor(item.*field.member, field.row.unit); });
        });
    }

    void addBody(const Body& body) {
        const auto findBody = [bone = body.bone](auto& profile) { return findIn(profile.bodies, bone, &Body::bone); };
        addFields<Body>(body.name, "", findBody);
        const Joint* own = findIn(after.joints, body.name, &Joint::child);
        const auto findJoint = [child = body.name, parent = own != nullptr ? own->parent : ""](auto& profile) {
            auto* joint = findIn(profile.joints, child, &Joint::child);
            return joint != nullptr && joint->parent == parent ? joint : nullptr;
        };
        add(
            body.name, "limit", findJoint,
            [](auto& joint) { return std::tie(joint.limit, joint.parentFrame, joint.childFrame); },
            [](const Joint& joint) { return wordsFor(joint.limit); });
        addFields<Joint>(body.name, "joint ", findJoint);
    }

    void addSetting(const char* what, auto member, const auto& words) {
        add(
            whole, what, [](auto& profile) { return &profile; },
            [member](auto& profile) { return std::tie(profile.*member); },
            [&](const Profile& profile) { return std::string(words(profile.*member)); });
    }

    void addReactions() {
        const auto addOne = [this](const char* what, auto member) {
            add(
                "Reactions", what, [](auto& profile) { return &profile.reactions; },
                [member](auto& reactions) { return std::tie(reactions.*member); },
                [member](const Reactions& reactions) { return wordsFor(reactions.*member, Unit::None); });
        };
        for (const auto& [what, member] : {std::pair("default drive", &Reactions::drive),
                                           {"face-up clip", &Reactions::faceUpClip},
                                           {"face-down clip", &Reactions::faceDownClip}}) {
            addOne(what, member);
        }
        for (const auto& [what, member] : {std::pair("seconds until a prop drops", &Reactions::dropSeconds),
                                           {"stun", &Reactions::stun},
                                           {"spread of a stun", &Reactions::stunSpread},
                                           {"seconds of recovery", &Reactions::recoverySeconds},
                                           {"flinch", &Reactions::flinch},
                                           {"seconds of a flinch", &Reactions::flinchSeconds},
                                           {"reverse of a flinch", &Reactions::flinchReverse},
                                           {"seconds of getting up", &Reactions::getUpSeconds},
                                           {"steps of a stagger", &Reactions::staggerSteps},
                                           {"help with balance", &Reactions::assist},
                                           {"strength of catching a fall", &Reactions::catchStrength},
                                           {"strength of guarding the head", &Reactions::guardStrength},
                                           {"rate of windmilling", &Reactions::windmillHertz},
                                           {"strength of writhing", &Reactions::writheStrength},
                                           {"seconds of writhing", &Reactions::writheSeconds}}) {
            addOne(what, member);
        }
        addOne("letting go", &Reactions::letGo);
    }

    void addSettings() {
        const auto onOrOff = [](bool on) { return on ? "on" : "off"; };
        const auto counted = [](const auto& items) { return std::to_string(items.size()); };
        if (std::ranges::equal(before.bodies, after.bodies, {}, &Body::name, &Body::name)) {
            addSetting("pairs that do not collide", &Profile::noCollide, counted);
            addSetting("followers", &Profile::followers, counted);
            addSetting("extra joints", &Profile::extraJoints, counted);
        }
        addSetting("drives of its own", &Profile::drives, [](const std::vector<Drive>& drives) {
            std::string words;
            for (const Drive& drive : drives) {
                words += fmt::format("{}{} {:g} Hz, damping {:g}, strength {:g}", words.empty() ? "" : "; ", drive.name,
                                     drive.hertz, drive.dampingRatio, drive.strength);
            }
            return wordsFor(words, Unit::None);
        });
        addReactions();
        const auto angle = [](std::optional<float> degrees) { return degrees ? wordsFor(*degrees) + "°" : "off"; };
        addSetting("limit of a straight leg", &Profile::straightLegDeg, angle);
        addSetting("limit of the splits", &Profile::splitsDeg, angle);
        addSetting("sleeping", &Profile::sleeping, onOrOff);
        addSetting("continuous collision", &Profile::continuousCollision, onOrOff);
        addSetting("quality", &Profile::quality, [](Quality quality) { return qualityNames[size_t(quality)]; });
        addSetting("thresholds of the check", &Profile::check,
                   [&](const CheckChoices& check) { return counted(check.thresholds); });
    }
};

std::string buildOf(const Profile& profile) {
    return fmt::format("{} bodies, {} chains, {:.4g} kg", profile.bodies.size(), profile.chains.size(),
                       totalMass(profile));
}

} // namespace

std::vector<Tweak> tweaksBetween(const Profile& before, const Profile& after) {
    Lister lister{before, after};
    for (const Body& body : after.bodies) {
        lister.addBody(body);
    }
    for (const Chain& chain : after.chains) {
        lister.add(
            chain.name, "muscles of the chain",
            [name = chain.name](auto& profile) { return findIn(profile.chains, name, &Chain::name); },
            [](auto& one) { return std::tie(one.control, one.weight, one.drive, one.letGo); },
            [](const Chain& one) { return wordsFor(one); });
    }
    for (const Strand& strand : after.strands) {
        lister.addFields<Strand>(strand.name, "", [name = strand.name](auto& profile) {
            return findIn(profile.strands, name, &Strand::name);
        });
    }
    lister.addSettings();
    Profile rest = after;
    for (const Tweak& tweak : lister.tweaks) {
        tweak.copy(before, rest);
    }
    if (rest != before) {
        lister.tweaks.insert(lister.tweaks.begin(),
                             {whole, "how it is read and fitted", buildOf(before), buildOf(after)});
    }
    return lister.tweaks;
}

Project withTweaks(const Project& before, const Project& after, std::span<const Tweak> tweaks,
                   const std::vector<bool>& taken) {
    const bool rebuilt = tweaks.empty() || tweaks[0].copy || taken[0];
    Project result = rebuilt ? after : before;
    for (size_t index = 0; index < tweaks.size(); ++index) {
        if (tweaks[index].copy && taken[index] != rebuilt) {
            tweaks[index].copy((rebuilt ? before : after).profile, result.profile);
        }
    }
    return result;
}

} // namespace ragsmith
