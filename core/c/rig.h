#pragma once

#include "core/c/calls.h"
#include "core/runtime/rig/definition.h"

namespace ragsmith::c {

/// Those that RagsmithBehaviour flags name. Flags of a later release are passed over.
std::vector<Behaviour> behavioursIn(uint32_t flags);

/// A profile bound to the host's skeleton, and the way between the host's poses and the runtime's. It never changes.
class Rig final : public Object {
public:
    static constexpr const char* kind = "rig";

    explicit Rig(const RagsmithRigDef& def);

    const std::shared_ptr<const RagdollDef>& def() const { return def_; }
    const std::string& warnings() const { return warnings_; }
    int hostBone(int bone) const { return hostBones_[bone]; }
    int checkedBody(int body) const;

    /// Into the runtime's order and axes, with positions divided by `unit`. It refuses a pose that is not sound.
    void readPose(const RagsmithFrame* host, int count, const char* field, float unit, Pose& pose) const;
    void writePose(const Pose& pose, RagsmithFrame* host, int count) const;

    /// The size of a figure in that pose, over the profile's.
    float sizeOf(const Pose& pose) const;

private:
    void checkCount(int count, const char* field) const;

    std::vector<int> hostBones_;
    std::vector<Quat> turns_; ///< Per bone: the host's axes, in the profile's.
    std::shared_ptr<const RagdollDef> def_;
    std::string warnings_;
};

} // namespace ragsmith::c
