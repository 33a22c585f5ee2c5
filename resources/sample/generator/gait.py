"""Walking and running on the spot. A cycle's phase runs from 0 to 1 and starts as the left foot lands."""

from dataclasses import dataclass
from typing import Sequence

import numpy as np
from scipy.interpolate import CubicHermiteSpline, PchipInterpolator

from pose import Pose
from stances import grip_rifle, place_foot, relax_hand
from vectors import smoothstep, turn

Keys = Sequence[tuple[float, float]]


def wave(phase: float, peak: float = 0.0) -> float:
    """A cosine with period 1 that is highest at `peak`."""
    return float(np.cos(2.0 * np.pi * (phase - peak)))


def looped(keys: Keys, phase: float) -> float:
    """A smooth periodic curve through (phase, value) keys that never overshoots them."""
    table = np.concatenate([np.array(keys) + (lap, 0.0) for lap in (-1.0, 0.0, 1.0)])
    return float(PchipInterpolator(table[:, 0], table[:, 1])(phase))


@dataclass(frozen=True)
class Swing:
    """An angle that goes `amount` degrees either side of `middle`."""

    middle: float
    amount: float

    def at(self, level: float) -> float:
        return self.middle + self.amount * level


@dataclass(frozen=True)
class Gait:
    """Lengths are in metres and angles in degrees."""

    stride: float  # ground covered in one cycle
    stance: float  # share of the cycle that a foot is down
    landing: float  # how far ahead a foot lands
    follow_through: float  # share of the ground's speed that a foot has as it leaves
    pull_back: float  # and as it lands
    track: float  # from the centre line to a foot
    foot_pitch: Keys  # heel up is positive
    foot_lift: Keys
    crouch: float
    bob: float
    lowest: float  # phase at which the pelvis is lowest
    sway: float
    pelvis_yaw: float
    pelvis_roll: float
    chest_yaw: float
    lean: float
    free_arm: Swing
    free_elbow: Swing
    rifle_arm: Swing
    rifle_elbow: Swing
    arm_spread: float
    fist: float

    def pose(self, phase: float) -> Pose:
        pose = Pose()
        over_left = wave(phase, self.stance / 2.0)
        dip = wave(2.0 * phase, 2.0 * self.lowest)
        left_leads = wave(phase, 0.97)
        pose.place_pelvis(
            (self.sway * over_left, -self.crouch - self.bob * dip, 0.0),
            turn(2.0 + 0.7 * self.lean, -self.pelvis_yaw * left_leads, self.pelvis_roll * wave(phase, 0.16)))
        pose.aim_chest(self.lean + 0.8 * dip, self.chest_yaw * left_leads, -1.2 * over_left)
        pose.aim_head(1.0 + 0.3 * self.lean + 0.7 * wave(2.0 * phase, 2.0 * self.lowest + 0.2), left_leads, 0.0)
        self._step(pose, "l", phase % 1.0)
        self._step(pose, "r", (phase + 0.5) % 1.0)

        # Each joint trails the one above it, which keeps the arms loose.
        shoulder, elbow, wrist = (wave(phase, delay) for delay in (0.0, 0.05, 0.12))
        # The free arm rolls in as it comes forward, and out to clear the hip.
        swing = self.free_arm.at(-shoulder)
        pose.hang_arm("l", swing, self.arm_spread, 5.0 + 0.4 * swing, self.free_elbow.at(-elbow))
        pose.bend_wrist("l", 8.0, 6.0, -4.0 * wrist)
        relax_hand(pose, "l", self.fist)
        pose.hang_arm("r", self.rifle_arm.at(shoulder), self.arm_spread + 3.0, 7.0, self.rifle_elbow.at(elbow))
        pose.bend_wrist("r", 0.0, 2.0, -3.0 + 2.0 * wrist)
        grip_rifle(pose)
        return pose

    def _step(self, pose: Pose, side: str, phase: float) -> None:
        ahead = self.landing - self.stride * min(phase, self.stance)
        if phase > self.stance:
            slopes = [-self.stride * self.follow_through, -self.stride * self.pull_back]
            ahead = float(CubicHermiteSpline([self.stance, 1.0], [ahead, self.landing], slopes)(phase))
        pitch = looped(self.foot_pitch, phase)
        toes_down = float(smoothstep(self.stance + 0.18, self.stance, phase))
        place = (self.track, looped(self.foot_lift, phase), ahead)
        place_foot(pose, side, place, 5.0, pitch, max(pitch, 0.0) * toes_down)
