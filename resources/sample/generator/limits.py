"""The joint limits that Ragsmith fits to the mannequin. A clip that went past them would widen them."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from skeleton import BONE_INDEX, opposite
from vectors import MIRROR, Array, Vector, quaternions

MARGIN = 2.0  # degrees kept in hand, since the solver treats a limit as a stiff spring


@dataclass(frozen=True)
class Cone:
    """A swing-twist joint of the trunk or the left side, as a profile gives it."""

    parent: str
    child: str
    parent_frame: Vector
    child_frame: Vector
    swing: tuple[float, float]
    twist: float

    def excess(self, turned: Array) -> Array:
        """Radians of swing and of twist past the limit, from the child's rotations in the parent's frame."""
        parent, child = (Rotation.from_quat(frame).as_matrix() for frame in (self.parent_frame, self.child_frame))
        x, y, z, w = quaternions(parent.T @ turned @ child).T
        swing = np.stack([w * y - x * z, w * z + x * y], -1)
        swing *= 2.0 * np.arccos(np.minimum(np.hypot(x, w), 1.0))[:, None] / (np.hypot(*swing.T)[:, None] + 1e-12)
        reach = np.radians(np.array(self.swing) - MARGIN)
        twist = 2.0 * np.arctan2(np.abs(x), np.abs(w))
        return np.stack([(np.hypot(*(swing / reach).T) - 1.0) * reach.mean(),
                         twist - np.radians(self.twist - MARGIN)], -1)


_UPRIGHT = (0.5, 0.5, 0.5, 0.5)
CONES = [
    Cone("pelvis", "spine_01", (0.5417, 0.4545, 0.5417, 0.4545), _UPRIGHT, (18, 25), 20),
    Cone("spine_01", "spine_03", (0.5417, 0.4545, 0.5417, 0.4545), _UPRIGHT, (18, 25), 20),
    Cone("spine_03", "head", (0.5213, 0.4777, 0.5213, 0.4777), _UPRIGHT, (35, 45), 60),
    Cone("spine_03", "upper_arm_l", (0.6724, -0.3035, 0.0607, 0.6724), (0.7069, 0.0172, -0.0172, 0.7069), (90, 80), 65),
    Cone("forearm_l", "hand_l", (0.7068, -0.0489, 0.0217, 0.7054), (0.7068, -0.0489, 0.0217, 0.7054), (50, 25), 45),
    Cone("pelvis", "thigh_l", (0.3578, -0.5846, -0.2637, 0.6787), (0.493, -0.5069, -0.493, 0.5069), (39, 63), 35),
    Cone("shin_l", "foot_l", (0.2906, -0.6288, -0.3026, 0.6547), (0.2162, -0.6581, -0.2251, 0.6852), (18, 37), 18),
]
# Bone: the axis that it flexes about, and its range in degrees from the rest pose. Knees and elbows rest 7 degrees
# bent. Toes and knuckles have no ragdoll joint; their ranges are a person's.
HINGES = {
    "forearm_l": (1, (-131, 0)), "forearm_r": (1, (0, 131)), "shin_l": (0, (0, 126)), "shin_r": (0, (0, 126)),
    "toe_l": (0, (-78, 5)), "toe_r": (0, (-78, 5)),
    **{f"{finger}_01_l": (2, (-90, 50)) for finger in ("index", "middle", "ring", "pinky")},
}


def excess(local: Array, world: Array) -> Array:
    """Radians past each limit, negative inside it, from each pose's rotation vectors and model-space rotations."""
    def turned(parent: str, child: str) -> Array:
        return np.asarray(world[:, BONE_INDEX[parent]].swapaxes(1, 2) @ world[:, BONE_INDEX[child]])

    columns = [cone.excess(turned(cone.parent, cone.child)) for cone in CONES]
    columns += [cone.excess(turned(opposite(cone.parent), opposite(cone.child)) * np.outer(MIRROR, MIRROR))
                for cone in CONES if cone.child.endswith("_l")]
    columns += [(local[:, BONE_INDEX[name], axis, None] - np.radians(ends)) * (-1.0, 1.0)
                for name, (axis, ends) in HINGES.items()]
    return np.concatenate(columns, axis=1)
