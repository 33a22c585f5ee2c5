#include "core/base/transform.h"

#include "core/base/rotation.h"

#include <cmath>

namespace ragsmith {

Mat4 toMatrix(const Transform& frame) {
    Mat4 matrix = glm::mat4_cast(frame.rotation);
    matrix[3] = Vec4(frame.position, 1);
    return matrix;
}

Transform rigidPart(const Mat4& matrix) {
    Mat3 axes(directionOr(matrix[0], axisX), directionOr(matrix[1], axisY), directionOr(matrix[2], axisZ));
    if (glm::determinant(axes) < 0) {
        axes[0] = -axes[0];
    }
    if (glm::determinant(axes) < 1e-3F) {
        return {matrix[3], rotationFromAxes(axes[0], axes[1])};
    }
    // Higham's polar iteration, which spreads shear evenly over the axes. Clean frames skip it.
    const auto shear = [&] {
        return std::abs(glm::dot(axes[0], axes[1])) + std::abs(glm::dot(axes[1], axes[2])) +
               std::abs(glm::dot(axes[2], axes[0]));
    };
    for (int i = 0; i < 16 && shear() > 1e-5F; ++i) {
        axes = (axes + glm::transpose(glm::inverse(axes))) * 0.5F;
    }
    return {matrix[3], glm::normalize(glm::quat_cast(axes))};
}

} // namespace ragsmith
