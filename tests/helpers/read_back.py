"""Reads exports by their formats' own rules and sharing no code with the product.

Each reader returns a dict of
  bodies: each with its `mass`, its `frame` in model space, the `center` of mass in that frame, and `shapes`: pairs of
          a shape as a profile has it and its frame in the body's;
  joints: by the child's index, each with its `parent`, its two `frames` in their bodies', and right-handed `ranges`
          about X, Y and Z;
  apart:  the pairs of bodies that do not collide.
"""
import json
import re

import numpy

from glb import Glb
from ragdolls import matrix
from support import load

PHYSICS = "KHR_physics_rigid_bodies"
MIRROR = numpy.diag([-1, 1, 1, 1])


def sphere(radius):
    return {"type": "sphere", "center": [0, 0, 0], "radius": radius}


def capsule(radius, between_caps):
    assert between_caps > 0
    return {"type": "capsule", "a": [0, between_caps / 2, 0], "b": [0, -between_caps / 2, 0], "radius": radius}


def box(size):
    return {"type": "box", "center": [0, 0, 0], "rotation": [0, 0, 0, 1], "half_extents": numpy.divide(size, 2)}


def hull(points):
    return {"type": "hull", "points": numpy.reshape(points, (-1, 3))}


def gltf_shape(glb, geometry):
    if "mesh" in geometry:
        assert geometry["convexHull"] is True
        return hull(glb.floats(glb.document["meshes"][geometry["mesh"]]["primitives"][0]["attributes"]["POSITION"]))
    shape = glb.document["extensions"]["KHR_implicit_shapes"]["shapes"][geometry["shape"]]
    sizes = shape[shape["type"]]
    if shape["type"] == "capsule":
        assert sizes["radiusTop"] == sizes["radiusBottom"]
        return capsule(sizes["radiusTop"], sizes["height"])
    return sphere(sizes["radius"]) if shape["type"] == "sphere" else box(sizes["size"])


def gltf_ranges(limits):
    assert {"linearAxes": [0, 1, 2], "min": 0, "max": 0} in limits
    ranges = {}
    for limit in limits:
        for axis in limit.get("angularAxes", ()):
            is_cone = len(limit["angularAxes"]) == 2
            ranges[axis] = numpy.degrees([-limit["max"] if is_cone else limit["min"], limit["max"]])
    return [ranges[axis] for axis in range(3)]


def read_gltf(file, names):
    """A body is known by the collision system of its shapes, which has its name."""
    glb = Glb(file)
    lists = glb.document["extensions"][PHYSICS]

    def with_physics(key):
        return {i: node["extensions"][PHYSICS][key] for i, node in enumerate(glb.nodes)
                if key in node.get("extensions", {}).get(PHYSICS, {})}

    def local(node):
        return matrix(glb.nodes[node].get("translation", (0, 0, 0)), glb.nodes[node].get("rotation", (0, 0, 0, 1)))

    def world(node):
        return numpy.eye(4) if node is None else world(glb.parents.get(node)) @ local(node)

    bodies, index, apart = [{"shapes": []} for _ in names], {}, set()
    for node, collider in with_physics("collider").items():
        systems = lists["collisionFilters"][collider["collisionFilter"]]
        body = index[glb.parents[node]] = names.index(*systems["collisionSystems"])
        bodies[body]["shapes"].append((gltf_shape(glb, collider["geometry"]), local(node)))
        apart |= {frozenset((body, names.index(other))) for other in systems.get("notCollideWithSystems", ())}
    for node, motion in with_physics("motion").items():
        assert node in glb.document["skins"][0]["joints"]
        bodies[index[node]].update(mass=motion["mass"], center=motion["centerOfMass"], frame=world(node),
                                   bone=glb.nodes[node]["name"], inertia=motion["inertiaDiagonal"])
    joints = {}
    for node, joint in with_physics("joint").items():
        parent, child = (index[glb.parents[end]] for end in (node, joint["connectedNode"]))
        joints[child] = {"parent": parent, "frames": [local(node), local(joint["connectedNode"])],
                         "ranges": gltf_ranges(lists["physicsJoints"][joint["joint"]]["limits"])}
        apart |= set() if joint["enableCollision"] else {frozenset((parent, child))}
    return {"bodies": bodies, "joints": joints, "apart": apart}


def read_unity(file, _names):
    """Back from Unity's space, in which X is mirrored."""
    def xyz(value):
        return numpy.array([value[axis] for axis in "xyz"])

    def frame(value):
        return MIRROR @ matrix(xyz(value["position"]), [value["rotation"][axis] for axis in "xyzw"]) @ MIRROR

    def shape(value):
        if value["type"] == "hull":
            points = numpy.array([xyz(point) for point in value["points"]])
            assert sum(numpy.linalg.det(points[numpy.reshape(value["triangles"], (-1, 3))])) > 0
            return hull(points * [-1, 1, 1])
        if value["type"] == "capsule":
            return capsule(value["radius"], value["height"] - 2 * value["radius"])
        return sphere(value["radius"]) if value["type"] == "sphere" else box(xyz(value["size"]))

    data = load(file)
    bodies = [{"mass": body["mass"], "frame": frame(body["zero"]), "center": frame(body["massFrame"])[:3, 3],
               "bone": body["bone"], "inertia": xyz(body["inertia"]), "name": body["name"],
               "shapes": [(shape(each), frame(each["frame"])) for each in body["shapes"]]} for body in data["bodies"]]
    joints = {}
    for joint in data["joints"]:
        parent, child = (bodies[joint[end]]["frame"] for end in ("parent", "child"))
        joints[joint["child"]] = {
            "parent": joint["parent"], "ranges": [(-limit, limit) for limit in xyz(joint["limits"])],
            "frames": [numpy.linalg.solve(parent, child @ frame(joint["frame"])), frame(joint["frame"])]}
    return {"bodies": bodies, "joints": joints, "apart": {frozenset(pair.values()) for pair in data["noCollide"]}}


def tscn_sections(text):
    """Each header's attributes and the properties under it, as one dict. A constructor gives its arguments."""
    string = r'"(?:[^"\\]|\\.)*"'
    sections = []
    token = rf'(^\[\w+)|([\w/]+) ?= ?({string}|\w+\((?:{string}|[^)"])*\)|[^\s\]]+)'
    for opening, key, value in re.findall(token, text, re.M | re.S):
        if opening:
            sections.append({"section": opening[1:]})
        elif not value.startswith("Array["):
            sections[-1][key] = json.loads(re.sub(r"^\w+\((.*)\)$", r"[\1]", value), strict=False)
    return sections


def read_godot4(file, _names):
    sections = tscn_sections(file.read_text(encoding="utf-8"))
    resources = {each["id"]: each for each in sections if each["section"] == "sub_resource"}
    root, skeleton, simulator, *nodes = (each for each in sections if each["section"] == "node")
    assert [each["type"] for each in (root, skeleton, simulator)] == ["Node3D", "Skeleton3D", "PhysicalBoneSimulator3D"]

    def frame(values):
        return numpy.vstack([numpy.column_stack([numpy.reshape(values[:9], (3, 3)), values[9:]]), [0, 0, 0, 1]])

    def shape(value):
        return {"SphereShape3D": lambda: sphere(value["radius"]), "BoxShape3D": lambda: box(value["size"]),
                "CapsuleShape3D": lambda: capsule(value["radius"], value["height"] - 2 * value["radius"]),
                "ConvexPolygonShape3D": lambda: hull(value["points"])}[value["type"]]()

    bodies, body_from_nodes, joints, poses = [], [], {}, {-1: numpy.eye(4)}
    for i, node in enumerate(each for each in nodes if each["type"] == "PhysicalBone3D"):
        assert node["parent"] == "Skeleton3D/Simulator" and node["bone_name"] == skeleton[f"bones/{i}/name"]
        parent = skeleton[f"bones/{i}/parent"]
        poses[i] = poses[parent] @ matrix(skeleton[f"bones/{i}/position"], skeleton[f"bones/{i}/rotation"])
        numpy.testing.assert_allclose(frame(node["transform"]), poses[i] @ frame(node["body_offset"]), atol=1e-4)
        pivot = matrix(root["pivots"][3 * i:3 * i + 3])
        body_from_node = pivot @ frame(node["body_offset"])
        bodies.append({"mass": node["mass"], "frame": poses[i] @ numpy.linalg.inv(pivot),
                       "center": body_from_node[:3, 3], "bone": root["model_bones"][i], "inertia": node["inertia"],
                       "shapes": [(shape(resources[each["shape"][0]]), body_from_node @ frame(each["transform"]))
                                  for each in nodes if each["parent"] == f"{node['parent']}/{node['name']}"]})
        body_from_nodes.append(body_from_node)
        if parent >= 0:
            child = body_from_node @ frame(node["joint_offset"])
            above = body_from_nodes[parent] @ matrix(rotation=node["parent_frame"])
            above[:, 3] = numpy.linalg.solve(bodies[parent]["frame"], poses[i][:, 3])
            joints[i] = {"parent": parent, "frames": [above, child],
                         "ranges": [(-limit, limit) for limit in (node["twist_deg"], *node["swing_deg"])]}
    pairs = numpy.reshape(root["no_collide"], (-1, 2))
    return {"bodies": bodies, "joints": joints, "apart": set(map(frozenset, pairs))}


READERS = {"gltf": read_gltf, "unity": read_unity, "godot4": read_godot4}
