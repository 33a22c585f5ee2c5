"""Skin weights for the left half. Each joint hands a smooth share of its parent's weight on to its child."""

import numpy as np

from anatomy import digit, head
from fields import half_space
from skeleton import ANKLE, BALL, BONE_INDEX, DIGITS, ELBOW, HIP, KNEE, SHOULDER, WRIST, opposite
from vectors import X, Y, Z, Array, smoothstep, unit

INFLUENCES = 4
CROTCH_HEIGHT = 0.830  # metres; just under the lowest point of the centre line
OPPOSITE_BONE = np.array([BONE_INDEX[opposite(name)] for name in BONE_INDEX])


def _pass_on(weights: Array, giver: str, taker: str, share: Array) -> None:
    amount = weights[:, BONE_INDEX[giver]] * share
    weights[:, BONE_INDEX[giver]] -= amount
    weights[:, BONE_INDEX[taker]] += amount


def _spine(weights: Array, points: Array) -> None:
    y = points[:, Y]
    _pass_on(weights, "pelvis", "spine_01", smoothstep(1.00, 1.13, y))
    _pass_on(weights, "spine_01", "spine_02", smoothstep(1.10, 1.23, y))
    _pass_on(weights, "spine_02", "spine_03", smoothstep(1.21, 1.35, y))
    up_neck = half_space(points, (0.0, 1.515, -0.028), (0.0, 1.0, 0.4))
    off_shoulder = smoothstep(0.125, 0.07, points[:, X] - np.maximum(up_neck, 0.0))
    _pass_on(weights, "spine_03", "neck", smoothstep(-0.025, 0.04, up_neck) * off_shoulder)
    _pass_on(weights, "neck", "head", smoothstep(0.040, 0.002, head(points)))


def _arm(weights: Array, points: Array) -> None:
    x, y, z = points.T
    girdle = smoothstep(0.03, 0.17, x) * smoothstep(1.27, 1.44, y + np.maximum(x - 0.17, 0.0) * 2.0)
    _pass_on(weights, "spine_03", "clavicle_l", girdle)
    # The blend leans outwards under the arm, so the ribs stay put while the armpit folds.
    below = SHOULDER[Y] - y
    along = x - SHOULDER[X] - 0.10 * below - 3.0 * np.maximum(below - 0.05, 0.0) ** 2
    width = 0.040 + 0.022 * smoothstep(0.07, -0.02, below)
    on_arm = smoothstep(-width, width, along) * smoothstep(1.28, 1.36, y)
    for giver in ("spine_02", "spine_03", "clavicle_l"):
        _pass_on(weights, giver, "upper_arm_twist_l", on_arm)
    _pass_on(weights, "upper_arm_twist_l", "upper_arm_l", smoothstep(0.26, 0.42, x))
    width = 0.022 + 0.016 * smoothstep(0.02, -0.035, z - ELBOW[Z])
    _pass_on(weights, "upper_arm_l", "forearm_l", smoothstep(-width, width, x - ELBOW[X]))
    _pass_on(weights, "forearm_l", "forearm_twist_l", smoothstep(0.51, 0.68, x))
    _pass_on(weights, "forearm_twist_l", "hand_l", smoothstep(-0.026, 0.018, x - WRIST[X]))


def _digits(weights: Array, points: Array) -> None:
    distances = np.array([digit(points, joints) for joints in DIGITS.values()])
    # Neighbouring fingers share the knuckles but nothing beyond the webbing.
    softness = 0.0005 + 0.003 * smoothstep(0.112, 0.090, points[:, X] - WRIST[X])
    claims = np.exp((distances.min(axis=0) - distances) / softness)
    hand = weights[:, BONE_INDEX["hand_l"]].copy()
    for (name, joints), claim, distance in zip(DIGITS.items(), claims / claims.sum(axis=0), distances):
        past = [half_space(points, joints[i], unit(joints[i + 1] - joints[i])) for i in range(3)]
        if name == "thumb":
            amount = hand * smoothstep(-0.008, 0.028, past[0]) * smoothstep(0.014, 0.0, distance)
            amount *= smoothstep(0.0, 0.016, distances[1:].min(axis=0))
        else:
            amount = hand * claim * smoothstep(-0.013, 0.011, past[0])
        amount = np.minimum(amount, weights[:, BONE_INDEX["hand_l"]])
        weights[:, BONE_INDEX["hand_l"]] -= amount
        weights[:, BONE_INDEX[f"{name}_01_l"]] += amount
        for i in (1, 2):
            _pass_on(weights, f"{name}_0{i}_l", f"{name}_0{i + 1}_l", smoothstep(-0.007, 0.007, past[i]))


def _leg(weights: Array, points: Array) -> None:
    x, y, z = points.T
    # The blend is short in the groin, where the skin folds, and long over the buttock, where it stretches.
    behind = smoothstep(0.05, -0.07, z)
    crease = HIP[Y] - 0.014 + (0.70 - 0.35 * behind) * (np.minimum(x, 0.15) - HIP[X]) - 0.022 * behind
    width = 0.050 + 0.055 * behind
    on_leg = smoothstep(width, -width, y - crease)
    # The centre line belongs to the pelvis alone, so that neither leg drags the other.
    on_leg *= smoothstep(0.0, 0.042, np.hypot(x, 1.4 * np.maximum(CROTCH_HEIGHT - y, 0.0)))
    _pass_on(weights, "pelvis", "thigh_twist_l", on_leg)
    _pass_on(weights, "thigh_twist_l", "thigh_l", smoothstep(0.82, 0.60, y))
    width = 0.030 + 0.020 * smoothstep(-0.03, 0.05, z - KNEE[Z])
    _pass_on(weights, "thigh_l", "shin_l", smoothstep(width, -width, y - KNEE[Y]))
    _pass_on(weights, "shin_l", "foot_l", smoothstep(0.034, -0.026, y - ANKLE[Y] - 0.3 * np.maximum(z, 0.0)))
    _pass_on(weights, "foot_l", "toe_l", smoothstep(-0.020, 0.016, z - BALL[Z]))


def skin_weights(points: Array) -> Array:
    """One row per point and one column per bone; at most INFLUENCES in a row are above zero, and they sum to 1."""
    weights = np.zeros((len(points), len(BONE_INDEX)))
    weights[:, BONE_INDEX["pelvis"]] = 1.0
    for region in (_spine, _arm, _digits, _leg):
        region(weights, points)
    # Subtracting the strongest weight that must go fades a bone out, where dropping it would leave a step.
    floor = np.maximum(np.sort(weights, axis=1)[:, -INFLUENCES - 1], 0.002)
    weights = np.maximum(weights - floor[:, None], 0.0)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
