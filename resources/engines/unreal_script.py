"""A Ragsmith ragdoll for the editor of Unreal 5.3 or later. It is untested in Unreal.

Select the character's Skeletal Mesh in the Content Browser, and run this with Tools > Execute Python Script. It writes
the bodies and constraints as text, and the Output Log says how to paste that into a Physics Asset. It changes no asset.
"""
import math
import os
import re
from typing import Any, Iterable, NamedTuple, Sequence

import unreal

Data = dict[str, Any]
Vector = Sequence[float]

POSITION_ITERATIONS = 16
MOST_MISFIT = 0.01  # Of the skeleton's size.
AXES = [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)]


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b))


def cross(a: Vector, b: Vector) -> Vector:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def moved(a: Vector, b: Vector, factor: float) -> Vector:
    return [x + factor * y for x, y in zip(a, b)]


def xyz(value: Any) -> Vector:
    return value.x, value.y, value.z


class Placement(NamedTuple):
    """What the import did to the whole character."""
    rows: Sequence[Vector]
    scale: float
    shift: Vector

    def turned(self, vector: Vector) -> Vector:
        return [dot(row, vector) for row in self.rows]

    def placed(self, point: Vector) -> Vector:
        return moved(self.shift, self.turned(point), self.scale)


def fit_placement(ours: list[Vector], theirs: list[Vector]) -> Placement:
    """Importers and their options differ by quarter turns, a scale and a shift. Least squares picks them."""
    middles = [[sum(axis) / len(points) for axis in zip(*points)] for points in (ours, theirs)]
    arms = [(moved(a, middles[0], -1), moved(b, middles[1], -1)) for a, b in zip(ours, theirs)]
    spreads = [math.sqrt(sum(dot(arm, arm) for arm in side)) for side in zip(*arms)]
    scale = spreads[1] / spreads[0] if min(spreads) > 1e-3 else 1
    ways = AXES + [(-x, -y, -z) for x, y, z in AXES]
    turns = [Placement((x, y, cross(x, y)), scale, (0, 0, 0)) for x in ways for y in ways if not dot(x, y)]

    def merit(turn: Placement) -> float:
        """Bones in a line fit several turns alike. Then the character stands upright, and turns the least."""
        agreement = sum(dot(turn.turned(a), b) for a, b in arms) / max(spreads[0] * spreads[1], 1e-6)
        return agreement + 1e-4 * turn.turned(RAGDOLL["up"])[2] + 1e-5 * sum(map(dot, turn.rows, AXES))

    best = max(turns, key=merit)
    return best._replace(shift=moved(middles[1], best.placed(middles[0]), -1))


class Bone:
    """Takes the ragdoll's offsets, directions and lengths into a bone's own space."""

    def __init__(self, name: str, transform: Any, placement: Placement) -> None:
        self.name, self.rotation, self.placement = name, transform.rotation, placement
        self.scales = xyz(transform.scale3d)

    def direction(self, unit: Vector) -> Vector:
        turned = self.placement.turned(unit)
        across = cross(turned, xyz(self.rotation))
        return moved(moved(turned, across, 2 * self.rotation.w), cross(across, xyz(self.rotation)), 2)

    def point(self, offset: Vector) -> Vector:
        return [x * self.placement.scale / scale for x, scale in zip(self.direction(offset), self.scales)]

    def length(self, value: float) -> float:
        return value * self.placement.scale / min(abs(scale) for scale in self.scales)

    def rotator(self, frame: Data) -> Data:
        x, y = self.direction(frame["x"]), self.direction(frame["y"])
        yaw = math.atan2(x[1], x[0])
        level = (-math.sin(yaw), math.cos(yaw), 0)
        angles = math.atan2(x[2], math.hypot(x[0], x[1])), yaw, math.atan2(-dot(y, cross(x, level)), dot(y, level))
        return dict(zip(("Pitch", "Yaw", "Roll"), map(math.degrees, angles)))


def reference_pose(mesh: Any) -> Data:
    """Each bone's transform in the mesh's space."""
    if hasattr(unreal, "SkeletonModifier"):
        rig = unreal.SkeletonModifier()
        rig.set_skeletal_mesh(mesh)
        return {str(name): rig.get_bone_transform(name, True) for name in rig.get_all_bone_names()}
    poses = unreal.AnimPoseExtensions  # The Skeleton's pose, which can differ from the mesh's.
    pose = poses.get_reference_pose(mesh.skeleton)
    return {str(name): poses.get_ref_bone_pose(pose, name, unreal.AnimPoseSpaces.WORLD)
            for name in poses.get_bone_names(pose)}


def candidates(body: Data, names: Iterable[str]) -> list[str]:
    """Importers drop a namespace, change punctuation, and number the bones that share a name."""
    def plain(name: str) -> str:
        return re.sub(r"[\W_]", "", name).casefold()

    if body["bone"] in names and not body["namesakes"]:
        return [body["bone"]]
    spellings = "|".join(plain(name) for name in (body["bone"], body["bone"].rpartition(":")[2]))
    pattern = f"(?:{spellings})" + (r"\d*" if body["namesakes"] else "")
    return [name for name in names if re.fullmatch(pattern, plain(name))]


def find_bones(pose: Data) -> dict[int, Bone]:
    """By the index of the body. Where several bones have its name, it takes the nearest."""
    bodies = RAGDOLL["bodies"]
    places = {name: xyz(transform.translation) for name, transform in pose.items()}
    choices = [candidates(body, pose) for body in bodies]
    sure = {i: names[0] for i, names in enumerate(choices) if len(names) == 1}
    if not sure:
        raise RuntimeError("The selected mesh has none of the ragdoll's bones.")
    placement = fit_placement([bodies[i]["position"] for i in sure], [places[name] for name in sure.values()])
    size = max(math.dist(a, b) for a in places.values() for b in places.values())
    bones: dict[int, Bone] = {}
    for i, (body, names) in enumerate(zip(bodies, choices)):
        misfits = [(math.dist(places[name], placement.placed(body["position"])), name) for name in names
                   if all(name != bone.name for bone in bones.values())]
        if not misfits:
            unreal.log_warning(f'No bone is named "{body["bone"]}", so its body is left out. Correct it in the script.')
            continue
        misfit, name = min(misfits)
        bones[i] = Bone(name, pose[name], placement)
        if misfit > MOST_MISFIT * size:
            unreal.log_warning(f'The bone "{name}" is {misfit:.1f} cm from where the profile has it. Check its body.')
        if max(bones[i].scales) > 1.01 * min(bones[i].scales) or min(bones[i].scales) < 0:
            unreal.log_warning(f'The bone "{name}" is mirrored or unevenly scaled. Check its body.')
    return bones


class Word(str):
    """An enumerator, which T3D does not quote."""


USES: dict[str, Data] = {"both": {}, "physics": {"CollisionEnabled": Word("PhysicsOnly")},
                         "queries": {"CollisionEnabled": Word("QueryOnly"), "bContributeToMass": False}}


def t3d(value: Any) -> str:
    if isinstance(value, (bool, int, Word)):
        return str(value)
    if isinstance(value, float):
        return f"{value:.6f}"
    if isinstance(value, str):
        return '"' + value.translate({ord("\\"): r"\\", ord('"'): r"\"", ord("\n"): r"\n", ord("\r"): r"\r"}) + '"'
    if isinstance(value, dict):
        return "(" + ",".join(f"{key}={t3d(item)}" for key, item in value.items()) + ")"
    return "(" + ",".join(map(t3d, value)) + ")"


def vector(values: Iterable[float]) -> Data:
    return dict(zip("XYZ", values))


def element(shape: Data, bone: Bone) -> tuple[str, Data]:
    """The list that the shape goes in, and its fields."""
    if shape["type"] == "hull":
        points = [bone.point(point) for point in shape["points"]]
        bounds = {"Min": vector(map(min, zip(*points))), "Max": vector(map(max, zip(*points))), "IsValid": True}
        return "ConvexElems", {"VertexData": map(vector, points), "IndexData": shape["triangles"], "ElemBox": bounds}
    fields: Data = {"Center": vector(bone.point(shape["frame"]["offset"]))}
    if shape["type"] == "sphere":
        return "SphereElems", {**fields, "Radius": bone.length(shape["radius"])}
    fields["Rotation"] = bone.rotator(shape["frame"])
    if shape["type"] == "box":
        return "BoxElems", {**fields, **vector(map(bone.length, shape["size"]))}
    return "SphylElems", {**fields, "Radius": bone.length(shape["radius"]), "Length": bone.length(shape["length"])}


def body_setup(body: Data, bone: Bone) -> Data:
    geometry: Data = {}
    for shape in body["shapes"]:
        kind, fields = element(shape, bone)
        geometry.setdefault(kind, []).append({**fields, "Name": body["zone"], **USES[shape.get("use", "both")]})
    instance = {"bOverrideMass": True, "MassInKgOverride": body["mass"],
                "COMNudge": vector(bone.point(body["center_offset"])),
                "LinearDamping": body["linear_damping"], "AngularDamping": body["angular_damping"],
                "bEnableGravity": bool(body["gravity"]), "bUseCCD": bool(RAGDOLL["continuous_collision"]),
                "bOverrideIterationCounts": True, "PositionSolverIterationCount": POSITION_ITERATIONS}
    return {"BoneName": bone.name, "AggGeom": geometry, "DefaultInstance": instance,
            "CollisionTraceFlag": Word("CTF_UseSimpleAsComplex")}


def limit(name: str, degrees: float) -> Data:
    return {name + "Motion": Word("ACM_Limited" if degrees else "ACM_Locked"), name + "LimitDegrees": degrees}


def constraint(joint: Data, bones: dict[int, Bone], apart: bool, version: tuple[int, ...]) -> Data:
    fields: Data = {"JointName": bones[joint["child"]].name}
    for number, end in enumerate(("child", "parent"), 1):
        bone, frame = bones[joint[end]], joint[end + "_frame"]
        fields.update({f"ConstraintBone{number}": bone.name, f"Pos{number}": vector(bone.point(frame["offset"])),
                       f"PriAxis{number}": vector(bone.direction(frame["x"])),
                       f"SecAxis{number}": vector(bone.direction(frame["y"]))})
    about_x, about_y, about_z = joint["limits_deg"]
    profile: Data = {"ConeLimit": {**limit("Swing1", about_z), **limit("Swing2", about_y), "bSoftConstraint": False},
                     "TwistLimit": {**limit("Twist", about_x), "bSoftConstraint": False}, "bDisableCollision": apart}
    if version >= (5, 5):
        profile["bUseLinearJointSolver"] = False  # The linear one makes a rectangle of the cone.
    if joint["break_force"]:
        profile.update(bLinearBreakable=True, LinearBreakThreshold=100 * joint["break_force"])  # kg cm/s^2.
    return {"DefaultInstance": {**fields, "ProfileInstance": profile}}


def extra_constraint(joint: Data, bones: dict[int, Bone], apart: bool) -> Data:
    """It keeps two points within a length, and lets its bodies turn."""
    first, second = (bones[body] for body in joint["bodies"])
    motion = Word("LCM_Limited" if joint["length"] else "LCM_Locked")
    linear = {**{axis + "Motion": motion for axis in "XYZ"}, "Limit": joint["length"] * first.placement.scale}
    return {"DefaultInstance": {"JointName": f"{second.name}_to_{first.name}",
                                "ConstraintBone1": second.name, "Pos1": vector(second.point(joint["offsets"][1])),
                                "ConstraintBone2": first.name, "Pos2": vector(first.point(joint["offsets"][0])),
                                "ProfileInstance": {"LinearLimit": linear, "bDisableCollision": apart}}}


def idle_constraint(first: Bone, second: Bone) -> Data:
    """It holds nothing, and only keeps its bodies from colliding."""
    profile = {"LinearLimit": {axis + "Motion": Word("LCM_Free") for axis in "XYZ"}, "bDisableCollision": True}
    return {"DefaultInstance": {"JointName": f"{second.name}_{first.name}", "ConstraintBone1": second.name,
                                "ConstraintBone2": first.name, "ProfileInstance": profile}}


def clipboard_text(bones: dict[int, Bone], version: tuple[int, ...]) -> str:
    pairs = {(min(pair), max(pair)) for pair in RAGDOLL["no_collide"] if set(pair) <= bones.keys()}
    joints = {(joint["parent"], joint["child"]): joint for joint in RAGDOLL["joints"]
              if {joint["parent"], joint["child"]} <= bones.keys()}
    objects = [("Engine.SkeletalBodySetup", body_setup(RAGDOLL["bodies"][i], bone)) for i, bone in bones.items()]
    objects += [("Engine.PhysicsConstraintTemplate", constraint(joint, bones, pair in pairs, version))
                for pair, joint in joints.items()]
    objects += [("Engine.PhysicsConstraintTemplate",
                 extra_constraint(joint, bones, tuple(sorted(joint["bodies"])) in pairs))
                for joint in RAGDOLL.get("extra_joints", ()) if set(joint["bodies"]) <= bones.keys()]
    if version >= (5, 6):
        objects += [("PhysicsAssetEditor.PhysicsAssetCollisionPair",
                     {"BoneNameA": bones[a].name, "BoneNameB": bones[b].name}) for a, b in sorted(pairs)]
    else:
        objects += [("Engine.PhysicsConstraintTemplate", idle_constraint(bones[a], bones[b]))
                    for a, b in sorted(pairs - joints.keys())]
    lines = []
    for number, (kind, fields) in enumerate(objects):
        lines += [f'Begin Object Class=/Script/{kind} Name="Ragsmith_{number}"',
                  *(f" {key}={t3d(value)}" for key, value in fields.items()), "End Object"]
    return "\n".join(lines) + "\n"


def main() -> None:
    selected = unreal.EditorUtilityLibrary.get_selected_assets()
    meshes = [each for each in selected if isinstance(each, unreal.SkeletalMesh)]
    if len(meshes) != 1:
        raise RuntimeError("Select one Skeletal Mesh in the Content Browser, and run the script again.")
    version = tuple(map(int, unreal.SystemLibrary.get_engine_version().split(".")[:2]))
    text = clipboard_text(find_bones(reference_pose(meshes[0])), version)
    path = os.path.abspath(os.path.join(unreal.Paths.project_saved_dir(), meshes[0].get_name() + "_ragdoll.txt"))
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)
    unreal.log("Open the mesh's Physics Asset, and delete its bodies.")
    if version < (5, 6):
        unreal.log("In its Tools tab, clear Disable Collisions by Default.")
    unreal.log(f"Copy all the text of {path}, and choose Paste Bodies/Constraints From Clipboard (Ctrl+Shift+V).")


# Centimetres along the axes of the imported scene. An offset is from its body's bone, and limits are about X, Y and Z.
RAGDOLL: Data = {}

if __name__ == "__main__":
    main()
