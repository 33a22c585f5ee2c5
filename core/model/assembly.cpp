#include "core/model/assembly.h"

#include <algorithm>

namespace ragsmith {
namespace {

template <class Item, class Test>
int indexWhere(const std::vector<Item>& items, Test test) {
    const auto found = std::ranges::find_if(items, test);
    return found == items.end() ? none : int(found - items.begin());
}

} // namespace

Vec3 forwardOf(const Assembly& assembly) {
    if (!assembly.planar) {
        return axisZ;
    }
    return assembly.facesLeft ? -axisX : axisX;
}

int findBody(const Assembly& assembly, std::string_view name) {
    return indexWhere(assembly.bodies, [&](const Body& body) { return body.name == name; });
}

int findBodyOnBone(const Assembly& assembly, const Skeleton& skeleton, int bone) {
    return indexWhere(assembly.bodies, [&](const Body& body) {
        return body.bone.name == skeleton[bone].name && findBone(skeleton, body.bone) == bone;
    });
}

int findJointOfChild(const Assembly& assembly, std::string_view child) {
    return indexWhere(assembly.joints, [&](const Joint& joint) { return joint.child == child; });
}

int findChain(const Assembly& assembly, std::string_view name) {
    return indexWhere(assembly.chains, [&](const Chain& chain) { return chain.name == name; });
}

const Drive* findDrive(const Assembly& assembly, std::string_view name) {
    for (const std::span<const Drive> drives : {std::span(assembly.drives), builtInDrives()}) {
        if (const auto found = std::ranges::find(drives, name, &Drive::name); found != drives.end()) {
            return &*found;
        }
    }
    return nullptr;
}

std::vector<std::string> driveNames(const Assembly& assembly) {
    std::vector<std::string> names;
    for (const std::span<const Drive> drives : {builtInDrives(), std::span(assembly.drives)}) {
        for (const Drive& drive : drives) {
            if (std::ranges::count(names, drive.name) == 0) {
                names.push_back(drive.name);
            }
        }
    }
    return names;
}

Quat jointRotation(const Joint& joint, const Quat& parentBody, const Quat& childBody) {
    return glm::conjugate(parentBody * joint.parentFrame.rotation) * childBody * joint.childFrame.rotation;
}

} // namespace ragsmith
