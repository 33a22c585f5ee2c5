"""Poses many frames at once, and finds how high each bone's part of the mesh is above the floor."""

import numpy as np
from scipy import sparse
from scipy.spatial.transform import Rotation

from skeleton import BONE_INDEX, BONES, rest_offset
from vectors import Y, Array, Surface


def world_transforms(rows: Array) -> Array:
    """Every bone's model-space 3 by 4 matrix, for poses laid out as `keys.in_between` gives them."""
    world = np.zeros((len(BONES), len(rows), 3, 4))
    world[0, :, :, :3] = np.eye(3)
    for index, (name, bone) in enumerate(BONES.items()):
        if bone.parent:
            parent = world[BONE_INDEX[bone.parent]]
            world[index, ..., :3] = parent[..., :3] @ Rotation.from_rotvec(rows[:, index]).as_matrix()
            world[index, ..., 3] = rows[:, -1] if name == "pelvis" else parent @ np.append(rest_offset(name), 1.0)
    return world.swapaxes(0, 1)


class Flesh:
    """The skin and the rifle. A vertex is part of the bone that has most of its weight."""

    def __init__(self, skin: Surface, weights: Array, rifle: Surface) -> None:
        points = np.concatenate([skin.points, rifle.points])
        weights = np.concatenate([weights, np.eye(len(BONES))[[BONE_INDEX["rifle"]] * len(rifle.points)]])
        local = np.ones((len(points), len(BONES), 4))
        local[..., :3] = points[:, None] - np.array([bone.position for bone in BONES.values()])
        local[len(skin.points):, BONE_INDEX["rifle"], :3] = rifle.points
        # A vertex's height is its row of this, times the Y rows of the bones' matrices.
        self._skinning = sparse.csr_matrix((local * weights[..., None]).reshape(len(points), -1))
        owner = weights.argmax(axis=1)
        self._parts = {name: np.flatnonzero(owner == index) for name, index in BONE_INDEX.items() if index in owner}
        self.part_names = list(self._parts)

    def lowest(self, world: Array) -> Array:
        """The height of each part's lowest vertex, from transforms given as (frame, variant, bone, 3, 4).

        A frame's variants differ so little that its first picks the vertices for all.
        """
        rows = world[..., Y, :].reshape(*world.shape[:2], -1)
        heights = self._skinning @ rows[:, 0].T
        picked = np.array([part[heights[part].argmin(axis=0)] for part in self._parts.values()]).T
        return np.array([(self._skinning[vertices] @ frame.T).T for vertices, frame in zip(picked, rows)])
