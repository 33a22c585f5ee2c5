#pragma once

#include "core/runtime/ragdoll.h"
#include "core/runtime/rig/definition.h"

// What a game passes in, turned into an error that names the field.
namespace ragsmith {

Result<> checkLength(size_t boneCount, size_t poseLength, const char* field);
Result<> checkPose(const RagdollDef& def, std::span<const Transform> pose, const char* field);
Result<> checkPoint(const char* field, const Vec3& point);
Result<> checkFrame(const char* field, const Transform& frame);
Result<> checkRange(const char* field, float value, float most = 1e9F);
Result<> checkSize(const char* field, float size);
Result<> checkOptions(const RagdollOptions& options);
Result<> checkHandOver(const RagdollDef& def, const HandOver& handOver);
Result<> checkBlow(const RagdollDef& def, const Blow& blow);
Result<> checkPlane(const RagdollDef& def, const char* field, const Quat& worldFromModel);
Result<> checkBlast(const Blast& blast);
Result<> checkAnimation(const RagdollDef& def, std::span<const Transform> pose, const Transform& worldFromModel,
                        float seconds);

/// Some bodies: those listed, and those of a range.
struct BodySet {
    std::span<const int> listed;
    int first = 0;
    int end = 0;

    void forEachBody(const auto& visit) const {
        for (const int body : listed) {
            visit(body);
        }
        for (int body = first; body < end; ++body) {
            visit(body);
        }
    }
};

/// As `Ragdoll::setControl` reads a name.
Result<BodySet> findPart(const RagdollDef& def, std::string_view name);

/// A joint or an extra joint.
struct Severable {
    int index = none;
    bool extra = false;
};

/// As `Ragdoll::sever` reads a name.
Result<Severable> findSeverable(const RagdollDef& def, std::string_view name);

/// The error lists the near matches.
Result<const Drive*> driveNamed(const Assembly& assembly, std::string_view name);

} // namespace ragsmith
