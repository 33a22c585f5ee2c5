"""Part poses that clips share: a foot on the floor, a relaxed hand and the hand on the rifle."""

import numpy as np

from pose import Pose
from skeleton import ANKLE, BALL, FINGERS, SIDES
from vectors import Array, Vector, turn

HEEL_PIVOT = np.array([ANKLE[0], 0.016, -0.062])  # the centre of the heel's rounding


def _rolled_ankle(pitch: float) -> Array:
    """The ankle from its flat-footed floor point, with the foot rocked onto the ball (pitch above 0) or the heel."""
    pivot = BALL if pitch > 0.0 else HEEL_PIVOT
    return np.asarray(pivot + turn(x=pitch) @ (ANKLE - pivot) - ANKLE * (1.0, 0.0, 1.0))


def place_foot(pose: Pose, side: str, place: Vector, toe_out: float, pitch: float = 0.0, toe_bend: float = 0.0) -> None:
    """`place` is the sole's point under the ankle of a flat foot, with x measured outwards."""
    heading = turn(y=SIDES[side] * toe_out)
    ankle = np.asarray(place) * (SIDES[side], 1.0, 1.0) + heading @ _rolled_ankle(pitch)
    pose.reach("leg", side, ankle, turn(y=SIDES[side] * 0.7 * toe_out)[:, 2])
    pose.set_world_rotation(f"foot_{side}", heading @ turn(x=pitch))
    pose.set_sided("toe", side, turn(x=-toe_bend))


def relax_hand(pose: Pose, side: str, fist: float) -> None:
    """`fist` goes from 0, hanging loose, to 1, lightly closed."""
    for order, name in enumerate(FINGERS):
        loose = np.array([12.0, 20.0, 10.0]) + order * np.array([3.0, 4.0, 2.0])
        pose.curl_finger(side, name, list(loose + fist * (np.array([68.0, 80.0, 40.0]) - loose)), 0.8)
    pose.curl_thumb(side, 28.0 + 14.0 * fist, (12.0, 10.0 + 14.0 * fist, 12.0 + 20.0 * fist))


def grip_rifle(pose: Pose) -> None:
    """The index finger rests by the trigger; the others close round the grip."""
    pose.curl_finger("r", "index", (2.0, 26.0, 30.0), 0.8)
    pose.curl_finger("r", "middle", (44.0, 78.0, 42.0), 1.0)
    pose.curl_finger("r", "ring", (50.0, 78.0, 40.0), 0.6)
    pose.curl_finger("r", "pinky", (46.0, 62.0, 40.0), 0.5)
    pose.curl_thumb("r", 62.0, (-4.0, 26.0, 30.0))
