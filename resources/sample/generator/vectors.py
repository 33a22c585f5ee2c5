"""Array types and the small pieces of geometry that every module shares."""

from dataclasses import dataclass
from typing import Any, Sequence, Union

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

Array = NDArray[Any]
Vector = Union[Sequence[float], Array]
Scalar = Union[float, Array]

X, Y, Z = 0, 1, 2
MIRROR: Array = np.array([-1.0, 1.0, 1.0])


@dataclass(frozen=True)
class Surface:
    """Triangles with one material name each."""

    points: Array
    normals: Array
    faces: Array
    materials: Array


def length(vectors: Array) -> Array:
    return np.asarray(np.sqrt(dot(vectors, vectors)))


def dot(first: Array, second: Array) -> Array:
    return np.asarray(np.einsum("...i,...i->...", first, second))


def unit(vectors: Vector) -> Array:
    array = np.asarray(vectors, dtype=float)
    return np.asarray(array / np.maximum(length(array), 1e-20)[..., None])


def smoothstep(start: Scalar, end: Scalar, value: Scalar) -> Array:
    """Eases from 0 at `start` to 1 at `end`; `end` may be the smaller."""
    t = np.clip((value - start) / (end - start), 0.0, 1.0)
    return np.asarray(t * t * (3.0 - 2.0 * t))


def turn(x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Array:
    """The matrix that rotates about Z, then X, then Y, in degrees."""
    return np.asarray(Rotation.from_euler("zxy", [z, x, y], degrees=True).as_matrix())


def turn_about(axis: Vector, degrees: float) -> Array:
    return np.asarray(Rotation.from_rotvec(unit(axis) * np.radians(degrees)).as_matrix())


def rotation_vector(matrix: Array) -> Array:
    """The rotation's axis, as long as its angle in degrees."""
    return np.asarray(np.degrees(Rotation.from_matrix(matrix).as_rotvec()))


def quaternions(matrices: Array) -> Array:
    return np.asarray(Rotation.from_matrix(matrices).as_quat())


def face_normals(corners: Array) -> Array:
    """Normals of triangles given as (count, 3, 3), as long as twice their area."""
    return np.asarray(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
