"""The script of the export for Unreal, in a mock of its editor. RAGSMITH_RIGS=all takes every real rig."""
import os
import re

import numpy
from scipy.spatial.transform import Rotation

from limits import Cone
from ragdolls import DIRECTIONS, Ragdoll, add_extras, awkward_ragdoll, matrix, reach, rounded_hull
from rigs import Rig
from support import SAMPLE, CommandTest, body_of, editing, load, needs_real_rigs, real_rigs
from unreal_editor import SkeletalMesh, read_t3d, run_script, shapes_of, xyz


def as_fbx_renames(name):
    return re.sub(r"[.,/%]", "_", name.rpartition(":")[2].replace(" ", "-"))


def half_range(limits, name):
    return {"ACM_Limited": limits[name + "LimitDegrees"], "ACM_Locked": 0}[limits[name + "Motion"]]


class Unreal(CommandTest):
    def prepare(self, ragdoll, rename=str, **settings):
        """Exports the script, and imports the model. Namesakes get a number, from the last."""
        self.ragdoll, self.script = ragdoll, self.folder / "hero.unreal.py"
        self.losses = self.succeed("export", ragdoll.file, "--to", "unreal", "-o", self.script)["losses"]
        bones = [rename(body["bone"]) for body in ragdoll.bodies]
        self.bones = [bone + "_1" * (bone in bones[i + 1:]) for i, bone in enumerate(bones)]
        model_from_file = numpy.reshape(load(ragdoll.file)["source"]["model_from_file"], (4, 4)).T
        frames = [numpy.linalg.solve(model_from_file, bind) for bind in ragdoll.binds]
        for frame in frames:
            frame[:3, :3] /= numpy.linalg.norm(frame[:3, 0])
        self.mesh = SkeletalMesh(dict(zip(self.bones, frames)), **settings)
        self.from_unreal = model_from_file @ numpy.linalg.inv(self.mesh.from_file)

    def paste(self, version="5.6"):
        text, self.warnings = run_script(self.script, [self.mesh], version)
        return read_t3d(text)

    def in_model(self, bone):
        return self.from_unreal @ self.mesh.bones[bone]

    def check_body(self, body, bind, found):
        bone, instance = self.in_model(found["BoneName"]), found["DefaultInstance"]
        self.assertAlmostEqual(instance["MassInKgOverride"] / body["mass"], 1, places=3)
        unmatched = [reach(shape, bind) for shape in body["shapes"]]
        for shape, frame in shapes_of(found["AggGeom"]):
            points, radius = rounded_hull(shape)
            placed = (points @ (bone @ frame)[:3, :3].T + (bone @ frame)[:3, 3]) @ DIRECTIONS.T
            misses = abs(placed.max(axis=0) + radius * numpy.linalg.norm(bone[:3, 0]) - unmatched).max(axis=1)
            self.assertLess(min(misses), 1e-4 * self.ragdoll.size, body["name"])
            del unmatched[numpy.argmin(misses)]
        self.assertFalse(unmatched)
        self.assertEqual(xyz(instance["COMNudge"]).any(), "center_of_mass" in body)

    def check_joint(self, joint, found):
        """Each end of each of Unreal's ranges is where the profile's joint stops."""
        self.assertEqual([found["ConstraintBone2"], found["ConstraintBone1"]],
                         [self.bones[self.ragdoll.index[joint[end]]] for end in ("parent", "child")])
        turns = []
        for number, own in zip("21", self.ragdoll.joint_frames(joint, self.ragdoll.binds)):
            bone = self.in_model(found["ConstraintBone" + number])
            numpy.testing.assert_allclose(bone @ [*xyz(found["Pos" + number]), 1], own[:, 3],
                                          atol=1e-4 * self.ragdoll.size)
            x, y = (bone[:3, :3] @ xyz(found[axis + number]) / numpy.linalg.norm(bone[:3, 0])
                    for axis in ("PriAxis", "SecAxis"))
            turns.append(Rotation.from_matrix(own[:3, :3].T @ numpy.transpose([x, y, numpy.cross(x, y)])))
        profile = found["ProfileInstance"]
        cone, twist = profile["ConeLimit"], profile["TwistLimit"]
        self.assertFalse(cone["bSoftConstraint"] or twist["bSoftConstraint"])
        halves = numpy.radians([half_range(twist, "Twist"), half_range(cone, "Swing2"), half_range(cone, "Swing1")])
        for way in numpy.vstack([numpy.eye(3), -numpy.eye(3)]):
            end = turns[0] * Rotation.from_rotvec(way * halves) * turns[1].inv()
            self.assertLess(numpy.degrees((Cone(joint).stop(way).inv() * end).magnitude()), 0.05, (joint["name"], way))
        self.assertEqual(profile.get("LinearBreakThreshold", 0), 100 * joint.get("break_force", 0))

    def check(self, version="5.6"):
        ragdoll, objects = self.ragdoll, self.paste(version)
        self.assertEqual(self.warnings, [])
        self.assertEqual([found["BoneName"] for found in objects["SkeletalBodySetup"]], self.bones)
        for body, bind, found in zip(ragdoll.bodies, ragdoll.binds, objects["SkeletalBodySetup"]):
            self.check_body(body, bind, found)
        constraints = [each["DefaultInstance"] for each in objects["PhysicsConstraintTemplate"]]
        self.assertGreaterEqual(len(constraints), len(ragdoll.joints))
        for joint, found in zip(ragdoll.joints, constraints):
            self.check_joint(joint, found)
            self.assertEqual(found["ProfileInstance"].get("bUseLinearJointSolver"), None if version < "5.5" else False)
        for idle in constraints[len(ragdoll.joints):]:
            self.assertEqual(set(idle["ProfileInstance"]["LinearLimit"].values()), {"LCM_Free"})
        pairs = [(each["ConstraintBone1"], each["ConstraintBone2"]) for each in constraints
                 if each["ProfileInstance"]["bDisableCollision"]]
        listed = [(each["BoneNameA"], each["BoneNameB"]) for each in objects["PhysicsAssetCollisionPair"]]
        self.assertEqual(bool(listed), version >= "5.6" and bool(ragdoll.apart))
        self.assertEqual({frozenset(map(self.bones.index, pair)) for pair in pairs + listed}, ragdoll.apart)

    def test_both_importers_with_their_options(self):
        ragdoll = awkward_ragdoll(self)
        for version, settings in [("5.6", {"importer": "gltf"}),
                                  ("5.5", {"importer": "fbx", "rename": as_fbx_renames, "scale": 100}),
                                  ("5.3", {"importer": "fbx", "yaw_deg": -90, "size": 1.5, "scale": 0.01})]:
            with self.subTest(version):
                self.prepare(ragdoll, **settings)
                self.check(version)
        self.assertIn("The script is untested in Unreal.", self.losses)

    def test_a_model_that_the_fit_turned_and_scaled(self):
        self.prepare(Ragdoll(self.fit(SAMPLE, "--height", 3, "--forward", "+x")), importer="fbx")
        self.check()

    def test_one_body_or_two_cannot_show_a_turn_so_none_is_assumed(self):
        file = self.fit(SAMPLE, "--height", 3)
        for count in 2, 1:
            with editing(file) as profile:
                profile.update(bodies=profile["bodies"][:count], joints=profile["joints"][:count - 1], no_collide=[],
                               chains=[], followers=[])
            self.prepare(Ragdoll(file))
            self.check()

    def test_the_centre_of_mass_is_nudged_from_that_of_the_shapes(self):
        file = self.fit()
        with editing(file) as profile:
            profile["bodies"][0].update(shapes=[{"type": "sphere", "center": [0, 0.1, 0], "radius": 0.1}],
                                        center_of_mass=[0.01, 0.12, 0.03])
        self.prepare(Ragdoll(file), importer="fbx")
        nudge = xyz(self.paste()["SkeletalBodySetup"][0]["DefaultInstance"]["COMNudge"])
        numpy.testing.assert_allclose(nudge, [1, -2, 3], atol=1e-3)

    def test_zones_uses_and_extra_joints(self):
        file = self.fit()
        add_extras(file)
        self.prepare(Ragdoll(file), importer="fbx", scale=100)
        objects = self.paste()
        spheres = objects["SkeletalBodySetup"][self.ragdoll.index["head"]]["AggGeom"]["SphereElems"]
        self.assertEqual([[each.get(key) for key in ("Name", "CollisionEnabled", "bContributeToMass")]
                          for each in spheres], [["skull", "PhysicsOnly", None], ["skull", "QueryOnly", False]])
        for joint, each in zip(load(file)["extra_joints"], objects["PhysicsConstraintTemplate"][-2:]):
            found = each["DefaultInstance"]
            for end, number in ("first", "2"), ("second", "1"):
                numpy.testing.assert_allclose(
                    self.in_model(found["ConstraintBone" + number]) @ [*xyz(found["Pos" + number]), 1],
                    self.ragdoll.binds[self.ragdoll.index[joint[end]]] @ [*joint[end + "_point"], 1], atol=1e-3)
            linear = found["ProfileInstance"]["LinearLimit"]
            self.assertEqual(linear["YMotion"], "LCM_Limited" if "length" in joint else "LCM_Locked")
            self.assertAlmostEqual(linear["Limit"], 100 * joint.get("length", 0), delta=0.01)

    def test_a_grip_turns_the_joint_and_leaves_the_shapes_on_their_bone(self):
        file = self.fit()
        with editing(file) as profile:
            body_of(profile, "hand_l")["grip"] = {"position": [0, 0.1, 0], "rotation": [0.6, 0, 0, 0.8]}
        self.prepare(Ragdoll(file))
        objects, hand = self.paste(), self.ragdoll.index["hand_l"]
        self.assertEqual(self.warnings, [])
        self.check_body(self.ragdoll.bodies[hand], self.ragdoll.binds[hand], objects["SkeletalBodySetup"][hand])
        wrist = next(each["DefaultInstance"] for each in objects["PhysicsConstraintTemplate"]
                     if each["DefaultInstance"]["JointName"] == "hand_l")
        numpy.testing.assert_allclose(self.in_model("forearm_l") @ [*xyz(wrist["Pos2"]), 1],
                                      self.ragdoll.binds[hand] @ [0, 0.1, 0, 1], atol=1e-3)

    def test_names_stay_text(self):
        names = {"head": 'mixamorig:Head top.1', "foot_l": '"""\'\'\'\nraise SystemExit # \U0001F480 {} \\',
                 "foot_r": '")\r\nEnd Object\nBegin Object'}
        ragdoll = Ragdoll(self.fit(Rig().rename(**names).save(self.folder / "odd.glb")))
        self.assertLess(set(names.values()), {body["bone"] for body in ragdoll.bodies})
        for rename in str, as_fbx_renames:
            self.prepare(ragdoll, rename)
            self.check()

    def test_it_warns_of_bones_that_are_missing_moved_or_unevenly_scaled(self):
        self.prepare(Ragdoll(self.fit()))
        del self.mesh.bones["hand_l"]
        self.mesh.bones["head"] = matrix([0, 0, 5]) @ self.mesh.bones["head"]
        self.mesh.bones["foot_r"][:3, 0] *= 2
        objects = self.paste()
        self.assertRegex("\n".join(self.warnings),
                         r'^.*"head" is 4\.\d cm.*\n.*"hand_l".*left out.*\n.*"foot_r".*scaled.*$')
        self.assertNotIn("hand_l", str(objects))
        self.assertEqual(len(objects["SkeletalBodySetup"]), len(self.bones) - 1)

    def test_it_needs_one_mesh_with_the_bones(self):
        self.prepare(Ragdoll(self.fit()))
        for selected, words in [([], "Select one"), (["a texture"], "Select one"), ([self.mesh] * 2, "Select one"),
                                ([SkeletalMesh({"other": numpy.eye(4)})], "none of the ragdoll's bones")]:
            with self.assertRaisesRegex(RuntimeError, words):
                run_script(self.script, selected, "5.6")

    @needs_real_rigs
    def test_real_rigs(self):
        names = os.environ.get("RAGSMITH_RIGS", "cesium-man fox snake")
        for name in real_rigs() if names == "all" else names.split():
            with self.subTest(name):
                self.prepare(Ragdoll(self.fit(real_rigs()[name]["path"])), as_fbx_renames, importer="fbx", scale=100)
                self.check()
