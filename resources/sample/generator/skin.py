"""Builds the skinned body: meshes the sculpt, raises the plates on a bevel and mirrors the result."""

import numpy as np

import anatomy
import plates
from fields import gradient
from meshing import cut, half_edges, polygonise
from remesh import Remesher
from vectors import MIRROR, X, Y, Array, Surface, dot, smoothstep, unit
from weights import OPPOSITE_BONE, skin_weights

RECESS = 0.0026  # metres from the plates down to the underlayer
BEVEL = 0.0012  # metres that a plate's rim slopes outwards


def _raise_plates(mesh: Remesher) -> tuple[Surface, Array]:
    """The half body with a rim round each plate, and for each of its points the point of `mesh` it comes from."""
    points, normals, count = mesh.points, mesh.normals, len(mesh.points)
    start, end, twin = half_edges(mesh.faces)
    on_rim = mesh.plated.repeat(3) & (twin >= 0) & ~mesh.plated[twin // 3]
    start, end = start[on_rim], end[on_rim]
    rim = np.union1d(start, end)
    outward = np.zeros_like(points)
    outward[rim] = gradient(plates.any_plate, points[rim])
    outward[points[:, X] == 0.0, X] = 0.0
    outward = unit(outward - normals * dot(outward, normals)[:, None])
    # The soles are not recessed, so they stay on the floor.
    depth = RECESS * smoothstep(0.002, 0.010, points[:, Y])
    sunk = points - normals * depth[:, None] + outward * BEVEL
    sunk[:, X] = np.where(points[:, X] == 0.0, 0.0, np.maximum(sunk[:, X], 2e-4))

    # Three copies of the points: plate, foot of the rim, underlayer.
    faces = np.concatenate([
        np.where(mesh.plated[:, None], mesh.faces, mesh.faces + 2 * count),
        np.stack([end, start, start + count], 1),
        np.stack([end, start + count, end + count], 1),
    ])
    source, faces = np.unique(faces, return_inverse=True)
    faces = faces.reshape(-1, 3)
    is_accent = (plates.accent(points) < plates.SEAM / 2)[source % count][faces].all(axis=1)
    materials = np.where(source[faces[:, 0]] >= 2 * count, "Underlayer", np.where(is_accent, "Accent", "Shell"))
    all_points = np.concatenate([points, sunk, sunk])
    all_normals = np.concatenate([unit(normals + 0.06 * outward), unit(0.45 * normals + outward), normals])
    return Surface(all_points[source], all_normals[source], faces, materials), source % count


def _mirror(half: Surface, weights: Array) -> tuple[Surface, Array]:
    off_plane = half.points[:, X] > 0.0
    twin = np.where(off_plane, len(off_plane) + np.cumsum(off_plane) - 1, np.arange(len(off_plane)))
    whole = Surface(
        np.concatenate([half.points, half.points[off_plane] * MIRROR]),
        np.concatenate([half.normals, half.normals[off_plane] * MIRROR]),
        np.concatenate([half.faces, twin[half.faces[:, ::-1]]]),
        np.tile(half.materials, 2),
    )
    return whole, np.concatenate([weights, weights[off_plane][:, OPPOSITE_BONE]])


def build_skin() -> tuple[Surface, Array]:
    """The whole body, and its weights with one column per bone."""
    mesh = Remesher(anatomy.body, plates.any_plate, *cut(*polygonise(anatomy.body), plates.any_plate))
    mesh.run()
    half, source = _raise_plates(mesh)
    return _mirror(half, skin_weights(mesh.points)[source])
