"""A mock of Unreal's editor for the exported script, and a reader of its T3D. They share no code with the product."""
import re
import runpy
import sys
from types import SimpleNamespace
from unittest import mock

import numpy
from scipy.spatial.transform import Rotation

from read_back import box, hull, sphere

# How each importer takes a bone's own axes to Unreal's. For the whole scene, both swap Y and Z.
SWAP = numpy.array([[1, 0, 0], [0, 0, 1], [0, 1, 0]])
BONE_AXES = {"gltf": SWAP, "fbx": numpy.diag([1, -1, 1])}
TOKEN = r'"(?:[^"\\\n]|\\.)*"|[(),=]|[^"(),=]+'


class SkeletalMesh:
    """The bones of a model as imported, from their frames in its file, in metres. `scale` is each bone's own."""

    def __init__(self, frames, importer="gltf", yaw_deg=0, size=1, scale=1):
        self.from_file = numpy.diag([0.0, 0, 0, 1])
        turn = Rotation.from_euler("z", yaw_deg, degrees=True).as_matrix() @ SWAP
        self.from_file[:3, :3] = 100 * size * turn
        self.bones = {}
        for name, frame in frames.items():
            self.bones[name] = self.from_file @ frame
            self.bones[name][:3, :3] = scale * turn @ frame[:3, :3] @ BONE_AXES[importer].T
        self.skeleton = self

    def get_name(self):
        return "SK_Hero"

    def transform(self, name):
        def fields(values):
            return SimpleNamespace(**dict(zip("xyzw", map(float, values))))

        axes = self.bones[name][:3, :3]
        scales = numpy.linalg.norm(axes, axis=0)
        return SimpleNamespace(translation=fields(self.bones[name][:3, 3]), scale3d=fields(scales),
                               rotation=fields(Rotation.from_matrix(axes / scales).as_quat()))


class SkeletonModifier:
    def set_skeletal_mesh(self, mesh):
        self.mesh = mesh

    def get_all_bone_names(self):
        return list(self.mesh.bones)

    def get_bone_transform(self, name, is_global):
        assert is_global
        return self.mesh.transform(name)


def run_script(file, selected, version):
    """The text that it wrote, and its warnings."""
    logged, warnings = [], []
    unreal = SimpleNamespace(
        SkeletalMesh=SkeletalMesh, log=logged.append, log_warning=warnings.append,
        EditorUtilityLibrary=SimpleNamespace(get_selected_assets=lambda: selected),
        SystemLibrary=SimpleNamespace(get_engine_version=lambda: version + ".1-0+++UE5+Release-" + version),
        Paths=SimpleNamespace(project_saved_dir=lambda: str(file.parent)))
    if version == "5.3":
        unreal.AnimPoseSpaces = SimpleNamespace(WORLD="world")
        unreal.AnimPoseExtensions = SimpleNamespace(
            get_reference_pose=lambda skeleton: skeleton, get_bone_names=lambda pose: list(pose.bones),
            get_ref_bone_pose=lambda pose, name, space: {"world": pose.transform(name)}[space])
    else:
        unreal.SkeletonModifier = SkeletonModifier
    with mock.patch.dict(sys.modules, unreal=unreal):
        runpy.run_path(str(file), run_name="__main__")
    written = file.with_name("SK_Hero_ragdoll.txt")
    assert str(written) in logged[-1]
    return written.read_text(encoding="utf-8"), warnings


def take_value(tokens):
    token = tokens.pop(0)
    if token.startswith('"'):
        return re.sub(r"\\(.)", lambda found: {"n": "\n", "r": "\r"}.get(found[1], found[1]), token[1:-1])
    if token != "(":
        return float(token) if re.fullmatch(r"-?[\d.]+", token) else {"True": True, "False": False}.get(token, token)
    fields, items = {}, []
    while token != ")":
        if tokens[1] == "=":
            key, _ = tokens.pop(0), tokens.pop(0)
            fields[key] = take_value(tokens)
        else:
            items.append(take_value(tokens))
        token = tokens.pop(0)
    return fields or items


def read_t3d(text):
    """By class, the properties of each object. Every line must be understood."""
    objects, fields = {"SkeletalBodySetup": [], "PhysicsConstraintTemplate": [], "PhysicsAssetCollisionPair": []}, None
    for line in text.split("\n")[:-1]:
        if fields is None:
            fields = {}
            objects[re.fullmatch(r'Begin Object Class=/Script/\w+\.(\w+) Name="\w+"', line)[1]].append(fields)
        elif line == "End Object":
            fields = None
        else:
            key, _, *tokens = re.findall(TOKEN, line.strip())
            fields[key] = take_value(tokens)
            assert not tokens, line
    assert fields is None
    return objects


def xyz(fields):
    return numpy.array([fields[axis] for axis in "XYZ"])


def shapes_of(geometry):
    """Pairs of a shape as a profile has it, and its frame in the bone's."""
    def frame(fields):
        turn = fields.get("Rotation", {"Pitch": 0, "Yaw": 0, "Roll": 0})
        result = numpy.eye(4)
        result[:3, :3] = Rotation.from_euler("ZYX", [turn["Yaw"], -turn["Pitch"], -turn["Roll"]], True).as_matrix()
        result[:3, 3] = xyz(fields["Center"]) if "Center" in fields else 0
        return result

    def convex(fields):
        points = numpy.array([xyz(point) for point in fields["VertexData"]])
        assert set(fields["IndexData"]) == set(range(len(points)))
        numpy.testing.assert_equal([xyz(fields["ElemBox"][end]) for end in ("Min", "Max")],
                                   [points.min(axis=0), points.max(axis=0)])
        return hull(points)

    readers = {"SphereElems": lambda fields: sphere(fields["Radius"]), "BoxElems": lambda fields: box(xyz(fields)),
               "SphylElems": lambda fields: {"type": "capsule", "a": [0, 0, -fields["Length"] / 2],
                                             "b": [0, 0, fields["Length"] / 2], "radius": fields["Radius"]},
               "ConvexElems": convex}
    return [(readers[kind](fields), frame(fields)) for kind, elements in geometry.items() for fields in elements]
