#include "core/authoring/merge.h"

#include "core/authoring/joint_edits.h"
#include "core/model/field_table.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace ragsmith {
namespace {

template <class Item, class Key, class KeyOf>
const Item* findBy(const std::vector<Item>& items, const Key& key, KeyOf keyOf) {
    const auto found = std::ranges::find(items, key, keyOf);
    return found == items.end() ? nullptr : &*found;
}

/// Merges by key. What was deleted by hand stays deleted, and what was added or changed by hand stays so.
template <class Item, class KeyOf, class Merge>
void mergeList(const std::vector<Item>& base, const std::vector<Item>& edited, std::vector<Item>& fresh, KeyOf keyOf,
               Merge merge) {
    std::erase_if(fresh, [&](const Item& item) {
        const auto key = std::invoke(keyOf, item);
        return findBy(base, key, keyOf) != nullptr && findBy(edited, key, keyOf) == nullptr;
    });
    for (const Item& item : edited) {
        const auto key = std::invoke(keyOf, item);
        const Item* before = findBy(base, key, keyOf);
        if (before != nullptr && *before == item) {
            continue;
        }
        const auto now = std::ranges::find(fresh, key, keyOf);
        if (now == fresh.end()) {
            fresh.push_back(item);
        } else if (before == nullptr) {
            *now = item;
        } else {
            merge(*before, item, *now);
        }
    }
}

constexpr auto takeEdited = [](const auto& /*before*/, const auto& edited, auto& now) { now = edited; };

template <class Item, class... Fields>
void mergeFields(const Item& before, const Item& edited, Item& now, Fields... fields) {
    ((now.*fields = edited.*fields != before.*fields ? edited.*fields : now.*fields), ...);
}

template <class Item>
void mergeTableFields(const Item& before, const Item& edited, Item& now) {
    forEachField<Item>([&](const auto& field) { mergeFields(before, edited, now, field.member); });
    mergeFields(before, edited, now, &Item::unknown);
}

/// Names every body after its bone, so that the three assemblies refer to bodies alike.
void rename(Assembly& assembly, const auto& nameFor) {
    std::map<std::string, std::string> names;
    for (Body& body : assembly.bodies) {
        names[body.name] = nameFor(body);
        body.name = names[body.name];
    }
    const auto update = [&](std::string& name) { name = names[name]; };
    for (Joint& joint : assembly.joints) {
        update(joint.parent);
        update(joint.child);
    }
    std::ranges::for_each(assembly.extraJoints, update, &ExtraJoint::first);
    std::ranges::for_each(assembly.extraJoints, update, &ExtraJoint::second);
    for (BodyPair& pair : assembly.noCollide) {
        std::ranges::for_each(pair, update);
    }
    for (Follower& follower : assembly.followers) {
        update(follower.body);
    }
    for (Chain& chain : assembly.chains) {
        std::ranges::for_each(chain.bodies, update);
    }
}

std::string keyOf(const Body& body) {
    return body.bone.name + '\n' + body.bone.path;
}

/// A limit means nothing without its frames, so they are kept together, and carried over to a new parent.
void mergeJoints(const Assembly& base, Assembly& edited, Assembly& fresh) {
    std::vector<Joint> before = base.joints;
    for (Joint& joint : edited.joints) {
        const auto old = std::ranges::find(before, joint.child, &Joint::child);
        const Joint* now = findBy(fresh.joints, joint.child, &Joint::child);
        const bool chosen = old != before.end() && old->parent != joint.parent && findBody(fresh, joint.parent) != none;
        if (now == nullptr || now->parent == joint.parent || chosen) {
            continue;
        }
        const Transform newFromOld = inverse(fresh.bodies[findBody(fresh, now->parent)].bind) *
                                     edited.bodies[findBody(edited, joint.parent)].bind;
        for (Joint* moved : {&joint, old != before.end() ? &*old : nullptr}) {
            if (moved != nullptr) {
                moved->parent = now->parent;
                moved->parentFrame = newFromOld * moved->parentFrame;
            }
        }
    }
    mergeList(before, edited.joints, fresh.joints, &Joint::child, [](const Joint& old, const Joint& joint, Joint& now) {
        const auto geometry = [](auto& of) { return std::tie(of.parent, of.parentFrame, of.childFrame, of.limit); };
        if (geometry(joint) != geometry(old)) {
            geometry(now) = geometry(joint);
        }
        mergeFields(old, joint, now, &Joint::name);
        mergeTableFields(old, joint, now);
    });
}

void dropWhatLostItsBody(Assembly& assembly) {
    const auto gone = [&](const std::string& body) { return findBody(assembly, body) == none; };
    std::erase_if(assembly.joints, [&](const Joint& joint) { return gone(joint.parent) || gone(joint.child); });
    std::erase_if(assembly.extraJoints,
                  [&](const ExtraJoint& joint) { return gone(joint.first) || gone(joint.second); });
    std::erase_if(assembly.noCollide, [&](const BodyPair& pair) { return std::ranges::any_of(pair, gone); });
    std::erase_if(assembly.followers, [&](const Follower& follower) {
        return gone(follower.body) || findBy(assembly.bodies, follower.bone, &Body::bone) != nullptr;
    });
    for (Chain& chain : assembly.chains) {
        std::erase_if(chain.bodies, gone);
    }
}

/// A name that was given by hand may be one that the fitter now uses too.
template <class Item>
void makeNamesUnique(std::vector<Item>& items, const auto& name) {
    std::set<std::string> taken;
    for (Item& item : items) {
        while (!taken.insert(name(item)).second) {
            name(item) += "_2";
        }
    }
}

} // namespace

Assembly keepEdits(Assembly base, Assembly edited, Assembly fresh) {
    std::map<std::string, std::string> names;
    for (const Body& body : fresh.bodies) {
        const Body* before = findBy(base.bodies, body.bone, &Body::bone);
        const Body* current = findBy(edited.bodies, body.bone, &Body::bone);
        const bool renamed = current != nullptr && (before == nullptr || before->name != current->name);
        names[keyOf(body)] = renamed ? current->name : body.name;
    }
    for (Assembly* assembly : {&base, &edited, &fresh}) {
        rename(*assembly, keyOf);
    }
    for (Body& body : fresh.bodies) {
        const Body* before = findBy(base.bodies, body.name, &Body::name);
        const Body* current = findBy(edited.bodies, body.name, &Body::name);
        if (before != nullptr && current != nullptr) {
            mergeTableFields(*before, *current, body);
        } else if (current != nullptr) {
            const Transform bind = body.bind;
            body = *current;
            body.bind = bind;
        }
    }
    mergeJoints(base, edited, fresh);
    const auto unordered = [](const BodyPair& pair) {
        return BodyPair{std::ranges::min(pair), std::ranges::max(pair)};
    };
    mergeList(base.noCollide, edited.noCollide, fresh.noCollide, unordered, takeEdited);
    mergeList(base.followers, edited.followers, fresh.followers, &Follower::bone, takeEdited);
    mergeList(base.extraJoints, edited.extraJoints, fresh.extraJoints, &ExtraJoint::name, takeEdited);
    mergeList(base.strands, edited.strands, fresh.strands, &Strand::name, takeEdited);
    mergeList(base.chains, edited.chains, fresh.chains, &Chain::name,
              [](const Chain& old, const Chain& chain, Chain& now) {
                  mergeFields(old, chain, now, &Chain::bodies, &Chain::control, &Chain::weight, &Chain::drive,
                              &Chain::letGo, &Chain::unknown);
              });
    mergeFields(base, edited, fresh, &Assembly::drives, &Assembly::reactions, &Assembly::boundsPadding,
                &Assembly::sleeping, &Assembly::continuousCollision, &Assembly::quality, &Assembly::unknown,
                &Assembly::straightLegDeg, &Assembly::splitsDeg);
    dropWhatLostItsBody(fresh);
    putParentsFirst(fresh); // A parent that was chosen by hand may stand after its child.

    std::vector<Body> order = fresh.bodies;
    makeNamesUnique(order, [&](const Body& body) -> std::string& { return names[body.name]; });
    rename(fresh, [&](const Body& body) { return names[body.name]; });
    makeNamesUnique(fresh.joints, [](Joint& joint) -> std::string& { return joint.name; });
    return fresh;
}

bool isHandEdited(const Assembly& base, const Assembly& edited, int body) {
    const Body& current = edited.bodies[body];
    const Body* before = findBy(base.bodies, current.bone, &Body::bone);
    if (before == nullptr || *before != current) {
        return true;
    }
    const Joint* joint = findBy(edited.joints, current.name, &Joint::child);
    const Joint* old = findBy(base.joints, current.name, &Joint::child);
    return joint != nullptr && old != nullptr ? *joint != *old : joint != old;
}

} // namespace ragsmith
