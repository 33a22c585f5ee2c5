"""One frame of animation and the controls that set it. Angles are in degrees.

Controls for a limb are worded for the left side and mirror themselves for the right.
"""

from typing import Sequence

import numpy as np

from skeleton import BONES, FINGERS, SIDES, THUMB, rest_offset
from vectors import Array, Vector, dot, length, rotation_vector, turn, turn_about, unit

# Limb: its three bones, and the axis about which the left middle joint flexes.
LIMBS = {
    "arm": (("upper_arm", "forearm", "hand"), np.array([0.0, -1.0, 0.0])),
    "leg": (("thigh", "shin", "foot"), np.array([1.0, 0.0, 0.0])),
}
# Twist bone: the bone whose roll it follows and its share. Those at a limb's root roll back against their parent.
TWISTS = {"upper_arm_twist": ("upper_arm", -0.6), "forearm_twist": ("hand", 0.65), "thigh_twist": ("thigh", -0.6)}


def _frame(direction: Array, hinge: Array) -> Array:
    along = unit(direction)
    normal = unit(np.cross(along, hinge))
    return np.stack([along, normal, np.cross(along, normal)], axis=1)


def _roll(rotation: Array, axis: Array) -> float:
    """The twist part of a rotation, about a unit axis."""
    skew = rotation - rotation.T
    sine = dot(np.array([skew[2, 1], skew[0, 2], skew[1, 0]]), axis)
    return float(np.degrees(2.0 * np.arctan2(sine, 1.0 + np.trace(rotation))))


class Pose:
    def __init__(self) -> None:
        self.rotations = {name: bone.rotation for name, bone in BONES.items()}
        self.pelvis_position = BONES["pelvis"].position

    def world(self, name: str) -> tuple[Array, Array]:
        """A bone's rotation and position in model space."""
        if not BONES[name].parent:
            return self.rotations[name], BONES[name].position
        rotation, position = self.world(BONES[name].parent)
        offset = self.pelvis_position if name == "pelvis" else rest_offset(name)
        return rotation @ self.rotations[name], position + rotation @ offset

    def set_world_rotation(self, name: str, rotation: Array) -> None:
        self.rotations[name] = self.world(BONES[name].parent)[0].T @ rotation

    def set_sided(self, name: str, side: str, rotation: Array) -> None:
        flip = np.diag([SIDES[side], 1.0, 1.0])
        self.rotations[f"{name}_{side}"] = flip @ rotation @ flip

    def place_pelvis(self, shift: Vector, rotation: Array) -> None:
        self.pelvis_position = BONES["pelvis"].position + np.asarray(shift)
        self.rotations["pelvis"] = rotation

    def aim_chest(self, pitch: float, yaw: float, roll: float) -> None:
        """Turns the chest to a model-space attitude, spreading the bend along the spine."""
        self.spread(("spine_01", "spine_02", "spine_03"), turn(pitch, yaw, roll))

    def aim_head(self, pitch: float, yaw: float, roll: float) -> None:
        self.spread(("neck", "head"), turn(pitch, yaw, roll))

    def spread(self, chain: Sequence[str], attitude: Array) -> None:
        total = rotation_vector(self.world(BONES[chain[0]].parent)[0].T @ attitude)
        for name in chain:
            self.rotations[name] = turn_about(total, float(length(total)) / len(chain))

    def hang_arm(self, side: str, swing: float, spread: float, inward: float, elbow: float) -> None:
        """From hanging straight: swung forwards, spread from the body, rolled inwards, with the elbow flexed."""
        shrug = -7.0 + 0.08 * spread
        clavicle = turn(y=-0.14 * swing, z=shrug)
        self.set_sided("clavicle", side, clavicle)
        self.set_sided("upper_arm", side, clavicle.T @ turn(x=-swing, z=spread - 90.0) @ turn(x=inward))
        self.set_sided("forearm", side, turn(y=-elbow))

    def bend_wrist(self, side: str, pronation: float, to_palm: float, to_thumb: float) -> None:
        self.set_sided("hand", side, turn_about(rest_offset("hand_l"), pronation) @ turn(y=-to_thumb, z=-to_palm))

    def curl_finger(self, side: str, name: str, curls: Sequence[float], close: float = 0.0) -> None:
        """Flexes the three joints; `close` is the share of the rest pose's spread to take out."""
        direction = FINGERS[name][1] - FINGERS[name][0]
        spread = float(np.degrees(np.arctan2(direction[2], direction[0])))
        hinge = np.cross((0.0, 1.0, 0.0), direction)
        for index, curl in enumerate(curls):
            gather = turn(y=close * spread if index == 0 else 0.0)
            self.set_sided(f"{name}_0{index + 1}", side, gather @ turn_about(hinge, curl))

    def curl_thumb(self, side: str, oppose: float, curls: Sequence[float]) -> None:
        """Swings the thumb under the palm, then flexes its three joints."""
        hinge = np.cross(THUMB[2] - THUMB[1], (0.6, -0.5, -0.6))
        for index, curl in enumerate(curls):
            swing = turn(x=oppose if index == 0 else 0.0)
            self.set_sided(f"thumb_0{index + 1}", side, swing @ turn_about(hinge, curl))

    def reach(self, limb: str, side: str, target: Array, pole: Vector) -> None:
        """Two-bone IK: puts the wrist or ankle on `target`, with the elbow or knee pointing along `pole`.

        The middle joint is a pure hinge and never opens past its rest angle.
        """
        names, hinge = LIMBS[limb]
        upper, lower, end = (f"{name}_{side}" for name in names)
        hinge = hinge * (1.0, SIDES[side], SIDES[side])
        first, second = rest_offset(lower), rest_offset(end)
        wanted = target - self.world(upper)[1]
        lengths = length(first) * length(second)
        cosine = (dot(wanted, wanted) - dot(first, first) - dot(second, second)) / (2.0 * lengths)
        flexion = np.arccos(np.clip(cosine, -1.0, 1.0)) - np.arccos(dot(first, second) / lengths)
        self.rotations[lower] = turn_about(hinge, max(float(np.degrees(flexion)), 0.0))
        reached = first + self.rotations[lower] @ second
        self.set_world_rotation(upper, _frame(wanted, np.cross(np.asarray(pole), wanted)) @ _frame(reached, hinge).T)

    def share_twist(self) -> None:
        for side in SIDES:
            for name, (driver, share) in TWISTS.items():
                axis = unit(rest_offset(f"{name}_{side}"))
                roll = _roll(self.rotations[f"{driver}_{side}"], axis)
                self.rotations[f"{name}_{side}"] = turn_about(axis, share * roll)
