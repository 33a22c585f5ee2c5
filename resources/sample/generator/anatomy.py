"""The sculpt: the left half of the body as one signed distance field. Lofts set the outline, ellipsoids add muscle."""

import numpy as np

from fields import capsule, ellipsoid, half_space, intersection, loft, soft_abs, union
from skeleton import ELBOW, FINGERS, SHOULDER, THUMB, WRIST
from vectors import X, Y, Z, Array, smoothstep

FAR = 1.0

TORSO_SECTIONS = [  # y, right, left, back, front
    (0.845, -0.030, 0.030, -0.040, 0.040),
    (0.885, -0.085, 0.085, -0.072, 0.068),
    (0.940, -0.138, 0.138, -0.092, 0.085),
    (1.000, -0.150, 0.150, -0.092, 0.092),
    (1.060, -0.140, 0.140, -0.078, 0.096),
    (1.130, -0.127, 0.127, -0.069, 0.098),
    (1.200, -0.135, 0.135, -0.081, 0.107),
    (1.280, -0.150, 0.150, -0.102, 0.116),
    (1.360, -0.156, 0.156, -0.116, 0.108),
    (1.430, -0.154, 0.154, -0.115, 0.080),
    (1.480, -0.130, 0.130, -0.100, 0.043),
    (1.520, -0.065, 0.065, -0.078, 0.008),
]
FACE_SECTIONS = [  # y, right, left, back, front
    (1.540, -0.036, 0.036, -0.010, 0.094),
    (1.585, -0.054, 0.054, -0.035, 0.103),
    (1.630, -0.066, 0.066, -0.055, 0.107),
    (1.675, -0.073, 0.073, -0.070, 0.108),
    (1.720, -0.071, 0.071, -0.070, 0.102),
    (1.770, -0.040, 0.040, -0.050, 0.060),
]
ARM_SECTIONS = [  # x, then below, above, behind and before the shoulder joint
    (0.150, -0.050, 0.040, -0.050, 0.050),
    (0.240, -0.052, 0.046, -0.053, 0.047),
    (0.330, -0.046, 0.044, -0.056, 0.042),
    (0.410, -0.039, 0.039, -0.051, 0.032),
    (0.470, -0.037, 0.037, -0.049, 0.025),
    (0.535, -0.040, 0.041, -0.054, 0.036),
    (0.610, -0.031, 0.032, -0.043, 0.033),
    (0.690, -0.021, 0.022, -0.029, 0.029),
    (0.750, -0.018, 0.018, -0.025, 0.029),
]
PALM_SECTIONS = [  # the same, from the wrist
    (-0.015, -0.017, 0.017, -0.024, 0.024),
    (0.020, -0.020, 0.018, -0.033, 0.033),
    (0.055, -0.016, 0.017, -0.042, 0.040),
    (0.085, -0.012, 0.014, -0.042, 0.042),
    (0.104, -0.008, 0.011, -0.030, 0.040),
]
LEG_SECTIONS = [  # y, inner, outer, back, front
    (0.050, 0.068, 0.123, -0.058, 0.014),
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
    (-0.082, 0.073, 0.117, -0.008, 0.058),
    (-0.050, 0.062, 0.128, -0.025, 0.085),
    (0.000, 0.061, 0.132, -0.030, 0.102),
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
    latissimus = ellipsoid(paired, (0.112, 1.315, -0.040), (0.052, 0.135, 0.060), (0, 0, -17))
    shoulder_blade = ellipsoid(paired, (0.078, 1.385, -0.080), (0.068, 0.090, 0.042), (0, -12, 0))
    erector = ellipsoid(paired, (0.030, 1.150, -0.048), (0.032, 0.160, 0.030))
    abdominal = ellipsoid(paired, (0.030, 1.130, 0.072), (0.044, 0.150, 0.031))
    shape = union(0.030, shape, latissimus, shoulder_blade, erector, abdominal)
    pectoral = ellipsoid(paired, (0.074, 1.372, 0.074), (0.098, 0.082, 0.046), (-17, 16, 12))
    pectoral = intersection(0.030, pectoral, half_space(paired, (0.07, 1.305, 0.11), (0.16, -1.0, 0.35)))
    gluteal = ellipsoid(paired, (0.068, 0.935, -0.054), (0.076, 0.092, 0.072))
    shape = union(0.024, shape, pectoral, gluteal)
    trapezius = capsule(paired, (0.020, 1.528, -0.046), (0.165, 1.466, -0.028), 0.033, 0.027)
    collarbone = capsule(paired, (0.030, 1.468, 0.040), (0.165, 1.478, -0.004), 0.010, 0.012)
    neck = capsule(points, (0.0, 1.480, -0.028), (0.0, 1.650, -0.004), 0.057, 0.048)
    return union(0.034, shape, trapezius, collarbone, neck)


def head(points: Array) -> Array:
    cranium = ellipsoid(points, (0.0, 1.712, -0.002), (0.076, 0.088, 0.098), (8, 0, 0))
    # The face narrows to a soft keel, which catches the light as a nose and a chin would.
    keeled = points.copy()
    keeled[:, Z] += 0.22 * soft_abs(points[:, X], 0.012) * smoothstep(0.0, 0.07, points[:, Z])
    face = loft(keeled, Y, FACE_SECTIONS, 2.3)
    jawline = half_space(points, (0.0, 1.562, 0.085), (0.0, -1.0, -0.40))
    return union(0.016, cranium, intersection(0.018, face, jawline))


def _arm(points: Array) -> Array:
    local = points - (0.0, SHOULDER[Y], SHOULDER[Z])
    shape = loft(local, X, ARM_SECTIONS)
    deltoid = ellipsoid(local, (0.222, 0.010, 0.0), (0.092, 0.056, 0.063), (0, 0, -4))
    biceps = ellipsoid(local, (0.358, -0.004, 0.014), (0.082, 0.035, 0.035))
    triceps = ellipsoid(local, (0.330, -0.006, -0.026), (0.092, 0.038, 0.036))
    elbow = ellipsoid(points, ELBOW + (0.0, 0.0, -0.018), (0.028, 0.024, 0.024))
    return union(0.016, shape, deltoid, biceps, triceps, elbow)


def digit(points: Array, joints: Array) -> Array:
    radii = (0.0170, 0.0128, 0.0110, 0.0092) if joints is THUMB else (0.0102, 0.0096, 0.0087, 0.0077)
    return np.asarray(np.min([capsule(points, joints[i], joints[i + 1], radii[i], radii[i + 1]) for i in range(3)], 0))


def _hand(points: Array) -> Array:
    palm = loft(points - WRIST, X, PALM_SECTIONS, 2.8, 0.012)
    fingers = np.min([digit(points, joints) for joints in FINGERS.values()], axis=0)
    return union(0.016, union(0.010, palm, fingers), digit(points, THUMB))


def _leg(points: Array) -> Array:
    shape = loft(points, Y, LEG_SECTIONS, 2.1)
    inner_quadriceps = ellipsoid(points, (0.072, 0.620, 0.038), (0.034, 0.075, 0.038), (0, 0, 4))
    outer_quadriceps = ellipsoid(points, (0.136, 0.740, 0.020), (0.043, 0.150, 0.058), (0, 0, -5))
    kneecap = ellipsoid(points, (0.095, 0.515, 0.048), (0.029, 0.036, 0.022))
    inner_calf = ellipsoid(points, (0.074, 0.362, -0.040), (0.034, 0.084, 0.040))
    outer_calf = ellipsoid(points, (0.118, 0.378, -0.038), (0.033, 0.080, 0.038))
    ankle_bones = ellipsoid(points, (0.096, 0.086, -0.022), (0.036, 0.020, 0.019), (0, 0, -10))
    return union(0.018, shape, inner_quadriceps, outer_quadriceps, kneecap, inner_calf, outer_calf, ankle_bones)


def _foot(points: Array) -> Array:
    arch = ellipsoid(points, (0.046, -0.004, 0.030), (0.034, 0.022, 0.056))
    return intersection(0.016, loft(points, Z, FOOT_SECTIONS, 2.4, 0.034), -arch)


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
        (_leg, (x < 0.26) & (y < 1.10), 0.022),
        (_foot, (x < 0.22) & (y < 0.20), 0.026),
    ):
        if near.any():
            shape[near] = union(fillet, shape[near], part(points[near]))
    return intersection(0.008, shape, -y)
