"""Reduces the dense mesh to game size while keeping the plates' outlines and the mirror plane.

Edge length is measured over position and normal together, so curved places keep more triangles.
"""

import numpy as np
from scipy.sparse import csr_matrix

from fields import Field, gradient, project
from meshing import half_edges
from skeleton import ELBOW, HIP, KNEE, SHOULDER, WRIST
from vectors import X, Array, dot, face_normals, length, smoothstep, unit

SHORTEST_EDGE = 0.0160  # metres, on a flat place far from any joint
NORMAL_WEIGHT = 0.030  # metres of edge length that one radian between normals counts for
OUTLINE_WEIGHT = 0.036  # the same for one radian of bend in a plate's outline
DETAILED_PLACES = [  # centre, radius, extra density
    (SHOULDER, 0.15, 0.3),
    (ELBOW, 0.10, 0.3),
    (WRIST + (0.14, 0.0, 0.01), 0.12, 1.0),
    (HIP, 0.16, 0.2),
    (np.array([0.0, 1.41, 0.11]), 0.08, 0.6),
    (KNEE, 0.12, 0.3),
    (np.array([0.0, 1.68, 0.02]), 0.19, 0.35),
]


def _density(points: Array) -> Array:
    """Joints need more triangles to bend smoothly, and the head is what people look at."""
    boosts = [boost * smoothstep(radius, 0.6 * radius, length(points - centre))
              for centre, radius, boost in DETAILED_PLACES]
    return np.asarray(1.0 + np.max(boosts, axis=0))


class Remesher:
    def __init__(self, field: Field, outline: Field, points: Array, faces: Array, plated: Array) -> None:
        self.field, self.outline = field, outline
        self.points, self.faces, self.plated = points, faces, plated
        self.normals = np.zeros_like(points)
        for corner in faces.T:
            np.add.at(self.normals, corner, face_normals(points[faces]))
        self.normals = unit(self.normals)
        self.random = np.random.RandomState(0)

    def run(self) -> None:
        for share in (0.3, 0.4, 0.5, 0.5, 0.6, 0.6, 0.7, 0.7, 0.7):
            self._collapse(share * SHORTEST_EDGE)
        for share in (0.8, 0.9, 1.0, 1.0, 1.0, 1.0):
            self._flip()
            self._relax()
            self._collapse(share * SHORTEST_EDGE)
            self._collapse(share * SHORTEST_EDGE)
            self._flip()
        for _ in range(3):
            self._relax()
            self._flip()

    def _span(self, start: Array, end: Array) -> Array:
        return np.asarray(np.hypot(length(self.points[start] - self.points[end]),
                                   NORMAL_WEIGHT * length(self.normals[start] - self.normals[end])))

    def _edges(self) -> tuple[Array, Array, Array]:
        """Every edge in both directions, and whether it lies on an outline or on the mirror plane."""
        start, end, twin = half_edges(self.faces)
        is_open = twin < 0
        kept = is_open | (self.plated.repeat(3) != self.plated[twin // 3])
        return np.append(start, end[is_open]), np.append(end, start[is_open]), np.append(kept, kept[is_open])

    def _collapse(self, limit: float) -> None:
        """Merges points into their nearest neighbour, as many as can be merged independently."""
        count = len(self.points)
        start, end, kept = self._edges()
        kept_edges = np.bincount(start[kept], minlength=count)
        bend = np.zeros((count, 3))
        np.add.at(bend, start[kept], unit(self.points[end[kept]] - self.points[start[kept]]))
        cost = self._span(start, end) * _density(self.points)[start]
        cost += OUTLINE_WEIGHT * length(bend)[start] * np.minimum(cost / (0.22 * SHORTEST_EDGE), 1.0) ** 2
        allowed = np.flatnonzero((cost < limit) & ((kept_edges[start] == 0) | (kept & (kept_edges[start] == 2))))
        # The jitter lets a point whose best merge is refused try another in the next pass.
        allowed = allowed[np.argsort(cost[allowed] * self.random.uniform(1.0, 1.4, len(allowed)), kind="stable")]
        chosen = allowed[np.sort(np.unique(start[allowed], return_index=True)[1])]
        target = np.arange(count)
        target[start[chosen]] = end[chosen]
        chosen = chosen[~self._would_fold(target)[start[chosen]]]

        graph = csr_matrix((np.ones(len(start), bool), (start, end)), shape=(count, count))
        neighbours, first = graph.indices.tolist(), graph.indptr.tolist()
        on_mirror = (self.points[:, X] == 0.0).tolist()
        target = np.arange(count)
        locked: set[int] = set()
        for source, sink in zip(start[chosen].tolist(), end[chosen].tolist()):
            if source in locked or sink in locked:
                continue
            ring = set(neighbours[first[source]:first[source + 1]])
            if len(ring.intersection(neighbours[first[sink]:first[sink + 1]])) == (1 if on_mirror[source] else 2):
                target[source] = sink
                locked |= ring
        faces = target[self.faces]
        alive = (faces != np.roll(faces, 1, axis=1)).all(axis=1)
        used = target == np.arange(count)
        self.points, self.normals = self.points[used], self.normals[used]
        self.faces, self.plated = (np.cumsum(used) - 1)[faces[alive]], self.plated[alive]

    def _facing(self, faces: Array) -> Array:
        """The cosine between each face and the sculpt under it."""
        return dot(unit(face_normals(self.points[faces])), unit(self.normals[faces].sum(axis=1)))

    def _would_fold(self, target: Array) -> Array:
        folds = np.zeros(len(self.points), bool)
        least = np.minimum(self._facing(self.faces), 0.6)
        for corner in range(3):
            moved = self.faces.copy()
            moved[:, corner] = target[moved[:, corner]]
            changed = (moved != np.roll(moved, 1, axis=1)).all(axis=1) & (moved[:, corner] != self.faces[:, corner])
            folds[self.faces[changed, corner][self._facing(moved[changed]) < least[changed]]] = True
        return folds

    def _flip(self) -> None:
        """Turns the diagonals that fail Delaunay's test."""
        start, end, twin = half_edges(self.faces)
        apex = np.roll(self.faces, 1, axis=1).ravel()
        base, left, right = self._span(start, end), self._span(start, apex), self._span(end, apex)
        angle = np.arccos(np.clip((left ** 2 + right ** 2 - base ** 2) / (2.0 * left * right), -1.0, 1.0))
        edges = np.flatnonzero((twin > np.arange(len(twin))) & (angle + angle[twin] > np.pi + 0.01)
                               & (self.plated.repeat(3) == self.plated[twin // 3]))
        near = np.stack([apex[edges], start[edges], apex[twin[edges]]], 1)
        far = np.stack([apex[twin[edges]], end[edges], apex[edges]], 1)
        sound = np.minimum(self._facing(near), self._facing(far)) > 0.6
        existing = set(zip(start.tolist(), end.tolist()))
        changed: set[int] = set()
        for edge, near_face, far_face in zip(edges[sound].tolist(), near[sound].tolist(), far[sound].tolist()):
            pair = [edge // 3, int(twin[edge]) // 3]
            diagonals = {(near_face[0], far_face[0]), (far_face[0], near_face[0])}
            if changed.isdisjoint(pair) and existing.isdisjoint(diagonals):
                self.faces[pair] = near_face, far_face
                changed.update(pair)
                existing |= diagonals

    def _relax(self) -> None:
        """Evens out the spacing: free points over the surface, outline points along their outline."""
        count = len(self.points)
        start, end, kept = self._edges()
        kept_edges = np.bincount(start[kept], minlength=count)
        offset = self.points[end] - self.points[start]
        pull = self._span(start, end) ** 2 / np.maximum(length(offset), 1e-9) * (kept | (kept_edges[start] == 0))
        shift = np.zeros((count, 3))
        np.add.at(shift, start, offset * pull[:, None])
        shift *= 0.6 / np.bincount(start, pull, count)[:, None]
        shift -= self.normals * dot(shift, self.normals)[:, None]
        on_mirror = self.points[:, X] == 0.0
        on_outline = (kept_edges > 0) & ~on_mirror
        across = gradient(self.outline, self.points[on_outline])
        along = unit(np.cross(across, self.normals[on_outline]))
        shift[on_outline] = 0.5 * along * dot(shift[on_outline], along)[:, None]
        shift[kept_edges > 2] = 0.0
        points = self.points + shift
        points[on_outline] = project(self.outline, points[on_outline])[0]
        self.points, self.normals = project(self.field, points)
        self.points[:, X] = np.where(on_mirror, 0.0, np.maximum(self.points[:, X], 5e-4))
