#include "core/authoring/drive_edits.h"

#include <algorithm>

namespace ragsmith {
namespace {

void redirect(Assembly& assembly, const std::string& old, const std::string& name) {
    const auto follow = [&](std::string& each) { each = each == old ? name : each; };
    std::ranges::for_each(assembly.joints, follow, &Joint::drive);
    std::ranges::for_each(assembly.chains, follow, &Chain::drive);
    if (assembly.reactions.drive == old) {
        assembly.reactions.drive = name.empty() ? Reactions().drive : name;
    }
}

int lastChainWhere(const Assembly& assembly, const auto& matches) {
    return int(assembly.chains.rend() - std::find_if(assembly.chains.rbegin(), assembly.chains.rend(), matches)) - 1;
}

int lastChainOf(const Assembly& assembly, int body) {
    return lastChainWhere(
        assembly, [&](const Chain& chain) { return std::ranges::count(chain.bodies, assembly.bodies[body].name) > 0; });
}

} // namespace

const Drive* builtInDrive(std::string_view name) {
    const std::span<const Drive> drives = builtInDrives();
    const auto found = std::ranges::find(drives, name, &Drive::name);
    return found == drives.end() ? nullptr : &*found;
}

void setDrive(Assembly& assembly, const Drive& drive) {
    const auto own = std::ranges::find(assembly.drives, drive.name, &Drive::name);
    (own != assembly.drives.end() ? *own : assembly.drives.emplace_back()) = drive;
    if (const Drive* builtIn = builtInDrive(drive.name)) {
        std::erase(assembly.drives, *builtIn);
    }
}

void renameDrive(Assembly& assembly, const std::string& old, const std::string& name) {
    redirect(assembly, old, name);
    for (Drive& drive : assembly.drives) {
        drive.name = drive.name == old ? name : drive.name;
    }
}

void removeDrive(Assembly& assembly, const std::string& name) {
    redirect(assembly, name, "");
    std::erase_if(assembly.drives, [&](const Drive& drive) { return drive.name == name; });
}

std::string adoptDrive(Assembly& assembly, const Assembly& from, const std::string& name) {
    if (const Drive* drive = findDrive(from, name); drive != nullptr && findDrive(assembly, name) == nullptr) {
        assembly.drives.push_back(*drive);
    }
    return name;
}

std::vector<int> chainsOf(const Assembly& assembly, const std::vector<int>& bodies) {
    std::vector<std::string> names;
    std::vector<int> chains;
    for (const int body : bodies) {
        names.push_back(assembly.bodies[body].name);
        if (const int chain = lastChainOf(assembly, body); chain != none) {
            std::erase(chains, chain);
            chains.push_back(chain);
        }
    }
    const int whole =
        lastChainWhere(assembly, [&](const Chain& chain) { return std::ranges::is_permutation(chain.bodies, names); });
    return whole != none && !bodies.empty() ? std::vector{whole} : chains;
}

void pasteMuscles(Assembly& assembly, int body, const Assembly& from, int source) {
    const int copiedJoint = findJointOfChild(from, from.bodies[source].name);
    if (const int own = findJointOfChild(assembly, assembly.bodies[body].name); own != none && copiedJoint != none) {
        assembly.joints[own].drive = adoptDrive(assembly, from, from.joints[copiedJoint].drive);
    }
    const int copiedChain = lastChainOf(from, source);
    if (const int own = lastChainOf(assembly, body); own != none && copiedChain != none) {
        const Chain& model = from.chains[copiedChain];
        Chain& chain = assembly.chains[own];
        chain.control = model.control;
        chain.weight = model.weight;
        chain.drive = adoptDrive(assembly, from, model.drive);
        chain.letGo = model.letGo;
    }
}

} // namespace ragsmith
