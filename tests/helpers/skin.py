"""The skin of a baked GLB file as a viewer would move it, sharing no code with the product."""
import numpy

from glb import Glb


class Skin(Glb):
    """All skinned meshes as one, in the file's order of triangles."""

    def __init__(self, path):
        super().__init__(path)
        parts = [part for node in self.nodes if "skin" in node
                 for part in self.document["meshes"][node["mesh"]]["primitives"]]
        points = [self.floats(part["attributes"]["POSITION"]) for part in parts]
        firsts = numpy.cumsum([0, *map(len, points)])
        triangles = [self.integers(part["indices"], "<u4").reshape(-1, 3) + first for part, first in zip(parts, firsts)]
        self.points, self.triangles = numpy.concatenate(points), numpy.concatenate(triangles)
        self.is_cap = numpy.repeat([self.document["materials"][part["material"]]["name"] == "cut" for part in parts],
                                   list(map(len, triangles)))
        self.weights = numpy.concatenate([self.floats(part["attributes"]["WEIGHTS_0"]) for part in parts])
        self.bones = numpy.concatenate([self.integers(part["attributes"]["JOINTS_0"], "<u2") for part in parts])
        self.names = [self.nodes[joint]["name"] for joint in self.document["skins"][0]["joints"]]

    def integers(self, index, kind):
        accessor = self.document["accessors"][index]
        view = self.document["bufferViews"][accessor["bufferView"]]
        start = view.get("byteOffset", 0)
        values = numpy.frombuffer(self.buffer[start:start + view["byteLength"]], kind)
        return values.reshape(accessor["count"], -1).astype(int)

    def corners(self, clip, times):
        """By time, triangle and corner."""
        frames = self.frames(clip, times)
        binds = self.floats(self.document["skins"][0]["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
        points = numpy.column_stack([self.points, numpy.ones(len(self.points))])
        moves = numpy.stack([frames[name] for name in self.names], axis=1) @ binds
        return numpy.array([numpy.einsum("vk,vkij,vj->vi", self.weights, move[self.bones, :3], points)[self.triangles]
                            for move in moves])

    def weight_below(self, top):
        """By triangle and corner: the weight of a bone with all that hangs from it."""
        below = numpy.array([name == top or top in self.ancestors(name) for name in self.names])
        return (self.weights * below[self.bones]).sum(axis=1)[self.triangles]


def edge_lengths(corners):
    return numpy.linalg.norm(corners - numpy.roll(corners, 1, axis=-2), axis=-1)
