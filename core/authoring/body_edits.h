#pragma once

#include "core/model/profile.h"

#include <algorithm>

namespace ragsmith {

/// `name`, with a number if one of the items has it already.
template <class Item>
std::string unusedName(const std::vector<Item>& items, const std::string& name) {
    std::string unused = name;
    for (int number = 2; std::ranges::count(items, unused, &Item::name) > 0; ++number) {
        unused = name + "_" + std::to_string(number);
    }
    return unused;
}

/// Everywhere that the assembly names it.
void renameBody(Assembly& assembly, int body, const std::string& name);

bool collides(const Assembly& assembly, int first, int second);
void setCollides(Assembly& assembly, int first, int second, bool collide);

/// Where the body points in model space, from its bone's head: to its only child that is no prop, or to its shapes.
Vec3 limbDirection(const Assembly& assembly, int body);

float totalMass(const Assembly& assembly);

/// Sets the mass, and scales an inertia that is given along with it.
void setMass(Body& body, float kilograms);

/// Copy from a body of any assembly. Shapes are turned from the one limb onto the other.
void pasteShapes(Assembly& assembly, int body, const Assembly& from, int source);
void pasteMaterial(Assembly& assembly, int body, const Assembly& from, int source);
void pasteJoint(Assembly& assembly, int body, const Assembly& from, int source);

} // namespace ragsmith
