"""Profiles for the tests of exports, and their geometry. It shares no code with the product."""
import json
import struct

import numpy
from scipy.spatial.transform import Rotation

from support import SAMPLE, body_of, editing, load

ODD = '<a & "b" \\ 骨>'
DIRECTIONS = Rotation.random(60, random_state=1).apply([1, 0, 0])


def matrix(position=(0, 0, 0), rotation=(0, 0, 0, 1)):
    result = numpy.eye(4)
    result[:3, :3], result[:3, 3] = Rotation.from_quat(rotation).as_matrix(), position
    return result


def turn_of(frame):
    return Rotation.from_matrix(frame[:3, :3])


def degrees_of(turn):
    return numpy.degrees(turn.magnitude())


def rounded_hull(shape):
    """Any shape is the hull of some points, grown by a radius."""
    if shape["type"] == "box":
        corners = [[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)] * numpy.array(shape["half_extents"])
        return Rotation.from_quat(shape["rotation"]).apply(corners) + shape["center"], 0
    if shape["type"] == "hull":
        return numpy.array(shape["points"]), 0
    return numpy.array([shape[key] for key in ("a", "b", "center") if key in shape]), shape["radius"]


def reach(shape, frame, directions=DIRECTIONS):
    """How far the shape, placed by the frame, reaches along each direction."""
    points, radius = rounded_hull(shape)
    return ((points @ frame[:3, :3].T + frame[:3, 3]) @ numpy.transpose(directions)).max(axis=0) + radius


class Ragdoll:
    def __init__(self, file):
        self.file = file
        profile = load(file)
        self.bodies, self.joints = profile["bodies"], profile["joints"]
        self.index = {body["name"]: i for i, body in enumerate(self.bodies)}
        self.parents = {self.index[joint["child"]]: self.index[joint["parent"]] for joint in self.joints}
        self.binds = [matrix(**body["bind"]) for body in self.bodies]
        self.apart = {frozenset(self.index[name] for name in pair) for pair in profile["no_collide"]}
        self.size = max(self.reach(self.binds, [axis]) + self.reach(self.binds, [-axis]) for axis in numpy.eye(3))[0]

    def reach(self, pose, directions):
        return numpy.max([reach(shape, frame, directions) for body, frame in zip(self.bodies, pose)
                          for shape in body["shapes"]], axis=0)

    def joint_frames(self, joint, pose):
        return [pose[self.index[joint[end]]] @ matrix(**joint[end + "_frame"]) for end in ("parent", "child")]

    def joint_turn(self, joint, pose):
        parent, child = self.joint_frames(joint, pose)
        return turn_of(parent).inv() * turn_of(child)

    def limb(self, top):
        bodies = [top]
        for body in range(top + 1, len(self.bodies)):
            bodies += [body] if self.parents.get(body) in bodies else []
        return bodies


def write_awkward_model(file):
    """The sample with odd names, and with one name on both hands."""
    data = SAMPLE.read_bytes()
    length, = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20:20 + length])
    for joint in document["skins"][0]["joints"]:
        node = document["nodes"][joint]
        node["name"] = ODD + ("hand" if node["name"] in ("hand_l", "hand_r") else node["name"])
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    rest = data[20 + length:]
    file.write_bytes(data[:8] + struct.pack("<II", 20 + len(text) + len(rest), len(text)) + b"JSON" + text + rest)


def make_awkward(file):
    """Gives a fitted humanoid's profile every kind of shape, joint and setting, and odd names."""
    profile = load(file)
    bodies = {body["role"]: body for body in profile["bodies"]}
    joints = {joint["child"]: joint for joint in profile["joints"]}

    bodies["head"]["shapes"] = [
        {"type": "sphere", "center": [0, 0.1, 0.02], "radius": 0.09},
        {"type": "capsule", "a": [0, 0.06, 0.1], "b": [0, 0.06, 0.1], "radius": 0.04},
        {"type": "box", "center": [0.03, 0.18, 0], "rotation": [0.5, 0.1, 0.5, 0.7], "half_extents": [0.1, 0.02, 0.05]}]
    for role in ("foot_l", "pelvis"):
        points, radius = rounded_hull(bodies[role]["shapes"][0])
        cloud = numpy.concatenate([point + max(radius, 0.01) * DIRECTIONS[:20] for point in points])
        bodies[role]["shapes"] = [{"type": "hull", "points": cloud.round(4).tolist()}]
    bodies["chest"].update(center_of_mass=[0.02, 0.1, -0.03], inertia=[0.2, 0.15, 0.25], restitution=0.1, friction=1.2)
    bodies["head"]["gravity_scale"] = 0.9

    for key in ("swing_deg", "twist_deg"):
        del joints["hand_r"][key]
    joints["hand_r"]["type"] = "fixed"
    joints["thigh_l"].update(swing_deg=[60, 30], twist_deg=[-10, 50])
    joints["thigh_r"].update(swing_deg=[35, 35], twist_deg=[-45, 5])
    joints["foot_l"]["swing_deg"] = [30, 0]
    joints["upper_arm_l"]["swing_deg"] = [95, 100]
    joints["shin_l"].update(angle_deg=[-20, 100], break_force=1e6)
    pivot = matrix(**bodies["shin_l"]["bind"]) @ [0.02, 0.03, -0.01, 1]
    for end in ("parent", "child"):
        bind = matrix(**bodies[joints["shin_l"][end]]["bind"])
        joints["shin_l"][end + "_frame"]["position"] = numpy.linalg.solve(bind, pivot)[:3].tolist()
    profile["joints"].remove(joints["hand_l"])
    profile["no_collide"] = [pair for pair in profile["no_collide"] if set(pair) != {"shin_r", "foot_r"}]
    profile["no_collide"].append(["head", "foot_r"])

    for item in profile["bodies"] + profile["joints"]:
        item.update({key: ODD + item[key] for key in ("name", "parent", "child") if key in item})
    profile["no_collide"] = [[ODD + name for name in pair] for pair in profile["no_collide"]]
    for key in ("auto", "chains", "followers"):
        profile.pop(key, None)
    file.write_text(json.dumps(profile))


def add_extras(file):
    """Gives the sample's profile a zone, a shape for each use, a strap at the feet and a ball at the knees."""
    with editing(file) as profile:
        head = body_of(profile, "head")
        head.update(zone="skull", damage=5, shapes=[
            {"type": "sphere", "center": [0, 0.1, 0], "radius": 0.6, "use": "queries"},
            {"type": "sphere", "center": [0, 0.1, 0], "radius": 0.1, "use": "physics"}])
        knees = [matrix(**body_of(profile, name)["bind"]) for name in ("shin_l", "shin_r")]
        points = [numpy.linalg.solve(knee, sum(knees)[:, 3] / 2)[:3].tolist() for knee in knees]
        profile["extra_joints"] = [
            {"name": "hobble", "type": "strap", "first": "foot_l", "second": "foot_r", "length": 0.3,
             "first_point": [0.01, 0, 0], "second_point": [0.02, 0, 0]},
            {"name": "knot", "type": "ball", "first": "shin_l", "second": "shin_r",
             "first_point": points[0], "second_point": points[1]}]


def awkward_ragdoll(test):
    model = test.folder / "awkward.glb"
    write_awkward_model(model)
    file = test.fit(model, name="awkward")
    make_awkward(file)
    return Ragdoll(file)
