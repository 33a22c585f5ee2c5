#pragma once

#include "core/model/assembly.h"
#include "core/model/validate.h"

#include <tuple>

// What an artist can set on a body, a joint and a strand, described once. The file format, validation, merging,
// mirroring, pasting, the list of differences and the inspector all read these tables, and a test holds the schema to
// them. Names, frames and limits are the ragdoll's structure, and have code of their own.
namespace ragsmith {

/// Fields that are reported, pasted and reset together.
enum class FieldGroup { Role, Shapes, Mass, Material, JointSettings, HitZone, Grip, Swing };

/// What the other side gets under symmetry.
enum class Mirroring { Nothing, Copy, Reflection, ReflectedAxes };

/// Of a number, or of each number of a vector.
struct FieldRange {
    float low = -largestNumber;
    float high = largestNumber;
    bool excludesLow = false;
};

inline constexpr FieldRange aboveZero{0, largestNumber, true};
inline constexpr FieldRange fromZero{0};
inline constexpr FieldRange zeroToOne{0, 1};

enum class Unit { None, Share, Factor, Kilograms, Newtons, Hertz, PerSecond, Degrees };

/// A number's row in the inspector. Neighbours with the same `id` share a row, and are told apart by their tags.
struct FieldRow {
    const char* id = "";
    const char* label = "";
    const char* tip = "";
    Unit unit = Unit::None;
    float most = 1; ///< The largest size that the row offers.
    const char* tag = "";
};

template <class Item, class Value>
struct Field {
    const char* key; ///< In the file.
    Value Item::* member;
    FieldGroup group;
    FieldRange range{};
    FieldRow row{};
    Mirroring mirroring = Mirroring::Copy;
    bool optional = true; ///< It stands in a file only where it differs from its struct's default.
};

namespace table {

using enum FieldGroup;

// clang-format off
/// In the file's order.
inline constexpr std::tuple bodyFields{
    Field<Body, std::string>{"role", &Body::role, Role, {}, {}, Mirroring::Nothing, false},
    Field<Body, float>{"mass", &Body::mass, Mass, aboveZero,
        {"mass", "Mass", "The mass of this body alone.", Unit::Kilograms, 1e6}, Mirroring::Copy, false},
    Field<Body, std::vector<Shape>>{"shapes", &Body::shapes, Shapes, {}, {}, Mirroring::Reflection, false},
    Field<Body, std::optional<Vec3>>{"center_of_mass", &Body::centerOfMass, Mass, {}, {}, Mirroring::Reflection},
    Field<Body, std::optional<Vec3>>{"inertia", &Body::inertia, Mass, aboveZero, {}, Mirroring::ReflectedAxes},
    Field<Body, float>{"friction", &Body::friction, Material, fromZero,
        {"friction", "Friction", "How well it grips: 0 is ice, 1 is rubber.", Unit::None, 10}},
    Field<Body, float>{"restitution", &Body::restitution, Material, zeroToOne,
        {"restitution", "Bounce", "The share of its speed that it keeps in a bounce.", Unit::Share}},
    Field<Body, float>{"linear_damping", &Body::linearDamping, Material, zeroToOne,
        {"damping", "Damping", "The share of its speed, and of its spin, that it loses in a second.", Unit::Share, 1,
         "move"}},
    Field<Body, float>{"angular_damping", &Body::angularDamping, Material, zeroToOne,
        {.id = "damping", .tag = "spin"}},
    Field<Body, float>{"gravity_scale", &Body::gravityScale, Material, {},
        {"gravity", "Gravity", "How strongly gravity pulls on it.", Unit::Factor, 10}},
    Field<Body, std::string>{"zone", &Body::zone, HitZone},
    Field<Body, std::optional<float>>{"damage", &Body::damage, HitZone, fromZero,
        {"damage", "Damage", "Multiplies the damage of a hit on it.", Unit::Factor, 1000}},
    Field<Body, Transform>{"grip", &Body::grip, Grip, {}, {}, Mirroring::Reflection},
};

inline constexpr std::tuple jointFields{
    Field<Joint, float>{"friction", &Joint::friction, JointSettings, fromZero,
        {"friction", "Joint friction",
         "Its stiffness: how much of the limb's own weight it holds. At 100% the limb stays where it is put.",
         Unit::Share}},
    Field<Joint, std::optional<float>>{"break_force", &Joint::breakForce, JointSettings, aboveZero,
        {"break_force", "Break force", "The force on the pivot that parts the joint.", Unit::Newtons, 1e9}},
    Field<Joint, std::string>{"drive", &Joint::drive, JointSettings},
};

inline constexpr std::tuple strandFields{
    Field<Strand, float>{"hertz", &Strand::hertz, Swing, {0, 30},
        {"hertz", "Stiffness", "How fast a link springs back to its animated pose. At 0 it is a rope.", Unit::Hertz, 30}},
    Field<Strand, float>{"damping", &Strand::damping, Swing, {0, 100},
        {"damping", "Damping", "How soon its swing dies away.", Unit::PerSecond, 100}},
    Field<Strand, float>{"drag", &Strand::drag, Swing, {0, 100},
        {"drag", "Air drag", "How far it trails behind a runner.", Unit::PerSecond, 100}},
    Field<Strand, float>{"sag", &Strand::sag, Swing, zeroToOne,
        {"sag", "Sag", "At 0% a standing character wears it just as it is modelled. At 100% it hangs by all its weight.",
         Unit::Share}},
    Field<Strand, float>{"limit_deg", &Strand::limitDeg, Swing, {0, 170},
        {"limit", "Limit", "How far a link may turn from its animated pose.", Unit::Degrees, 170}},
    Field<Strand, float>{"thickness", &Strand::thickness, Swing, {0, 10},
        {"thickness", "Thickness", "How far it keeps from the body and the ground, over what its skin measures.",
         Unit::Factor, 10}},
};
// clang-format on

} // namespace table

/// Calls `visit` with each `Field` of a `Body`, a `Joint` or a `Strand`.
template <class Item>
void forEachField(const auto& visit) {
    const auto each = [&](const auto&... fields) { (visit(fields), ...); };
    if constexpr (std::is_same_v<Item, Body>) {
        std::apply(each, table::bodyFields);
    } else if constexpr (std::is_same_v<Item, Strand>) {
        std::apply(each, table::strandFields);
    } else {
        std::apply(each, table::jointFields);
    }
}

template <class Item>
void copyFields(FieldGroup group, const Item& from, Item& to) {
    forEachField<Item>([&](const auto& field) {
        if (field.group == group) {
            to.*field.member = from.*field.member;
        }
    });
}

template <class Item>
bool differIn(FieldGroup group, const Item& a, const Item& b) {
    bool differs = false;
    forEachField<Item>(
        [&](const auto& field) { differs = differs || (field.group == group && a.*field.member != b.*field.member); });
    return differs;
}

} // namespace ragsmith
