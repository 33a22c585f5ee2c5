#include "core/authoring/update/bone_match.h"

#include "core/base/rotation.h"
#include "core/base/text.h"
#include "core/model/bones.h"

#include <algorithm>
#include <set>

namespace ragsmith {
namespace {

// Shares of the figure's size.
constexpr float samePlace = 0.02F;
constexpr float otherPlace = 0.05F;

struct OldBody {
    const Body* body;
    const Body* parent; ///< May be null.
    std::string job;    ///< Its segment's role in the old plan.
};

/// Parents first, each bone once.
std::vector<OldBody> bodiesOf(const Profile& profile) {
    std::vector<OldBody> found;
    const auto gather = [&](const Assembly& assembly, std::string Body::* job) {
        for (const Body& body : assembly.bodies) {
            const int joint = findJointOfChild(assembly, body.name);
            if (std::ranges::none_of(found, [&](const OldBody& old) { return old.body->bone == body.bone; })) {
                found.push_back(
                    {&body,
                     joint == none ? nullptr : &assembly.bodies[findBody(assembly, assembly.joints[joint].parent)],
                     body.*job});
            }
        }
    };
    if (profile.automatic) {
        gather(*profile.automatic, &Body::name);
    }
    gather(profile, &Body::role);
    return found;
}

/// "mixamorig:LeftHand" and "left_hand" are alike, and so are "Hand.L" and "LeftHand".
bool soundAlike(const std::string& first, const std::string& second) {
    const auto words = [](const std::string& name) { return splitWords(name.substr(name.find_last_of(":|/") + 1)); };
    const NameEvidence a = readName(first);
    const NameEvidence b = readName(second);
    return words(first) == words(second) || (!a.meanings.empty() && a.meanings == b.meanings && a.side == b.side);
}

class Matcher {
public:
    Matcher(const Profile& profile, const Character& character, const BodyPlan& plan)
        : profile_(profile), character_(character), plan_(plan), bodies_(bodiesOf(profile)) {
        Bounds bounds;
        std::ranges::for_each(bodies_, [&](const OldBody& old) { bounds.add(old.body->bind.position); });
        size_ = bounds.empty() ? 1 : std::max(bounds.longestSide(), 1e-3F);
    }

    BoneMatches match() {
        std::ranges::for_each(bodies_, [&](const OldBody& old) { byName(old); });
        for (const Follower& follower : profile_.followers) {
            if (!isNumberedName(follower.bone.name) && !hasBody(keyOf(follower.bone))) {
                claim(keyOf(follower.bone), findBone(character_.skeleton, follower.bone));
            }
        }
        std::vector<std::string> keys = chosenKeys(profile_.fit, profile_.source.propFiles);
        for (const Strand& strand : profile_.strands) {
            keys.push_back(keyOf(strand.links[0].bone));
        }
        for (const std::string& key : keys) {
            if (!hasBody(key) && !isNumberedName(key)) {
                claim(key, findBoneByKey(character_.skeleton, key));
            }
        }
        std::ranges::for_each(bodies_, [&](const OldBody& old) { byRole(old); });
        std::ranges::for_each(bodies_, [&](const OldBody& old) { byPlace(old); });
        for (const std::string& key : keys) {
            if (!hasBody(key)) {
                claim(key, findBoneByKey(character_.skeleton, key));
                byWords(key);
            }
        }
        for (const Strand& strand : profile_.strands) {
            const Body first{.bone = strand.links[0].bone, .bind = strand.links[0].bind};
            byPlace({&first, nullptr});
        }
        return matches_;
    }

private:
    bool hasBody(const std::string& key) const {
        return std::ranges::any_of(bodies_, [&](const OldBody& old) { return keyOf(old.body->bone) == key; });
    }

    void claim(const std::string& key, int bone) {
        if (bone != none && !matches_.contains(key) && claimed_.insert(bone).second) {
            matches_[key] = bone;
        }
    }

    float distanceTo(const OldBody& old, int bone) const {
        return glm::distance(old.body->bind.position, character_.referencePose[bone].position) / size_;
    }

    /// The new frame of its parent's bone, or null.
    const Transform* parentNow(const OldBody& old) const {
        const auto found = old.parent == nullptr ? matches_.end() : matches_.find(keyOf(old.parent->bone));
        return found == matches_.end() ? nullptr : &character_.referencePose[found->second];
    }

    /// A name that has gone to a bone elsewhere, as when left and right are put right, yields to role and place.
    void byName(const OldBody& old) {
        const BoneRef& ref = old.body->bone;
        const int named = isNumberedName(ref.name) ? none : findBone(character_.skeleton, ref);
        const auto isNearerNamesake = [&](const OldBody& other) {
            return &other != &old && other.body->bone.name == ref.name &&
                   distanceTo(other, named) < distanceTo(old, named);
        };
        if (named == none || std::ranges::any_of(bodies_, isNearerNamesake)) {
            return;
        }
        const Segment* segment = plan_.findSegment(old.job);
        const bool moved =
            segment != nullptr && distanceTo(old, segment->bone) < samePlace && distanceTo(old, named) > otherPlace;
        claim(keyOf(ref), moved ? segment->bone : named);
    }

    void byRole(const OldBody& old) {
        constexpr float mostGrowth = 2.5F;
        const Segment* segment = plan_.findSegment(old.job);
        if (segment == nullptr) {
            return;
        }
        if (const Transform* parent = parentNow(old)) {
            const float slack = samePlace * size_;
            const float was = glm::distance(old.parent->bind.position, old.body->bind.position) + slack;
            const float is = glm::distance(parent->position, character_.referencePose[segment->bone].position) + slack;
            if (is > mostGrowth * was || was > mostGrowth * is) {
                return;
            }
        }
        claim(keyOf(old.body->bone), segment->bone);
    }

    /// Below its parent's bone.
    bool hangsAsBefore(const OldBody& old, int bone) const {
        return parentNow(old) != nullptr &&
               isAtOrBelow(character_.skeleton, bone, matches_.at(keyOf(old.parent->bone)));
    }

    /// Where it was, or where its parent has taken it. Of several bones in one place, the one that is turned like it.
    void byPlace(const OldBody& old) {
        constexpr float slackOfLength = 0.25F;
        constexpr float sizesPerRadian = 0.002F;
        const Transform* parent = parentNow(old);
        const Transform was = old.body->bind;
        const Transform carried = parent == nullptr ? was : *parent * inverse(old.parent->bind) * was;
        const float length = parent == nullptr ? 0 : glm::distance(carried.position, parent->position) / size_;
        int best = none;
        float least = samePlace + slackOfLength * length;
        for (int bone = 0; bone < std::ssize(character_.skeleton); ++bone) {
            const Transform& now = character_.referencePose[bone];
            for (const Transform& wanted : {was, carried}) {
                const float turn = glm::length(toRotationVector(now.rotation * glm::conjugate(wanted.rotation)));
                const float miss = glm::distance(now.position, wanted.position) / size_ + sizesPerRadian * turn;
                if (miss < least && !claimed_.contains(bone) && (miss < samePlace || hangsAsBefore(old, bone))) {
                    least = miss;
                    best = bone;
                }
            }
        }
        claim(keyOf(old.body->bone), best);
    }

    /// A profile holds no place for a bone with no body. A major bone is preferred to another of such a name.
    void byWords(const std::string& key) {
        for (const bool major : {true, false}) {
            std::vector<int> alike;
            for (int bone = 0; bone < std::ssize(character_.skeleton); ++bone) {
                if (!claimed_.contains(bone) && (plan_.findSegment(bone) != nullptr) == major &&
                    soundAlike(key, character_.skeleton[bone].name)) {
                    alike.push_back(bone);
                }
            }
            claim(key, alike.size() == 1 ? alike[0] : none);
        }
    }

    const Profile& profile_;
    const Character& character_;
    const BodyPlan& plan_;
    std::vector<OldBody> bodies_;
    float size_ = 1;
    BoneMatches matches_;
    std::set<int> claimed_;
};

} // namespace

std::vector<std::string> chosenKeys(const FitChoices& fit, const std::vector<PropFile>& propFiles) {
    std::vector<std::string> keys = fit.addedBones;
    keys.insert(keys.end(), fit.removedBones.begin(), fit.removedBones.end());
    keys.push_back(fit.rootBone);
    std::ranges::for_each(fit.roles, [&](const auto& role) { keys.push_back(role.second); });
    std::ranges::for_each(fit.props, [&](const auto& prop) { keys.push_back(prop.first); });
    std::ranges::for_each(fit.chains, [&](const auto& chain) { keys.push_back(chain.first); });
    std::ranges::transform(propFiles, std::back_inserter(keys), &PropFile::bone);
    std::erase(keys, "");
    return keys;
}

BoneMatches matchBones(const Profile& profile, const Character& character, const BodyPlan& plan) {
    return Matcher(profile, character, plan).match();
}

} // namespace ragsmith
