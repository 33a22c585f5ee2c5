"""The outlines of the plates that lie over the dark underlayer, as fields on the left half that are negative inside."""

import numpy as np

from fields import half_space, intersection, soft_abs, union
from skeleton import BALL, ELBOW, KNEE, SHOULDER, WRIST
from vectors import Array, smoothstep

SEAM = 0.004  # half the gap between neighbouring plates, metres
CORNER = 0.020


def _visor(points: Array) -> Array:
    x, y, z = points.T
    back = 0.105 - z
    brow = y - (1.716 + 0.05 * back)
    cheek = (1.655 + 0.22 * soft_abs(x, 0.010) + 0.26 * back) - y
    return intersection(0.012, brow, cheek, 0.018 - z)


def _emblem(points: Array) -> Array:
    x, y, z = points.T
    return intersection(0.010, np.abs(y - 1.405 - 0.62 * soft_abs(x, 0.003)) - 0.009, x - 0.034, -z)


def _head(points: Array) -> Array:
    jawline = half_space(points, (0.0, 1.565, 0.070), (0.0, -1.0, -0.50))
    return intersection(0.004, jawline, 1.55 - points[:, 1], SEAM * 1.5 - _visor(points))


def _armhole(points: Array) -> Array:
    """Positive on the arm."""
    x, y, z = points.T
    drop = SHOULDER[1] + 0.05 - y
    return np.asarray(x - 0.158 - 2.2 * np.maximum(drop - 0.035, 0.0) ** 2 + 1.6 * (z - SHOULDER[2]) ** 2)


def _rib_line(points: Array) -> Array:
    """Positive above the lower edge of the ribcage."""
    x, y, z = points.T
    front = smoothstep(-0.04, 0.06, z)
    return np.asarray(y - 1.175 - (0.030 + 0.062 * front) * np.exp(-(x / 0.078) ** 2))


def _leg_line(points: Array) -> Array:
    """Positive above the crease of the hip."""
    x, y, z = points.T
    front = smoothstep(-0.07, 0.05, z)
    return np.asarray((y - 0.826 - front * 0.98 * x - (1.0 - front) * (0.012 + 5.2 * x * x)) * 0.75)


def _trunk(points: Array) -> list[Array]:
    x, y, z = points.T
    ribs = _rib_line(points)
    collar = half_space(points, (0.0, 1.470, 0.052), (0.0, 1.0, 0.46)) - 3.6 * x * x
    armpit = union(0.03, -_armhole(points), np.hypot(y - 1.42, z + 0.02) * -1.0 + 1.0)
    chest = intersection(CORNER, -ribs, collar, SEAM * 1.5 - armpit, y - 1.54)
    belt = y - 1.012 - 0.040 * smoothstep(0.0, 0.14, x) - 0.022 * smoothstep(0.03, -0.08, z) * smoothstep(0.14, 0, x)
    pelvis = intersection(CORNER, belt, SEAM * 1.6 - _leg_line(points))
    waist = intersection(CORNER, ribs + 2.5 * SEAM, 2.5 * SEAM - belt)
    row = y - 0.16 * soft_abs(x, 0.01)
    gaps = np.minimum(np.abs(row - 1.098), np.abs(row - 1.172))
    belly = intersection(0.016, waist, x - 0.056 - 0.10 * (y - 1.03), -z, SEAM - gaps)
    lumbar = intersection(0.016, waist, x - 0.042 - 0.16 * (y - 1.03), z, SEAM - np.abs(row - 1.135))
    return [intersection(0.004, chest, SEAM * 1.5 - _emblem(points)), pelvis, belly, lumbar]


def _arm(points: Array) -> list[Array]:
    x, y, z = points.T
    on_arm = 1.30 - y
    deltoid_edge = (x - 0.262 - 0.95 * (y - SHOULDER[1])) * 0.75
    deltoid = intersection(CORNER, SEAM * 1.5 - _armhole(points), deltoid_edge + SEAM, on_arm)
    # The gap widens on the inside of the elbow, where the skin folds.
    elbow_gap = 0.012 + 0.020 * smoothstep(-0.03, 0.04, z - ELBOW[2])
    upper_arm = intersection(CORNER, SEAM - deltoid_edge, x - ELBOW[0] + elbow_gap, on_arm)
    forearm = intersection(CORNER, ELBOW[0] + elbow_gap - x, x - WRIST[0] + 0.016)
    return [deltoid, upper_arm, forearm, WRIST[0] + 0.008 - x]


def _kneecap(points: Array) -> Array:
    x, y, z = points.T
    return intersection(0.004, (np.hypot((x - KNEE[0]) / 0.86, y - KNEE[1] - 0.003) - 0.031) * 0.9, KNEE[2] - z)


def _leg(points: Array) -> list[Array]:
    x, y, z = points.T
    knee_gap = 0.013 + 0.022 * smoothstep(0.02, -0.05, z) + 0.030 * smoothstep(0.02, 0.075, z)
    thigh = intersection(CORNER, _leg_line(points) + SEAM * 1.6, KNEE[1] + knee_gap + 0.004 - y, y - 1.1)
    shin = intersection(CORNER, y - KNEE[1] + knee_gap, 0.118 - y)
    ankle = y - 0.066 - 0.022 * smoothstep(-0.02, 0.04, z)
    foot = intersection(0.010, ankle, 0.011 - y, SEAM - np.abs(z - BALL[2]))
    return [thigh, _kneecap(points), shin, foot]


def accent(points: Array) -> Array:
    return np.minimum(_visor(points), _emblem(points))


def any_plate(points: Array) -> Array:
    return np.asarray(np.min([_head(points), accent(points), *_trunk(points), *_arm(points), *_leg(points)], axis=0))
