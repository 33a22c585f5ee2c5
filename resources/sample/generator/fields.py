"""Signed distance shapes and blends. Distances are in metres and negative inside."""

from typing import Callable, Sequence

import numpy as np
from scipy.interpolate import CubicSpline

from vectors import Array, Scalar, Vector, dot, length, turn, unit

Field = Callable[[Array], Array]


def union(radius: float, first: Array, *others: Array) -> Array:
    """Joins shapes with a fillet of about `radius`."""
    for other in others:
        overlap = np.maximum(1.0 - np.abs(first - other) / radius, 0.0)
        first = np.minimum(first, other) - overlap * overlap * overlap * (radius / 6.0)
    return first


def intersection(radius: float, first: Array, *others: Array) -> Array:
    """Keeps what all shapes share, with edges rounded by about `radius`."""
    return -union(radius, -first, *(-other for other in others))


def soft_abs(value: Array, radius: float) -> Array:
    return np.asarray(np.hypot(value, radius) - radius)


def half_space(points: Array, origin: Vector, outward: Vector) -> Array:
    return dot(points - np.asarray(origin), unit(outward))


def ellipsoid(points: Array, centre: Vector, radii: Vector, degrees: Vector = (0, 0, 0)) -> Array:
    scaled = np.einsum("ni,ij->nj", points - np.asarray(centre), turn(*degrees) / np.asarray(radii))
    level = length(scaled)
    return np.asarray(level * (level - 1.0) / np.maximum(length(scaled / np.asarray(radii)), 1e-9))


def capsule(points: Array, start: Vector, end: Vector, start_radius: float, end_radius: float) -> Array:
    axis = np.asarray(end) - np.asarray(start)
    offset = points - np.asarray(start)
    along = np.clip(dot(offset, axis) / dot(axis, axis), 0.0, 1.0)
    return np.asarray(length(offset - along[:, None] * axis) - start_radius - along * (end_radius - start_radius))


def loft(points: Array, axis: int, sections: Sequence[Sequence[float]], squareness: Scalar = 2.0,
         end_rounding: float = 0.02) -> Array:
    """A tube through superellipses.

    A section is its place on `axis`, then its low and high bound on each of the other two axes, in XYZ order.
    """
    table = np.array(sections)
    along = points[:, axis]
    bounds = CubicSpline(table[:, 0], table[:, 1:], bc_type="natural")(np.clip(along, table[0, 0], table[-1, 0]))
    low, high = bounds[:, 0::2], bounds[:, 1::2]
    offset = np.abs(np.delete(points, axis, axis=1) - (low + high) / 2.0) + 1e-9
    scaled = offset / ((high - low) / 2.0)
    level = (scaled[:, 0] ** squareness + scaled[:, 1] ** squareness) ** (1.0 / squareness)
    return intersection(end_rounding, length(offset) * (1.0 - 1.0 / level), table[0, 0] - along, along - table[-1, 0])


def gradient(field: Field, points: Array, step: float = 0.0015) -> Array:
    return np.stack([(field(points + nudge) - field(points - nudge)) / (2 * step) for nudge in np.eye(3) * step], 1)


def project(field: Field, points: Array) -> tuple[Array, Array]:
    """Moves points that are near the surface onto it, and gives the normals there."""
    slope = gradient(field, points)
    return points - slope * (field(points) / np.maximum(dot(slope, slope), 0.25))[:, None], unit(slope)
