#pragma once

#include "core/base/transform.h"
#include "core/c/ragsmith.h"

namespace ragsmith::c {

inline Vec3 fromC(const RagsmithVec3& v) {
    return {v.x, v.y, v.z};
}

inline Transform fromC(const RagsmithFrame& frame) {
    const Quat rotation(frame.rotation.w, frame.rotation.x, frame.rotation.y, frame.rotation.z);
    return {fromC(frame.position), rotation == Quat(0, 0, 0, 0) ? noRotation : rotation};
}

inline RagsmithVec3 toC(const Vec3& v) {
    return {v.x, v.y, v.z};
}

inline RagsmithFrame toC(const Transform& frame) {
    return {toC(frame.position), {frame.rotation.x, frame.rotation.y, frame.rotation.z, frame.rotation.w}};
}

} // namespace ragsmith::c
