"""Key poses and the curves between them. Places are in model space, in metres; angles are in degrees."""

from dataclasses import dataclass
from typing import Optional, Sequence, Union

import numpy as np
from scipy.interpolate import PchipInterpolator

from pose import Pose
from skeleton import BONES, FINGERS
from stances import grip_rifle, relax_hand
from vectors import Array, Vector, rotation_vector, turn


@dataclass(frozen=True)
class Leg:
    ankle: Vector
    knee: Vector  # the way that it points
    sole: Optional[tuple[float, float]] = None  # pitch (heel up) and heading, with the toes level
    point: float = 25.0  # how far the ankle is stretched when there is no `sole`

    def apply(self, pose: Pose, side: str) -> None:
        pose.reach("leg", side, np.asarray(self.ankle), self.knee)
        if self.sole is None:
            pose.set_sided("foot", side, turn(x=self.point))
        else:
            pose.set_world_rotation(f"foot_{side}", turn(*self.sole))
            pose.set_sided("toe", side, turn(x=-max(self.sole[0], 0.0)))


@dataclass(frozen=True)
class Hang:
    """An arm set from the chest, as in `Pose.hang_arm`."""

    swing: float
    spread: float
    inward: float
    elbow: float
    pronation: float = 0.0

    def apply(self, pose: Pose, side: str) -> None:
        pose.hang_arm(side, self.swing, self.spread, self.inward, self.elbow)
        pose.bend_wrist(side, self.pronation, 4.0, -3.0)


@dataclass(frozen=True)
class Reach:
    """An arm with its wrist in a given place."""

    wrist: Vector
    elbow: Vector  # the way that it points
    pronation: float = 30.0

    def apply(self, pose: Pose, side: str) -> None:
        pose.reach("arm", side, np.asarray(self.wrist), self.elbow)
        pose.bend_wrist(side, self.pronation, 0.0, 0.0)


@dataclass(frozen=True)
class Press:
    """The left hand with its fingers flat on the floor."""

    knuckles: tuple[float, float]  # x and z
    heading: float  # of the fingers, from +Z towards +X
    elbow: Vector  # the way that it points
    arch: float  # how far the heel of the hand is raised, which spares the wrist

    def apply(self, pose: Pose, side: str) -> None:
        hand = turn(y=self.heading - 90.0, z=-self.arch)
        knuckle = np.array([self.knuckles[0], 0.014, self.knuckles[1]])
        pose.reach("arm", side, knuckle - hand @ (FINGERS["middle"][0] - BONES["hand_l"].position), self.elbow)
        pose.set_world_rotation("hand_l", hand)
        for name in FINGERS:
            pose.curl_finger(side, name, (-self.arch, -6.0, -5.0))
        pose.curl_thumb(side, -18.0, (0.0, 0.0, 0.0))


Arm = Union[Hang, Reach, Press]


def key(pelvis: Vector, attitude: Vector, chest: Vector, head: Vector, legs: tuple[Leg, Leg],
        arms: tuple[Arm, Arm]) -> Pose:
    """`attitude` is the pelvis's pitch, yaw and roll, then its spin about the spine.

    `chest` is pitch, yaw and roll from the pelvis, and `head` the same from the chest. The left limb comes first.
    """
    pose = Pose()
    pose.place_pelvis(np.asarray(pelvis) - BONES["pelvis"].position, turn(*attitude[:3]) @ turn(y=attitude[3]))
    pose.spread(("spine_01", "spine_02", "spine_03"), pose.world("pelvis")[0] @ turn(*chest))
    pose.spread(("neck", "head"), pose.world("spine_03")[0] @ turn(*head))
    relax_hand(pose, "l", 0.1)
    grip_rifle(pose)
    for side, leg, arm in zip("lr", legs, arms):
        leg.apply(pose, side)
        arm.apply(pose, side)
    pose.share_twist()
    return pose


def in_between(keys: Sequence[tuple[float, Pose]], times: Array) -> Array:
    """For each time a row per bone, its rotation vector in radians, and a last row for the pelvis's position.

    The curves never overshoot a key, and start and end at rest.
    """
    rows = [[*np.radians(rotation_vector(np.array(list(pose.rotations.values())))), pose.pelvis_position]
            for _, pose in keys]
    # Holding the first and last key for a second levels the curves there.
    padded = [keys[0][0] - 1.0, *(time for time, _ in keys), keys[-1][0] + 1.0]
    return np.asarray(PchipInterpolator(padded, np.array([rows[0], *rows, rows[-1]]))(times))
