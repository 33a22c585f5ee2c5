#include "core/export/engines/losses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ragsmith::engines {
namespace {

constexpr size_t mostNamed = 4;

/// `"a", "b" and "c"`, or "every joint". Empty if none is affected.
template <class Item>
std::string listOf(const std::vector<Item>& items, const std::function<bool(const Item&)>& affected, const char* noun) {
    std::vector<std::string> names;
    for (const Item& item : items) {
        if (affected(item)) {
            names.push_back('"' + item.name + '"');
        }
    }
    if (names.size() < 2) {
        return names.empty() ? "" : names[0];
    }
    if (names.size() == items.size()) {
        return fmt::format("every {}", noun);
    }
    const size_t before = names.size() > mostNamed ? mostNamed - 1 : names.size() - 1;
    const std::string last = names.size() > mostNamed ? fmt::format("{} more", names.size() - before) : names.back();
    return fmt::format("{} and {}", fmt::join(std::span(names).first(before), ", "), last);
}

auto hasShapeFor(ShapeUse use) {
    return [use](const Body& body) { return std::ranges::count(body.shapes, use, useOf) > 0; };
}

} // namespace

void Losses::forBodies(const std::function<bool(const Body&)>& affected, const std::string& sentence) {
    if (const std::string names = listOf(assembly_.bodies, affected, "body"); !names.empty()) {
        add(fmt::format(fmt::runtime(sentence), names));
    }
}

void Losses::forJoints(const std::function<bool(const Joint&)>& affected, const std::string& sentence) {
    if (const std::string names = listOf(assembly_.joints, affected, "joint"); !names.empty()) {
        add(fmt::format(fmt::runtime(sentence), names));
    }
}

void Losses::forExtraJoints(const std::function<bool(const ExtraJoint&)>& affected, const std::string& sentence) {
    if (const std::string names = listOf(assembly_.extraJoints, affected, "extra joint"); !names.empty()) {
        add(fmt::format(fmt::runtime(sentence), names));
    }
}

void Losses::leaveOut(std::initializer_list<Setting> settings) {
    for (const Setting setting : settings) {
        switch (setting) {
        case Setting::JointFriction:
            forJoints(
                [](const Joint& joint) {
                    return joint.friction > 0 && !std::holds_alternative<FixedLimit>(joint.limit);
                },
                "The friction of {} is left out, so the body swings for longer.");
            break;
        case Setting::BreakForce:
            forJoints([](const Joint& joint) { return joint.breakForce.has_value(); },
                      "The break force of {} is left out.");
            break;
        case Setting::Damping:
            forBodies([](const Body& body) { return body.linearDamping > 0 || body.angularDamping > 0; },
                      "The damping of {} is left out.");
            break;
        case Setting::GravityScale:
            forBodies([](const Body& body) { return body.gravityScale != 1; }, "The gravity scale of {} is left out.");
            break;
        case Setting::Restitution:
            forBodies([](const Body& body) { return body.restitution > 0; }, "The restitution of {} is left out.");
            break;
        case Setting::Zone:
            forBodies([](const Body& body) { return !body.zone.empty() || body.damage; },
                      "The hit zone and damage of {} are left out.");
            break;
        case Setting::QueryShapes:
            forBodies(hasShapeFor(ShapeUse::Queries), "The shapes of {} that are for queries only are left out.");
            break;
        case Setting::PhysicsOnly:
            forBodies(hasShapeFor(ShapeUse::Physics), "Rays also meet the shapes of {} that are for physics only.");
            break;
        case Setting::Grip:
            forBodies([](const Body& body) { return body.grip != Transform(); },
                      "The grip of {} is in the ragdoll but not in the model: have the game hold it there in life.");
            break;
        case Setting::ExtraJoints:
            forExtraJoints([](const ExtraJoint& /*joint*/) { return true; },
                           "Nothing holds the bodies of {} together, as extra joints are left out.");
            break;
        }
    }
}

void Losses::noteRuntimeFeatures() {
    if (const size_t count = assembly_.followers.size(); count > 0 && !holdsFollowers_) {
        add(fmt::format("Bones that follow a body ({} of them) only ride on their parent bone.", count));
    }
    if (const size_t count = assembly_.strands.size(); count > 0) {
        add(fmt::format("Strands ({} of them) do not swing, and only ride on their parent bone.", count));
    }
    if (assembly_.planar) {
        add("Nothing holds the bodies in their plane: lock each to X, Y and turns about Z in the engine.");
    }
    if ((assembly_.straightLegDeg || assembly_.splitsDeg) && !assembly_.joints.empty()) {
        add("Each joint has only its own limit: a straight knee does not limit its hip, nor one hip the other.");
    }
    add("The ragdoll is limp: drives, chains and reactions need Ragsmith's runtime.");
}

} // namespace ragsmith::engines
