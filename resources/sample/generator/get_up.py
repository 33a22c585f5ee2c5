"""Getting up from the floor. Both ways lead to a kneel on the left knee, and rise from it over the right foot."""

from dataclasses import dataclass
from typing import Sequence

import numpy as np
from scipy.spatial.transform import Rotation

from floor import Flesh
from keys import Hang, Leg, Press, Reach, in_between, key
from pose import Pose
from settle import Contact, Hold, Lift, settle
from skeleton import BONES

SECONDS = 3.5


@dataclass(frozen=True)
class GetUp:
    keys: Sequence[tuple[float, Pose]]  # by time in seconds
    contacts: Sequence[Contact]
    lifts: Sequence[Lift]

    def poses(self, frames: int, standing: Pose, flesh: Flesh) -> list[Pose]:
        """One pose per frame, then `standing`."""
        times = np.linspace(0.0, SECONDS, frames + 1)
        motion = settle(in_between([*self.keys, (SECONDS, standing)], times), times, self.contacts, self.lifts, flesh)
        poses = [Pose() for _ in range(frames)]
        for pose, rows in zip(poses, motion):
            pose.rotations = dict(zip(BONES, Rotation.from_rotvec(rows[:-1]).as_matrix()))
            pose.pelvis_position = rows[-1]
        return [*poses, standing]


# Where `idle` has the feet, and the left leg kneeling on its toes.
_LEFT_FOOT = Leg((0.12, 0.085, -0.03), (0.1, 0, 1), (0, 8))
_RIGHT_FOOT = Leg((-0.14, 0.085, 0.02), (-0.15, 0.5, 1), (0, -14))
_KNEELING = Leg((0.08, 0.165, -0.77), (0.12, -0.5, 1), (74, 6))

_RISE = [
    # Leaning over the right foot, driving up from it, and bringing the left foot alongside.
    (2.25, key((-0.02, 0.52, -0.27), (14, 0, 0, 0), (26, -6, 3), (-16, 4, 0),
               (_KNEELING, _RIGHT_FOOT), (Hang(38, 20, 20, 50), Hang(22, 27, 8, 78)))),
    (2.58, key((-0.06, 0.73, -0.17), (26, 3, 0, 0), (16, -8, 2), (-20, 4, 0),
               (Leg((0.08, 0.165, -0.76), (0.1, -0.3, 1), (66, 6)), _RIGHT_FOOT),
               (Hang(8, 20, 12, 35), Hang(22, 24, 8, 66)))),
    (2.85, key((-0.075, 0.905, -0.04), (13, 2, 2, 0), (7, -2, -2), (-9, 0, 0),
               (Leg((0.10, 0.24, -0.36), (0.1, 0, 1), point=5), _RIGHT_FOOT),
               (Hang(-8, 17, 12, 22), Hang(10, 18, 8, 50)))),
    (3.1, key((-0.03, 0.95, 0.008), (4, -3, 1, 0), (0, 4, -1), (0, 0, 0),
              (_LEFT_FOOT, _RIGHT_FOOT), (Hang(-7, 15, 14, 16, 10), Hang(-1, 14, 9, 37)))),
]
_LEFT, _RIGHT = ("foot_l", "toe_l"), ("foot_r", "toe_r")
_LAST_STEP = Lift(_LEFT, 2.57, 3.1, 0.05)
_RISE_CONTACTS = [Contact("foot_l", 3.1, SECONDS, Hold.PLANT), Contact("toe_l", 3.1, SECONDS, Hold.PLANT)]

_HAND_BESIDE, _OUTWARDS = (0.63, -0.53), 42.0
FACE_UP = GetUp([
    # On the back, with the head towards -Z.
    (0.0, key((0.10, 0.105, -0.50), (-90, -8, 0, 0), (0, 0, 0), (-4, 16, 0),
              (Leg((0.13, 0.06, 0.385), (0.45, 1, 0)), Leg((-0.19, 0.06, 0.33), (-0.45, 1, 0))),
              (Reach((0.58, 0.04, -0.55), (0.6, -0.5, -0.4), 40), Hang(-7, 30, -45, 20, -30)))),
    # The head leads and the right knee draws up.
    (0.3, key((0.10, 0.105, -0.50), (-90, -8, 0, 5), (10, 6, 0), (22, 16, 0),
              (Leg((0.13, 0.06, 0.38), (0.5, 1, 0)), Leg((-0.16, 0.14, 0.14), (-0.25, 1, 0), point=28)),
              (Press(_HAND_BESIDE, _OUTWARDS, (0.2, -1, -0.6), 5), Hang(0, 32, -28, 40, -15)))),
    # Onto the left elbow, then the hand.
    (0.68, key((0.14, 0.12, -0.485), (-72, -8, -4, 24), (30, 16, -4), (18, -4, 4),
               (Leg((0.14, 0.07, 0.31), (1, 0.9, 0)), _RIGHT_FOOT),
               (Press(_HAND_BESIDE, _OUTWARDS, (0, -1, -0.6), 5), Hang(2, 34, -24, 52)))),
    (1.02, key((0.17, 0.135, -0.455), (-42, 0, -16, 28), (32, 8, -4), (8, -8, 8),
               (Leg((0.10, 0.08, 0.10), (1, 0.5, 0)), _RIGHT_FOOT),
               (Press(_HAND_BESIDE, _OUTWARDS, (0.2, 0, -1), 25), Hang(2, 36, -28, 58)))),
    # The hips lift between the hand and the right foot, and the left leg sweeps back under them.
    (1.3, key((0.12, 0.40, -0.43), (-22, 10, -42, 32), (24, 6, -12), (8, -6, 16),
              (Leg((0.04, 0.13, -0.27), (1, 0, 0.5), point=15), _RIGHT_FOOT),
              (Press(_HAND_BESIDE, _OUTWARDS, (0.2, 0, -1), 38), Hang(2, 28, -28, 62)))),
    (1.6, key((0.06, 0.49, -0.41), (8, 14, -28, 8), (26, 12, -24), (-6, -14, 18),
              (_KNEELING, _RIGHT_FOOT),
              (Press(_HAND_BESIDE, _OUTWARDS, (0.2, 0, -1), 42), Hang(10, 22, -20, 66)))),
    (1.98, key((0.01, 0.515, -0.36), (4, 5, -3, 0), (16, 0, -2), (-8, -4, 2),
               (_KNEELING, _RIGHT_FOOT), (Hang(18, 24, 15, 38), Hang(10, 27, 0, 72)))),
    *_RISE,
], [
    Contact("pelvis", 0.0, 1.0, Hold.ROLL), Contact("spine_03", 0.0, 0.17, Hold.REST),
    Contact("head", 0.0, 0.0, Hold.REST), Contact("forearm_twist_r", 0.0, 0.0, Hold.REST),
    Contact("foot_l", 0.0, 0.4, Hold.ROLL), Contact("foot_r", 0.0, 0.04, Hold.ROLL),
    Contact("forearm_l", 0.3, 0.7, Hold.ROLL), Contact("middle_01_l", 0.3, 1.6, Hold.PLANT),
    Contact("foot_r", 0.56, SECONDS, Hold.PLANT), Contact("toe_r", 0.6, SECONDS, Hold.PLANT),
    Contact("shin_l", 1.6, 2.2, Hold.ROLL), Contact("toe_l", 1.6, 2.57, Hold.PLANT),
    *_RISE_CONTACTS,
], [Lift(_RIGHT, 0.04, 0.56, 0.03), Lift(_LEFT, 0.4, 1.6, 0.03), _LAST_STEP])

_HAND_AHEAD, _INWARDS = (0.32, 0.48), -8.0
_RIGHT_KNEELING = Leg((-0.13, 0.165, -0.77), (-0.05, -0.5, 1), (74, -3))
FACE_DOWN = GetUp([
    # On the front, with the head towards +Z and on its cheek.
    (0.0, key((0.0, 0.10, 0.10), (90, 0, 0, 0), (-2, 0, 0), (4, 52, 0),
              (Leg((0.13, 0.09, -0.77), (0.3, -1, 0), point=45), Leg((-0.20, 0.09, -0.76), (-0.4, -1, 0), point=45)),
              (Press((0.42, 0.76), -25, (1, 0, -0.6), 5), Reach((-0.55, 0.06, 0.73), (-0.6, -0.4, -1))))),
    # The chest comes up on the right forearm as the left hand draws in.
    (0.25, key((0.0, 0.10, 0.10), (86, 0, 0, 2), (-10, 4, 0), (-14, 28, 0),
               (Leg((0.11, 0.12, -0.77), (0.2, -1, 0), point=30), Leg((-0.18, 0.10, -0.76), (-0.3, -1, 0), point=40)),
               (Reach((0.38, 0.11, 0.54), (1, 0.3, -0.6)), Reach((-0.48, 0.06, 0.73), (-0.6, -0.7, -1))))),
    (0.48, key((0.0, 0.12, 0.09), (79, 0, 0, 4), (-14, 6, 0), (-14, 6, 0),
               (_KNEELING, _RIGHT_KNEELING),
               (Press(_HAND_AHEAD, _INWARDS, (0.6, 0.2, -1), 30), Reach((-0.42, 0.06, 0.72), (-0.4, -1, -0.6))))),
    # The left arm pushes the hips back over the knees.
    (0.85, key((0.02, 0.37, -0.03), (76, 0, 0, -3), (0, -8, 0), (-16, 0, 0),
               (_KNEELING, _RIGHT_KNEELING),
               (Press(_HAND_AHEAD, _INWARDS, (0.6, 0, -1), 30), Reach((-0.34, 0.25, 0.52), (-0.5, -0.4, -1), 15)))),
    (1.12, key((0.02, 0.48, -0.28), (76, 0, 0, -3), (12, -8, 0), (-22, 0, 0),
               (_KNEELING, _RIGHT_KNEELING),
               (Press(_HAND_AHEAD, _INWARDS, (0.6, 0, -1), 25), Hang(54, 28, 4, 100)))),
    # Upright on the knees, with the weight on the left one so that the right foot can come through.
    (1.46, key((0.05, 0.50, -0.41), (30, 0, -3, 0), (16, 0, -3), (-16, 0, 2),
               (_KNEELING, _RIGHT_KNEELING), (Hang(40, 18, 15, 36), Hang(18, 28, 6, 82)))),
    (1.72, key((0.08, 0.54, -0.38), (10, -6, -12, 0), (16, 4, 3), (-10, 0, 5),
               (_KNEELING, Leg((-0.19, 0.22, -0.36), (-0.3, 0, 1), point=-10)),
               (Hang(20, 28, 12, 36), Hang(4, 38, -6, 82)))),
    (1.98, key((0.02, 0.515, -0.35), (4, 2, -3, 0), (18, 0, 0), (-10, 0, 2),
               (_KNEELING, _RIGHT_FOOT), (Hang(22, 22, 15, 40), Hang(10, 30, 6, 74)))),
    *_RISE,
], [
    Contact("pelvis", 0.0, 0.3, Hold.REST), Contact("spine_03", 0.0, 0.04, Hold.REST),
    Contact("head", 0.0, 0.0, Hold.REST), Contact("toe_l", 0.0, 0.0, Hold.REST), Contact("toe_r", 0.0, 0.0, Hold.REST),
    Contact("forearm_l", 0.0, 0.0, Hold.REST), Contact("forearm_r", 0.0, 0.5, Hold.ROLL),
    Contact("middle_01_l", 0.46, 1.1, Hold.PLANT),
    Contact("shin_l", 0.46, 2.2, Hold.ROLL), Contact("toe_l", 0.6, 2.57, Hold.PLANT),
    Contact("shin_r", 0.46, 1.44, Hold.ROLL), Contact("toe_r", 0.6, 1.4, Hold.PLANT),
    Contact("foot_r", 2.0, SECONDS, Hold.PLANT), Contact("toe_r", 2.0, SECONDS, Hold.PLANT),
    *_RISE_CONTACTS,
], [
    Lift(("toe_l", "toe_r"), 0.0, 0.55, 0.03), Lift(("middle_03_l", "thumb_03_l"), 0.0, 0.46, 0.03),
    Lift(("middle_03_l",), 1.1, 1.4, 0.06), Lift(("rifle",), 0.45, 1.6, 0.07), Lift(_RIGHT, 1.4, 2.0, 0.03),
    _LAST_STEP,
])
