#!/usr/bin/env python3
"""Writes hound.mesh and hound.skeleton, a four-legged creature of tubes with the clip "walk", in centimetres.

usage: make_hound.py FOLDER      (needs OgreXMLConverter, from ogre-1.12-tools)
"""
import math
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

Point = tuple[float, float, float]
SIDES = 10


class Bone(NamedTuple):
    name: str
    parent: str
    head: Point
    tail: Point
    radius: float
    phase: float | None = None  # Of its swing in the walk, in strides.


def make_bones() -> list[Bone]:
    bones = [Bone("hips", "", (0, 62, -38), (0, 62, -10), 13), Bone("back", "hips", (0, 62, -10), (0, 62, 10), 13),
             Bone("chest", "back", (0, 62, 10), (0, 64, 38), 16), Bone("neck", "chest", (0, 66, 36), (0, 82, 52), 8),
             Bone("head", "neck", (0, 82, 52), (0, 78, 80), 9), Bone("tail1", "hips", (0, 66, -38), (0, 66, -58), 3),
             Bone("tail2", "tail1", (0, 66, -58), (0, 60, -78), 2.5)]
    for side, x, step in (("l", 11, 0.0), ("r", -11, 0.5)):
        for leg, parent, z, knee, phase in (("hind", "hips", -30, 6, step), ("fore", "chest", 28, -6, step + 0.5)):
            upper, lower, paw = (f"{leg}_{part}_{side}" for part in ("upper", "lower", "paw"))
            bones += [Bone(upper, parent, (x, 58, z), (x, 32, z + knee), 6, phase),
                      Bone(lower, upper, (x, 32, z + knee), (x, 6, z), 4, phase + 0.25),
                      Bone(paw, lower, (x, 6, z), (x, 3, z + 11), 3)]
    return bones


def vector(tag: str, point: Point) -> str:
    return '<{} x="{:.3f}" y="{:.3f}" z="{:.3f}"/>'.format(tag, *point)


def turn(tag: str, angle: float) -> str:
    return f'<{tag} angle="{angle:.4f}">{vector("axis", (1, 0, 0))}</{tag}>'


def skeleton_xml(bones: list[Bone]) -> str:
    heads = {"": (0, 0, 0)} | {bone.name: bone.head for bone in bones}
    entries, links, tracks = "", "", ""
    for index, bone in enumerate(bones):
        x, y, z = (own - above for own, above in zip(bone.head, heads[bone.parent]))
        entries += f'<bone id="{index}" name="{bone.name}">{vector("position", (x, y, z))}{turn("rotation", 0)}</bone>'
        links += f'<boneparent bone="{bone.name}" parent="{bone.parent}"/>' if bone.parent else ""
        if bone.phase is not None:
            keys = "".join(f'<keyframe time="{key / 15}">{vector("translate", (0, 0, 0))}'
                           f'{turn("rotate", 0.3 * math.sin(math.tau * (key / 12 + bone.phase)))}</keyframe>'
                           for key in range(13))
            tracks += f'<track bone="{bone.name}"><keyframes>{keys}</keyframes></track>'
    return (f"<skeleton><bones>{entries}</bones><bonehierarchy>{links}</bonehierarchy><animations>"
            f'<animation name="walk" length="0.8"><tracks>{tracks}</tracks></animation></animations></skeleton>')


def tube(bone: Bone) -> list[Point]:
    """Rings around a bone that lies in a plane of constant x. The first and last ring close the ends."""
    (x, y, z), length = bone.head, math.dist(bone.head, bone.tail)
    dy, dz = (bone.tail[1] - y) / length, (bone.tail[2] - z) / length
    points = []
    for along, radius in ((-0.4 * bone.radius, 0), (0, bone.radius), (length, bone.radius),
                          (length + 0.4 * bone.radius, 0)):
        for side in range(SIDES):
            across, up = radius * math.cos(math.tau * side / SIDES), radius * math.sin(math.tau * side / SIDES)
            points.append((x + across, y + dy * along + dz * up, z + dz * along - dy * up))
    return points


def mesh_xml(bones: list[Bone]) -> str:
    points = [(point, index) for index, bone in enumerate(bones) for point in tube(bone)]
    faces = []
    for vertex in range(len(points)):
        if vertex // SIDES % 4 != 3:
            beside = vertex - vertex % SIDES + (vertex + 1) % SIDES
            faces += [(vertex, beside, beside + SIDES), (vertex, beside + SIDES, vertex + SIDES)]
    triangles = "".join('<face v1="{}" v2="{}" v3="{}"/>'.format(*face) for face in faces)
    vertices = "".join(f'<vertex>{vector("position", point)}</vertex>' for point, _ in points)
    weights = "".join(f'<vertexboneassignment vertexindex="{vertex}" boneindex="{bone}" weight="1"/>'
                      for vertex, (_, bone) in enumerate(points))
    return ('<mesh><submeshes><submesh material="hound" usesharedvertices="false">'
            f'<faces count="{len(faces)}">{triangles}</faces><geometry vertexcount="{len(points)}">'
            f'<vertexbuffer positions="true">{vertices}</vertexbuffer></geometry>'
            f'<boneassignments>{weights}</boneassignments></submesh></submeshes>'
            '<skeletonlink name="hound.skeleton"/></mesh>')


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (("hound.skeleton", skeleton_xml(make_bones())), ("hound.mesh", mesh_xml(make_bones()))):
        (folder / f"{name}.xml").write_text(text, encoding="utf-8")
        subprocess.run(["OgreXMLConverter", "-q", f"{name}.xml", name], cwd=folder, check=True)


if __name__ == "__main__":
    main()
