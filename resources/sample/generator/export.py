"""Lays the character out as glTF. Bone number n is both node n and joint n of the skin."""

from typing import Optional, Sequence

import numpy as np

from clips import FRAMES_PER_SECOND, Clip
from glb import INDICES, VERTICES, Glb, Json
from skeleton import BONE_INDEX, BONES, rest_offset
from vectors import Array, Surface, dot, quaternions
from weights import INFLUENCES

MATERIALS = {  # linear RGB, roughness
    "Shell": ((0.76, 0.70, 0.61), 0.45),
    "Underlayer": ((0.085, 0.100, 0.128), 0.70),
    "Accent": ((0.92, 0.27, 0.04), 0.30),
    "Gunmetal": ((0.19, 0.215, 0.255), 0.40),
}


def _add_mesh(glb: Glb, name: str, surface: Surface, weights: Optional[Array] = None) -> int:
    primitives = []
    for material_index, material in enumerate(MATERIALS):
        used, indices = np.unique(surface.faces[surface.materials == material], return_inverse=True)
        if len(used) == 0:
            continue
        attributes = {"POSITION": glb.accessor(surface.points[used], target=VERTICES, bounds=True),
                      "NORMAL": glb.accessor(surface.normals[used], target=VERTICES)}
        if weights is not None:
            joints = np.argsort(-weights[used], axis=1, kind="stable")[:, :INFLUENCES]
            strongest = np.take_along_axis(weights[used], joints, axis=1)
            attributes["JOINTS_0"] = glb.accessor(np.where(strongest > 0.0, joints, 0), "u1", VERTICES)
            attributes["WEIGHTS_0"] = glb.accessor(strongest, target=VERTICES)
        primitives.append({"attributes": attributes, "indices": glb.accessor(indices.ravel(), "<u2", INDICES),
                           "material": material_index})
    return glb.add("meshes", {"name": name, "primitives": primitives})


def _add_skeleton(glb: Glb) -> int:
    inverse_binds = []
    for name, bone in BONES.items():
        node: Json = {"name": name, "translation": rest_offset(name).round(7).tolist()}
        if not np.allclose(bone.rotation, np.eye(3)):
            node["rotation"] = quaternions(bone.rotation).tolist()
        children = [BONE_INDEX[child] for child in BONES if BONES[child].parent == name]
        glb.add("nodes", {**node, "children": children} if children else node)
        inverse = np.eye(4)
        inverse[:3, :3], inverse[:3, 3] = bone.rotation.T, -bone.rotation.T @ bone.position
        inverse_binds.append(inverse.T)
    return glb.add("skins", {"name": "Mannequin", "skeleton": BONE_INDEX["root"], "joints": list(BONE_INDEX.values()),
                             "inverseBindMatrices": glb.accessor(np.array(inverse_binds))})


def _rotation_keys(matrices: Sequence[Array]) -> Array:
    """Quaternions with no change of sign between neighbours."""
    keys = quaternions(np.array(matrices))
    keys[1:] *= np.cumprod(np.where(dot(keys[1:], keys[:-1]) < 0.0, -1.0, 1.0))[:, None]
    return keys


def _add_clip(glb: Glb, clip: Clip) -> None:
    poses = clip.poses
    times = np.arange(len(poses)) / FRAMES_PER_SECOND
    every_frame, ends_only = glb.accessor(times, bounds=True), glb.accessor(times[[0, -1]], bounds=True)
    tracks = [("pelvis", "translation", np.array([pose.pelvis_position for pose in poses]))]
    tracks += [(name, "rotation", _rotation_keys([pose.rotations[name] for pose in poses]))
               for name in BONES if name not in ("root", "rifle")]
    samplers: list[Json] = []
    channels: list[Json] = []
    for name, path, keys in tracks:
        still = np.allclose(keys, keys[0], atol=1e-7)
        channels.append({"sampler": len(samplers), "target": {"node": BONE_INDEX[name], "path": path}})
        samplers.append({"input": ends_only if still else every_frame, "interpolation": "LINEAR",
                         "output": glb.accessor(keys[[0, -1]] if still else keys)})
    glb.add("animations", {"name": clip.name, "samplers": samplers, "channels": channels})


def export(skin: Surface, weights: Array, rifle: Surface, clips: Sequence[Clip]) -> bytes:
    glb = Glb()
    for name, (colour, roughness) in MATERIALS.items():
        glb.add("materials", {"name": name, "pbrMetallicRoughness": {
            "baseColorFactor": [*colour, 1.0], "metallicFactor": 0.0, "roughnessFactor": roughness}})
    skeleton = _add_skeleton(glb)
    body = glb.add("nodes", {"name": "Mannequin", "mesh": _add_mesh(glb, "Mannequin", skin, weights), "skin": skeleton})
    prop = glb.add("nodes", {"name": "Rifle", "mesh": _add_mesh(glb, "Rifle", rifle)})
    glb.document["nodes"][BONE_INDEX["rifle"]]["children"] = [prop]
    glb.add("scenes", {"name": "Sample", "nodes": [BONE_INDEX["root"], body]})
    for clip in clips:
        _add_clip(glb, clip)
    return glb.to_bytes()
