#pragma once

#include "core/model/assembly.h"

#include <functional>

namespace ragsmith::engines {

/// Settings that several formats have no place for.
enum class Setting {
    JointFriction,
    BreakForce,
    Damping,
    GravityScale,
    Restitution,
    Zone,
    QueryShapes,
    PhysicsOnly,
    Grip,
    ExtraJoints
};

/// The sentences that say what an export could not hold.
class Losses {
public:
    explicit Losses(const Assembly& assembly) : assembly_(assembly) {}

    void add(std::string sentence) { sentences_.push_back(std::move(sentence)); }

    /// One sentence for all that are affected, with their names in place of its "{}". None if nothing is affected.
    void forBodies(const std::function<bool(const Body&)>& affected, const std::string& sentence);
    void forJoints(const std::function<bool(const Joint&)>& affected, const std::string& sentence);
    void forExtraJoints(const std::function<bool(const ExtraJoint&)>& affected, const std::string& sentence);

    /// Says that each is left out, if the profile uses it.
    void leaveOut(std::initializer_list<Setting> settings);

    /// For a format whose script moves the bones that follow a body.
    void holdFollowers() { holdsFollowers_ = true; }

    /// What Ragsmith's runtime alone can do.
    void noteRuntimeFeatures();

    const std::vector<std::string>& sentences() const { return sentences_; }

private:
    const Assembly& assembly_;
    std::vector<std::string> sentences_;
    bool holdsFollowers_ = false;
};

} // namespace ragsmith::engines
