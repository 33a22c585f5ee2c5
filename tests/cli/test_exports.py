"""The export command, and the files that are read back by their formats' rules."""
import json
import os
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

import numpy
from scipy.spatial.transform import Rotation

from glb import Glb
from limits import Cone
from ragdolls import ODD, Ragdoll, add_extras, awkward_ragdoll, matrix, reach, turn_of
from read_back import PHYSICS, READERS
from support import HELPERS, RAGSMITH, SAMPLE, SHARED, CommandTest, body_of, editing, load, real_rigs, run

SUFFIXES = {"bullet": ".bullet", "mjcf": ".xml", "gltf": ".glb", "godot4": ".tscn", "godot3": ".tscn", "unity": ".json",
            "jolt": ".tof", "unreal": ".py"}
NODE_MODULES = RAGSMITH.parents[1] / "validator" / "node_modules"


class ExportTest(CommandTest):
    def export(self, profile, to, name="out"):
        file = self.folder / f"{name} {to}{SUFFIXES[to]}"
        self.result = self.succeed("export", profile, "--to", to, "-o", file)
        self.losses = "\n".join(self.result["losses"])
        return file


class ReadBack(ExportTest):
    def ragdolls(self):
        yield "sample", Ragdoll(self.fit())
        yield "awkward", awkward_ragdoll(self)
        names = os.environ.get("RAGSMITH_RIGS", "robot-expressive cmu-bvh") if SHARED.exists() else ""
        for name in real_rigs() if names == "all" else names.split():
            yield name, Ragdoll(self.fit(real_rigs()[name]["path"]))

    def check_body(self, body, found):
        self.assertAlmostEqual(found["mass"] / body["mass"], 1, places=5)
        self.assertRegex(found["bone"], re.escape(body["bone"]) + r"(_\d)?$")
        self.assertEqual(found.get("name", body["name"]), body["name"])
        self.assertEqual(len(found["shapes"]), len(body["shapes"]))
        for shape, (read, frame) in zip(body["shapes"], found["shapes"]):
            numpy.testing.assert_allclose(reach(read, frame), reach(shape, numpy.eye(4)), atol=2e-4)
        if "center_of_mass" in body:
            numpy.testing.assert_allclose(found["center"], body["center_of_mass"], atol=1e-5)
            numpy.testing.assert_allclose(found.get("inertia", body["inertia"]), body["inertia"], atol=1e-5)

    def check_joint(self, ragdoll, joint, found, widest_minor):
        """The six ends of the exported ranges are those of the profile's, whichever way the frames are turned."""
        self.assertEqual(found["parent"], ragdoll.index[joint["parent"]])
        own = ragdoll.joint_frames(joint, [numpy.eye(4)] * len(ragdoll.bodies))
        numpy.testing.assert_allclose([each[:3, 3] for each in found["frames"]], [each[:3, 3] for each in own],
                                      atol=2e-4)
        cone = Cone(joint)
        minor = int(cone.swings[0] > cone.swings[1])
        cone.swings[minor] = min(cone.swings[minor], widest_minor)
        middle = Rotation.from_rotvec(numpy.radians(numpy.mean(found["ranges"], axis=1)))
        parent, child = (turn_of(mine).inv() * turn_of(theirs) for mine, theirs in zip(own, found["frames"]))
        ends = [parent * Rotation.from_rotvec(numpy.radians(end - numpy.mean(bounds)) * axis) * middle * child.inv()
                for axis, bounds in zip(numpy.eye(3), found["ranges"]) for end in bounds]
        for way in numpy.vstack([numpy.eye(3), -numpy.eye(3)]):
            misses = [numpy.degrees((cone.stop(way).inv() * end).magnitude()) for end in ends]
            self.assertLess(min(misses), 0.05, (joint["name"], way))

    def test_bodies_shapes_frames_and_limits_are_the_profiles(self):
        for name, ragdoll in self.ragdolls():
            for to, read in READERS.items():
                with self.subTest(name, to=to):
                    found = read(self.export(ragdoll.file, to), list(ragdoll.index))
                    self.assertEqual(len(found["bodies"]), len(ragdoll.bodies))
                    self.assertEqual(found["joints"].keys(), ragdoll.parents.keys())
                    self.assertEqual(found["apart"], ragdoll.apart)
                    for i, body in enumerate(ragdoll.bodies):
                        self.check_body(body, found["bodies"][i])
                        if to == "gltf" or i not in ragdoll.parents:
                            numpy.testing.assert_allclose(found["bodies"][i]["frame"], ragdoll.binds[i], atol=1e-3)
                    for joint in ragdoll.joints:
                        self.check_joint(ragdoll, joint, found["joints"][ragdoll.index[joint["child"]]],
                                         80 if to == "gltf" and "stops at 80°" in self.losses else 180)

    @unittest.skipUnless(NODE_MODULES.exists(), "scripts/test has not installed gltf-validator")
    def test_the_validator_finds_no_error(self):
        files = [self.export(ragdoll.file, "gltf", name) for name, ragdoll in self.ragdolls()]
        extras = self.fit()
        add_extras(extras)
        files.append(self.export(extras, "gltf", "extras"))
        errors = subprocess.check_output(["node", HELPERS / "validate_gltf.js", *files],
                                         env={**os.environ, "NODE_PATH": NODE_MODULES})
        self.assertEqual(json.loads(errors), [])

    def test_unitys_script_has_a_field_for_all_that_it_needs(self):
        sample = self.fit()
        add_extras(sample)
        with_followers = self.export(sample, "unity", "sample")
        file = self.export(awkward_ragdoll(self).file, "unity")
        script = self.folder / "RagsmithRagdoll.cs"
        self.assertEqual(self.result["files"], [str(file), str(script)])
        classes = "".join(re.findall(r"\[Serializable\] public class \w+\s*{(.*?)}\n", script.read_text(), re.S))
        fields = set(re.findall(r"(\w+)(?: = [^;]+)?[,;]", re.sub("//.*", "", classes)))
        text = file.read_text(encoding="utf-8") + with_followers.read_text(encoding="utf-8")
        self.assertEqual(set(re.findall(r'"(\w+)":', text)) ^ fields, {"format", "version", *"xyzw"})

    def test_namesakes_are_told_apart(self):
        ragdoll = awkward_ragdoll(self)
        hands = [i for i, body in enumerate(ragdoll.bodies) if body["bone"] == ODD + "hand"]
        for to in ("gltf", "godot4"):
            bodies = READERS[to](self.export(ragdoll.file, to), list(ragdoll.index))["bodies"]
            self.assertEqual([bodies[i]["bone"] for i in hands], [ODD + "hand", ODD + "hand_2"])
            self.assertIn("shares its name", self.losses)
        bodies = load(self.export(ragdoll.file, "unity"))["bodies"]
        self.assertEqual([bodies[i]["namesakesBefore"] for i in hands], [0, 1])

    def test_names_are_text_in_mjcf(self):
        ragdoll = awkward_ragdoll(self)
        model = ElementTree.parse(self.export(ragdoll.file, "mjcf"))
        self.assertCountEqual([body.get("name") for body in model.iter("body")], ragdoll.index)
        self.assertIn(ODD + "knee_l", [joint.get("name") for joint in model.iter("joint")])
        self.assertIn((ODD + "knee_l").encode(), self.export(ragdoll.file, "bullet").read_bytes())


class Extras(ExportTest):
    def test_gltf_has_zones_triggers_and_extra_joints(self):
        profile = self.fit()
        add_extras(profile)
        glb = Glb(self.export(profile, "gltf"))
        nodes = {node["name"]: node for node in glb.nodes}
        self.assertEqual([nodes[name]["extras"] for name in ("head", "shin_l")],
                         [{"zone": "skull", "damage": 5}, {"zone": "leg", "damage": 0.75}])
        self.assertEqual([(node["extras"], *node["extensions"][PHYSICS]) for node in glb.nodes
                          if node["name"].startswith("head_shape")],
                         [({"use": "physics"}, "collider"), ({"use": "queries"}, "trigger")])
        strap = nodes["hobble_first_point"]["extensions"][PHYSICS]["joint"]
        self.assertEqual(glb.nodes[glb.parents[strap["connectedNode"]]]["name"], "foot_r")
        self.assertEqual(glb.document["extensions"][PHYSICS]["physicsJoints"][strap["joint"]]["limits"],
                         [{"linearAxes": [0, 1, 2], "min": -numpy.float32(0.3), "max": numpy.float32(0.3)}])

    def test_mjcf_has_zones_and_a_group_for_each_use(self):
        profile = self.fit()
        add_extras(profile)
        model = ElementTree.parse(self.export(profile, "mjcf"))
        custom = {each.get("name"): each.get("data") for each in model.find("custom")}
        self.assertEqual([custom[key] for key in ("zone:head", "damage:head", "zone:shin_l")], ["skull", "5", "leg"])
        self.assertEqual([geom.get("group") for geom in model.findall(".//body[@name='head']/geom")], ["1", "2"])

    def test_unitys_older_scripts_see_no_shape_for_queries(self):
        profile = self.fit()
        add_extras(profile)
        data = load(self.export(profile, "unity"))
        self.assertEqual((data["version"], len(body_of(data, "head")["shapes"])), (1, 1))

    def test_a_gripped_prop_is_where_it_is_held(self):
        file = self.fit(SAMPLE, "--prop-file", f"hand_r={SAMPLE}", "--prop", "mannequin=fixed")
        grip = {"position": [0.1, 0, 0.05], "rotation": [0.6, 0, 0, 0.8]}

        def prop_in_gltf():
            glb = Glb(self.export(file, "gltf"))
            points = glb.floats(glb.document["meshes"][-1]["primitives"][0]["attributes"]["POSITION"])
            return numpy.column_stack([points, numpy.ones(len(points))]).T

        before = prop_in_gltf()
        with editing(file) as profile:
            prop = next(body for body in profile["bodies"] if body["bone"] == "mannequin")
            prop["grip"] = grip
        ragdoll, bind = Ragdoll(file), matrix(**prop["bind"])
        numpy.testing.assert_allclose(prop_in_gltf(), bind @ matrix(**grip) @ numpy.linalg.solve(bind, before),
                                      atol=1e-3)
        found = READERS["gltf"](self.export(file, "gltf"), list(ragdoll.index))["bodies"][ragdoll.index[prop["name"]]]
        numpy.testing.assert_allclose(found["frame"], bind @ matrix(**grip), atol=1e-3)
        for to in SUFFIXES:
            self.export(file, to)
            self.assertEqual("The grip of" in self.losses, to in ("godot3", "godot4", "unity", "unreal"), to)

    def test_what_a_format_cannot_hold_is_told(self):
        plain, file = self.fit(name="plain"), self.fit(SAMPLE, "--swing", "thumb_01_l=hair")
        add_extras(file)
        with editing(file) as profile:
            profile["extra_joints"][1].update(type="fixed", first_point=[0, 0, 0.3])
        godot, joined = {"godot3", "godot4"}, SUFFIXES.keys() - {"godot3", "godot4"}
        told = {"Strands (1 of them)": SUFFIXES, "hit zone": {"bullet", "jolt"}, "queries only": {"bullet", "jolt"},
                'damage of "head"': {"bullet", "jolt", "unreal"}, "physics only": SUFFIXES.keys() - {"mjcf", "unreal"},
                "extra joints are left out": godot, "no strap": {"bullet"}, '"knot" are held together': joined,
                'ends of "knot" are apart': joined}
        for to in SUFFIXES:
            for profile in plain, file:
                self.export(profile, to)
                self.assertEqual({words for words in told if words in self.losses},
                                 {words for words in told if to in told[words] and profile == file}, to)


class Command(ExportTest):
    def test_the_same_input_gives_the_same_bytes(self):
        profile = awkward_ragdoll(self).file
        for to in SUFFIXES.keys() - {"bullet"}:
            self.assertEqual(self.export(profile, to, "one").read_bytes(), self.export(profile, to, "two").read_bytes())

    def test_only_the_losses_that_apply_are_reported(self):
        plain, awkward = self.fit(), awkward_ragdoll(self).file
        for to, sentence in [("bullet", f'break force of "{ODD}knee_l" is right only at 60'),
                             ("mjcf", f'restitution of "{ODD}chest" is left out'),
                             ("gltf", f'break force of "{ODD}knee_l" is left out'),
                             ("godot3", f'friction of "{ODD}chest" is cut to 1'),
                             ("godot4", f'break force of "{ODD}knee_l" is left out'),
                             ("unity", f'gravity scale of "{ODD}head" is left out')]:
            self.export(awkward, to)
            self.assertIn(sentence, self.losses)
            self.export(plain, to)
            self.assertNotIn(sentence.split(' "')[0] + ' "', self.losses)
        self.assertNotIn("scale it", self.losses)
        self.export(self.fit(SAMPLE, "--height", 2 * Ragdoll(plain).size), "unity")
        self.assertRegex(self.losses, r"scale it by (1\.9|2)")

    def test_a_lone_body_is_exported(self):
        file = self.fit()
        profile = {**load(file), "joints": [], "no_collide": [], "chains": [], "followers": []}
        file.write_text(json.dumps({**profile, "bodies": profile["bodies"][:1]}))
        for to in SUFFIXES:
            exported = self.export(file, to)
            self.assertNotIn("joint", self.losses)
            if to in READERS:
                self.assertEqual(READERS[to](exported, ["pelvis"])["joints"], {})

    def test_it_prints_the_files_and_the_losses(self):
        done = run("export", self.fit(), "--to", "godot3", "-o", self.folder / "new" / "Hero.TSCN")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"Wrote .*Hero.TSCN\n(.*\n)+  - The damping of every body is left out")

    def test_refusals(self):
        model = shutil.copy(SAMPLE, self.folder / "hero.glb")
        profile, out = self.fit(model), self.folder / "out.xml"
        before = profile.read_bytes()
        self.refuse(2, ["collada", "godot4"], "export", profile, "--to", "collada", "-o", out)
        self.refuse(2, [out, ".tscn"], "export", profile, "--to", "godot4", "-o", out)
        self.refuse(2, ["--skeleton-path"], "export", profile, "--to", "mjcf", "-o", out, "--skeleton-path", "Rig")
        self.refuse(2, [profile, "overwrite"], "export", profile, "--to", "unity", "-o", profile)
        self.refuse(2, [model, "overwrite"], "export", profile, "--to", "gltf", "-o", model)
        self.refuse(3, ["absent.json"], "export", self.folder / "absent.json", "--to", "mjcf", "-o", out)
        self.refuse(4, [profile], "export", profile, "--to", "mjcf", "-o", profile / "out.xml")
        self.assertEqual((profile.read_bytes(), model.read_bytes()), (before, SAMPLE.read_bytes()))
        self.assertCountEqual(self.folder.iterdir(), [model, profile])
