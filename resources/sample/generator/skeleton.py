"""The bones in the T-pose: metres, +Y up, facing +Z, left at +X. Only the rifle has a rest rotation."""

from dataclasses import dataclass, field

import numpy as np

from vectors import MIRROR, Array, Vector, turn, unit

SIDES = {"l": 1.0, "r": -1.0}

# Knees and elbows rest a few degrees bent, so the hinge direction can be read from the skeleton alone.
SHOULDER = np.array([0.185, 1.445, -0.022])
ELBOW = np.array([0.472, 1.445, -0.036])
WRIST = np.array([0.730, 1.445, -0.020])
HIP = np.array([0.095, 0.940, 0.004])
KNEE = np.array([0.095, 0.510, 0.016])
ANKLE = np.array([0.095, 0.085, -0.022])
BALL = np.array([0.100, 0.022, 0.112])


def _finger(knuckle: Vector, spread: float, reach: float) -> Array:
    """Three joints and the tip, from the knuckle's offset to the wrist, degrees towards the thumb and the length."""
    joints = [WRIST + np.asarray(knuckle)]
    for share, droop in ((0.46, 3.0), (0.30, 9.0), (0.24, 14.0)):
        joints.append(joints[-1] + turn(y=-spread, z=-droop)[:, 0] * share * reach)
    return np.array(joints)


FINGERS = {
    "index": _finger((0.094, 0.001, 0.033), 8.0, 0.085),
    "middle": _finger((0.098, 0.003, 0.0105), 1.5, 0.093),
    "ring": _finger((0.094, 0.002, -0.012), -5.0, 0.087),
    "pinky": _finger((0.086, -0.001, -0.034), -12.0, 0.070),
}
THUMB = WRIST + np.array([(0.020, -0.006, 0.018), (0.048, -0.013, 0.050), (0.073, -0.016, 0.071),
                          (0.095, -0.017, 0.084)])
DIGITS = {"thumb": THUMB, **FINGERS}

# The grip lies across the right palm. The muzzle (+Z) follows the fingers and the sights (+Y) are on the thumb's
# side, tipped so that the stock clears the forearm.
RIFLE_GRIP = WRIST * MIRROR + np.array([-0.089, -0.029, 0.000])
_MUZZLE = unit((-1.0, 0.0, -0.14))
_SIGHTS = unit(np.cross(_MUZZLE, (0.0, -1.0, 0.0)))
RIFLE_ROTATION = np.stack([np.cross(_SIGHTS, _MUZZLE), _SIGHTS, _MUZZLE], axis=1)


@dataclass(frozen=True)
class Bone:
    parent: str
    position: Array
    rotation: Array = field(default_factory=lambda: np.eye(3))


def _side(side: str) -> dict[str, Bone]:
    left = [
        ("clavicle", "spine_03", np.array([0.025, 1.462, 0.005])),
        ("upper_arm", "clavicle", SHOULDER),
        ("upper_arm_twist", "upper_arm", SHOULDER + 0.3 * (ELBOW - SHOULDER)),
        ("forearm", "upper_arm", ELBOW),
        ("forearm_twist", "forearm", ELBOW + 0.65 * (WRIST - ELBOW)),
        ("hand", "forearm", WRIST),
    ]
    for digit, joints in DIGITS.items():
        left += [(f"{digit}_0{i + 1}", f"{digit}_0{i}" if i else "hand", joints[i]) for i in range(3)]
    left += [
        ("thigh", "pelvis", HIP),
        ("thigh_twist", "thigh", HIP + 0.35 * (KNEE - HIP)),
        ("shin", "thigh", KNEE),
        ("foot", "shin", ANKLE),
        ("toe", "foot", BALL),
    ]
    return {
        f"{name}_{side}": Bone(parent if parent in _TRUNK else f"{parent}_{side}", position * (SIDES[side], 1, 1))
        for name, parent, position in left
    }


_TRUNK = {
    "root": Bone("", np.zeros(3)),
    "pelvis": Bone("root", np.array([0.0, 0.975, 0.0])),
    "spine_01": Bone("pelvis", np.array([0.0, 1.070, 0.0])),
    "spine_02": Bone("spine_01", np.array([0.0, 1.175, -0.004])),
    "spine_03": Bone("spine_02", np.array([0.0, 1.295, -0.016])),
    "neck": Bone("spine_03", np.array([0.0, 1.515, -0.028])),
    "head": Bone("neck", np.array([0.0, 1.620, -0.008])),
}

# Parents come before their children.
BONES = {**_TRUNK, **_side("l"), **_side("r"), "rifle": Bone("hand_r", RIFLE_GRIP, RIFLE_ROTATION)}
BONE_INDEX = {name: index for index, name in enumerate(BONES)}


def rest_offset(name: str) -> Array:
    """Where a bone sits in its parent's frame."""
    bone = BONES[name]
    return np.asarray(bone.position - BONES[bone.parent].position) if bone.parent else bone.position


def opposite(name: str) -> str:
    return name[:-2] + {"_l": "_r", "_r": "_l"}.get(name[-2:], name[-2:])
