"""The outlines of the plates that lie over the dark underlayer, as fields on the left half that are negative inside."""

import numpy as np

from fields import capsule, half_space, intersection, soft_abs
from skeleton import BALL, ELBOW, KNEE, SHOULDER, WRIST
from vectors import Array, smoothstep

SEAM = 0.004  # half the gap between neighbouring plates, metres
HIP_SEAM = 0.009
CORNER = 0.024  # rounding of a plate's corners, metres


def _visor(points: Array) -> Array:
    x, y, z = points.T
    back = 0.105 - z
    brow = y - (1.714 + 0.07 * back)
    cheek = (1.660 + 0.16 * soft_abs(x, 0.010) + 0.22 * back) - y
    return intersection(0.018, brow, cheek, 0.026 - z + 0.5 * (1.70 - y))


def _emblem(points: Array) -> Array:
    chevron = capsule(points * (1.0, 1.0, 0.0), (0.0, 1.400, 0.0), (0.036, 1.418, 0.0), 0.0080, 0.0072)
    return np.asarray(np.maximum(chevron, -points[:, 2]))


def _ear(points: Array) -> Array:
    return np.asarray(np.hypot(points[:, 1] - 1.682, points[:, 2] + 0.012) - 0.014)


def _head(points: Array) -> Array:
    jawline = half_space(points, (0.0, 1.567, 0.085), (0.0, -1.0, -0.46))
    helmet = np.maximum(jawline, 1.55 - points[:, 1])
    return intersection(0.004, helmet, SEAM * 1.5 - _visor(points), SEAM * 1.8 - _ear(points))


def _armhole(points: Array) -> Array:
    """Positive on the arm."""
    x, y, _ = points.T
    return np.asarray(x - 0.160 - 0.022 * smoothstep(1.47, 1.37, y) - np.maximum(1.35 - y, 0.0))


def _rib_line(points: Array) -> Array:
    """Positive above the lower edge of the ribcage."""
    x, y, z = points.T
    front = smoothstep(-0.04, 0.06, z)
    return np.asarray(y - 1.175 - (0.030 + 0.062 * front) * np.exp(-(x / 0.078) ** 2))


def _leg_line(points: Array) -> Array:
    """Positive above the crease of the hip."""
    x, y, z = points.T
    front = smoothstep(-0.07, 0.05, z)
    return np.asarray((y - 0.815 - front * 1.08 * x - (1.0 - front) * (0.020 + 0.45 * x + 3.2 * x * x)) * 0.75)


def _trunk(points: Array) -> list[Array]:
    x, y, z = points.T
    ribs = _rib_line(points)
    collar = half_space(points, (0.0, 1.478, 0.055), (0.0, 1.0, 0.50)) - 2.0 * x * x
    pectoral = intersection(0.04, 1.316 + 0.10 * x - y, half_space(points, (0.112, 1.327, 0.0), (0.86, -0.51, 0.0)))
    pectoral_seam = np.maximum(np.abs(pectoral) - SEAM, -z)
    spine_seam = np.maximum(x - 0.007, z + 0.02)
    chest = intersection(CORNER, -ribs, collar, _armhole(points) + SEAM * 1.5, y - 1.57)
    chest = intersection(0.012, chest, -pectoral_seam, -spine_seam)
    belt = y - 1.012 - 0.040 * smoothstep(0.0, 0.14, x) - 0.022 * smoothstep(0.03, -0.08, z) * smoothstep(0.14, 0, x)
    pelvis = intersection(CORNER, belt, HIP_SEAM - _leg_line(points))
    waist = intersection(CORNER, ribs + 2.5 * SEAM, 2.5 * SEAM - belt)
    row = y - 0.16 * soft_abs(x, 0.01)
    gaps = np.minimum(np.abs(row - 1.098), np.abs(row - 1.172))
    belly = intersection(0.022, waist, x - 0.056 - 0.10 * (y - 1.03), -z, SEAM - gaps)
    lumbar = intersection(0.022, waist, x - 0.042 - 0.16 * (y - 1.03), z, SEAM - np.abs(row - 1.135))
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
    thigh = intersection(CORNER, _leg_line(points) + HIP_SEAM, KNEE[1] + knee_gap + 0.004 - y, y - 1.1)
    shin = intersection(CORNER, y - KNEE[1] + knee_gap, 0.118 - y)
    ankle = y - 0.066 - 0.022 * smoothstep(-0.02, 0.04, z)
    foot = intersection(0.010, ankle, 0.013 - y, SEAM - np.abs(z - BALL[2]))
    return [thigh, _kneecap(points), shin, foot]


def accent(points: Array) -> Array:
    return np.minimum(_visor(points), _emblem(points))


def any_plate(points: Array) -> Array:
    plates = [_head(points), _ear(points), accent(points), *_trunk(points), *_arm(points), *_leg(points)]
    return np.asarray(np.min(plates, axis=0))
