"""Turns a field into a dense mesh of the left half, with edges that follow the plates' outlines."""

import numpy as np
from skimage.measure import marching_cubes

from fields import Field
from vectors import Array

CELL = 0.0035  # metres; finer than the gaps between fingers and between plates
BLOCK = 4  # cells along one side of a block of the coarse pass
LOW = np.array([0.0, -0.0121, -0.16])
HIGH = np.array([0.94, 1.82, 0.22])


def polygonise(field: Field) -> tuple[Array, Array]:
    """Points and faces of the surface, open along x = 0. Only blocks near the surface are sampled finely."""
    blocks = np.ceil((HIGH - LOW) / (CELL * BLOCK)).astype(int)
    centres = LOW + (np.indices(tuple(blocks)).reshape(3, -1).T * BLOCK + (BLOCK - 1) / 2) * CELL
    volume = field(centres).reshape(blocks).astype(np.float32)
    for axis in range(3):
        volume = volume.repeat(BLOCK, axis)
    near = np.abs(volume) < 1.3 * CELL * BLOCK
    samples = LOW + np.argwhere(near) * CELL
    values = np.concatenate([field(chunk) for chunk in np.array_split(samples, 24)])
    # A sample right on the surface would give triangles with no area.
    volume[near] = np.where(np.abs(values) < 2e-5, 2e-5, values)
    points, faces, _, _ = marching_cubes(volume, 0.0)
    return LOW + points.astype(float) * CELL, faces.astype(np.int64)


def cut(points: Array, faces: Array, field: Field) -> tuple[Array, Array, Array]:
    """Splits the faces that the field's zero line crosses. Returns points, faces, and which faces are inside."""
    values = field(points)
    inside = values[faces] < 0.0
    crossed = inside.any(axis=1) & ~inside.all(axis=1)
    lone_inside = inside[crossed].sum(axis=1) == 1
    lone_corner = np.argmax(inside[crossed] == lone_inside[:, None], axis=1)
    lone, second, third = np.take_along_axis(faces[crossed], (lone_corner[:, None] + np.arange(3)) % 3, axis=1).T

    ends = np.sort(np.concatenate([np.stack([lone, second], 1), np.stack([lone, third], 1)]), axis=1)
    edges, edge_index = np.unique(ends, axis=0, return_inverse=True)
    start, end = edges.T
    share = np.clip(values[start] / (values[start] - values[end]), 0.01, 0.99)[:, None]
    on_second, on_third = edge_index.reshape(2, -1) + len(points)
    pieces = [(lone, on_second, on_third), (on_second, second, third), (on_second, third, on_third)]
    return (
        np.concatenate([points, points[start] + share * (points[end] - points[start])]),
        np.concatenate([faces[~crossed], *(np.stack(piece, 1) for piece in pieces)]),
        np.concatenate([inside[~crossed, 0], lone_inside, ~lone_inside, ~lone_inside]),
    )


def half_edges(faces: Array) -> tuple[Array, Array, Array]:
    """Start, end and twin of each half-edge; number 3f + k leaves corner k of face f. An open edge has twin -1."""
    start, end = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    key = np.minimum(start, end) * (faces.max() + 1) + np.maximum(start, end)
    order = np.argsort(key, kind="stable")
    pairs = np.flatnonzero(key[order[1:]] == key[order[:-1]])
    twin = np.full(len(key), -1)
    twin[order[pairs]], twin[order[pairs + 1]] = order[pairs + 1], order[pairs]
    return start, end, twin
