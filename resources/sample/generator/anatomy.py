"""The sculpt: the left half of the body as one signed distance field. Lofts set the outline, ellipsoids add muscle."""

import numpy as np

from fields import capsule, ellipsoid, half_space, intersection, loft, soft_abs, union
from skeleton import ELBOW, FINGERS, SHOULDER, THUMB, WRIST
from vectors import X, Y, Z, Array, smoothstep

FAR = 1.0

TORSO_SECTIONS = [  # y, right, left, back, front
    (0.835, -0.036, 0.036, -0.048, 0.056),
    (0.880, -0.085, 0.085, -0.088, 0.078),
    (0.940, -0.138, 0.138, -0.108, 0.089),
    (1.000, -0.150, 0.150, -0.100, 0.094),
    (1.060, -0.140, 0.140, -0.078, 0.096),
    (1.130, -0.127, 0.127, -0.069, 0.098),
    (1.200, -0.135, 0.135, -0.081, 0.107),
    (1.280, -0.150, 0.150, -0.102, 0.116),
    (1.360, -0.154, 0.154, -0.118, 0.114),
    (1.430, -0.154, 0.154, -0.116, 0.090),
    (1.485, -0.132, 0.132, -0.101, 0.050),
    (1.530, -0.065, 0.065, -0.076, 0.010),
]
FACE_SECTIONS = [  # y, right, left, back, front
    (1.540, -0.026, 0.026, -0.030, 0.090),
    (1.585, -0.053, 0.053, -0.052, 0.100),
    (1.630, -0.068, 0.068, -0.068, 0.106),
    (1.675, -0.073, 0.073, -0.078, 0.108),
    (1.720, -0.070, 0.070, -0.070, 0.102),
    (1.770, -0.044, 0.044, -0.050, 0.066),
]
ARM_SECTIONS = [  # x, then below, above, behind and before the shoulder joint
    (0.150, -0.050, 0.040, -0.050, 0.050),
    (0.240, -0.052, 0.046, -0.055, 0.050),
    (0.330, -0.048, 0.047, -0.060, 0.046),
    (0.410, -0.041, 0.041, -0.055, 0.036),
    (0.470, -0.037, 0.037, -0.049, 0.025),
    (0.540, -0.041, 0.042, -0.056, 0.037),
    (0.615, -0.033, 0.034, -0.045, 0.035),
    (0.690, -0.023, 0.024, -0.031, 0.031),
    (0.750, -0.018, 0.018, -0.025, 0.029),
]
PALM_SECTIONS = [  # the same, from the wrist
    (-0.015, -0.017, 0.017, -0.024, 0.024),
    (0.020, -0.020, 0.018, -0.033, 0.033),
    (0.055, -0.016, 0.017, -0.042, 0.040),
    (0.085, -0.013, 0.014, -0.043, 0.043),
    (0.104, -0.010, 0.012, -0.034, 0.041),
]
LEG_SECTIONS = [  # y, inner, outer, back, front
    (0.050, 0.068, 0.123, -0.056, 0.014),
    (0.125, 0.069, 0.123, -0.055, 0.012),
    (0.200, 0.064, 0.130, -0.057, 0.018),
    (0.300, 0.052, 0.146, -0.068, 0.031),
    (0.380, 0.045, 0.152, -0.072, 0.042),
    (0.455, 0.048, 0.145, -0.051, 0.052),
    (0.510, 0.045, 0.145, -0.040, 0.061),
    (0.570, 0.042, 0.150, -0.043, 0.069),
    (0.650, 0.032, 0.164, -0.058, 0.084),
    (0.750, 0.018, 0.177, -0.074, 0.095),
    (0.840, 0.012, 0.180, -0.080, 0.094),
    (0.930, 0.025, 0.170, -0.072, 0.080),
    (1.020, 0.060, 0.130, -0.035, 0.045),
]
FOOT_SECTIONS = [  # z, inner, outer, bottom, top; the floor cuts the sole flat
    (-0.070, 0.078, 0.112, 0.000, 0.055),
    (-0.040, 0.064, 0.126, -0.022, 0.084),
    (0.000, 0.062, 0.131, -0.030, 0.102),
    (0.050, 0.058, 0.140, -0.028, 0.078),
    (0.110, 0.051, 0.150, -0.021, 0.049),
    (0.155, 0.054, 0.141, -0.014, 0.038),
    (0.192, 0.066, 0.116, -0.003, 0.027),
]


def _torso(points: Array) -> Array:
    # Rounding the mirror plane turns the creases between paired muscles into soft valleys.
    paired = points.copy()
    paired[:, X] = np.hypot(points[:, X], 0.010)
    shape = loft(points, Y, TORSO_SECTIONS, 2.35)
    latissimus = ellipsoid(paired, (0.104, 1.320, -0.036), (0.052, 0.140, 0.060), (0, 0, -17))
    shoulder_blade = ellipsoid(paired, (0.078, 1.385, -0.076), (0.068, 0.095, 0.042), (0, -12, 0))
    abdominal = ellipsoid(paired, (0.026, 1.140, 0.068), (0.044, 0.150, 0.031))
    shape = union(0.045, shape, latissimus, shoulder_blade, abdominal)
    pectoral = ellipsoid(paired, (0.068, 1.384, 0.074), (0.096, 0.076, 0.038), (-17, 19, 22))
    gluteal = ellipsoid(paired, (0.066, 0.935, -0.046), (0.074, 0.092, 0.068))
    shape = union(0.030, shape, pectoral, gluteal)
    trapezius = capsule(paired, (0.020, 1.534, -0.038), (0.165, 1.464, -0.024), 0.034, 0.031)
    neck = capsule(points, (0.0, 1.480, -0.024), (0.0, 1.650, -0.004), 0.060, 0.050)
    return union(0.040, shape, trapezius, neck)


def head(points: Array) -> Array:
    cranium = ellipsoid(points, (0.0, 1.712, -0.002), (0.077, 0.088, 0.098), (8, 0, 0))
    # The face narrows to a soft keel, which catches the light as a nose and a chin would.
    keeled = points.copy()
    keeled[:, Z] += 0.22 * soft_abs(points[:, X], 0.012) * smoothstep(0.0, 0.07, points[:, Z])
    face = loft(keeled, Y, FACE_SECTIONS, 2.3)
    jawline = half_space(points, (0.0, 1.561, 0.085), (0.0, -1.0, -0.40))
    return intersection(0.020, union(0.022, cranium, face), jawline)


def _arm(points: Array) -> Array:
    local = points - (0.0, SHOULDER[Y], SHOULDER[Z])
    shape = loft(local, X, ARM_SECTIONS)
    deltoid = ellipsoid(local, (0.218, 0.007, 0.0), (0.094, 0.056, 0.064), (0, 0, -4))
    biceps = ellipsoid(local, (0.358, -0.004, 0.014), (0.084, 0.037, 0.038))
    triceps = ellipsoid(local, (0.330, -0.006, -0.026), (0.094, 0.040, 0.039))
    elbow = ellipsoid(points, ELBOW + (0.0, 0.0, -0.018), (0.028, 0.024, 0.024))
    return union(0.016, shape, deltoid, biceps, triceps, elbow)


def digit(points: Array, joints: Array) -> Array:
    radii = (0.0180, 0.0138, 0.0118, 0.0100) if joints is THUMB else (0.0110, 0.0108, 0.0099, 0.0088)
    return np.asarray(np.min([capsule(points, joints[i], joints[i + 1], radii[i], radii[i + 1]) for i in range(3)], 0))


def _hand(points: Array) -> Array:
    palm = loft(points - WRIST, X, PALM_SECTIONS, 2.8, 0.012)
    fingers = np.min([digit(points, joints) for joints in FINGERS.values()], axis=0)
    return union(0.016, union(0.008, palm, fingers), digit(points, THUMB))


def _leg(points: Array) -> Array:
    shape = loft(points, Y, LEG_SECTIONS, 2.1)
    inner_quadriceps = ellipsoid(points, (0.072, 0.620, 0.038), (0.034, 0.075, 0.038), (0, 0, 4))
    outer_quadriceps = ellipsoid(points, (0.136, 0.740, 0.020), (0.043, 0.150, 0.058), (0, 0, -5))
    kneecap = ellipsoid(points, (0.095, 0.515, 0.048), (0.029, 0.036, 0.022))
    inner_calf = ellipsoid(points, (0.078, 0.358, -0.036), (0.034, 0.098, 0.040))
    outer_calf = ellipsoid(points, (0.115, 0.370, -0.035), (0.033, 0.094, 0.038))
    ankle_bones = ellipsoid(points, (0.096, 0.086, -0.022), (0.036, 0.020, 0.019), (0, 0, -10))
    return union(0.022, shape, inner_quadriceps, outer_quadriceps, kneecap, inner_calf, outer_calf, ankle_bones)


def _foot(points: Array) -> Array:
    arch = ellipsoid(points, (0.046, -0.004, 0.030), (0.034, 0.022, 0.056))
    heel = ellipsoid(points, (0.095, 0.026, -0.044), (0.031, 0.036, 0.038))
    return intersection(0.016, union(0.012, loft(points, Z, FOOT_SECTIONS, 2.4, 0.034), heel), -arch)


def body(points: Array) -> Array:
    points = np.column_stack([np.abs(points[:, X]), points[:, Y], points[:, Z]])
    x, y = points[:, X], points[:, Y]
    shape = np.full(len(points), FAR)
    # Each part is evaluated only where it can matter, then blended in with its own fillet.
    for part, near, fillet in (
        (_torso, (x < 0.30) & (y > 0.76) & (y < 1.75), 0.01),
        (head, (x < 0.14) & (y > 1.50), 0.010),
        (_arm, (x > 0.06) & (x < 0.80) & (y > 1.28) & (y < 1.60), 0.026),
        (_hand, (x > 0.66) & (y > 1.30) & (y < 1.60), 0.010),
        (_leg, (x < 0.26) & (y < 1.12), 0.028),
        (_foot, (x < 0.22) & (y < 0.20), 0.026),
    ):
        if near.any():
            shape[near] = union(fillet, shape[near], part(points[near]))
    return intersection(0.008, shape, -y)
