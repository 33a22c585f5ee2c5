"""The script of the unity export, compiled and run under Mono against stand-ins for Unity's classes."""
import json
import subprocess
import tempfile
from pathlib import Path

import numpy
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from glb import Glb
from ragdolls import Ragdoll, add_extras, degrees_of, matrix, turn_of
from support import ROOT, SAMPLE, CommandTest, call, editing, joint_of, load

SOURCES = [ROOT / "resources/engines/RagsmithRagdoll.cs", *(ROOT / "tests/engines/unity_export").glob("*.cs")]
MIRROR_X, MIRROR_Z = numpy.diag([-1, 1, 1, 1]), numpy.diag([1, 1, -1, 1])
STEP = 0.02


def words(frame):
    return [*frame[:3, 3], *turn_of(frame).as_quat()]


def turn(radians, position=(0, 0, 0)):
    return matrix(position, Rotation.from_rotvec(radians).as_quat())


class UnityScript(CommandTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.drivers = [Path(folder.name) / name for name in ("UNITY_6000_0_OR_NEWER.exe", "UNITY_2021.exe")]
        for driver in cls.drivers:
            call("mcs", "-warnaserror", "-r:System.Numerics", f"-define:{driver.stem}", f"-out:{driver}", *SOURCES)

    def setUp(self):
        super().setUp()
        self.ragdoll, self.file = Ragdoll(self.fit()), self.folder / "hero.json"
        self.export()

    def export(self):
        self.losses = "\n".join(self.succeed("export", self.ragdoll.file, "--to", "unity", "-o", self.file)["losses"])

    def play(self, *commands, mirror=MIRROR_X, driver=0, glb=Glb(SAMPLE)):
        """The reports, with the sample under a character under a level, as an importer with that mirror makes it."""
        scene = [("node", "level"), ("floor", "level"), ("node", "hero", "level"), ("controller", "hero")]

        def add(index, parent, above):
            node = glb.nodes[index]
            frame = above @ matrix(node.get("translation", (0, 0, 0)), node.get("rotation", (0, 0, 0, 1)))
            scene.extend([("node", node["name"], parent), ("place", node["name"], *words(mirror @ frame @ mirror))])
            for child in node.get("children", ()):
                add(child, node["name"], frame)

        for root in glb.document["scenes"][0]["nodes"]:
            add(root, "hero", numpy.eye(4))
        lines = ["\t".join(map(str, each)) for each in (*scene, ("enable", "hero", self.file), *commands)]
        done = subprocess.run(["mono", self.drivers[driver]], input="\n".join(lines), capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        reports = [json.loads(line) for line in done.stdout.splitlines()]
        for report in reports:
            report["nodes"] = {name: matrix(*frame) for name, frame in report["nodes"].items()}
            report["frames"] = [matrix(*frame) for frame, _, _ in report["bodies"]]
            report["extra_joints"] = [joint for _, _, joints in report["bodies"] for joint in joints[1:]]
            report["joints"] = [joints[0] if joints else None for _, _, joints in report["bodies"]]
            report["bodies"] = [body for _, body, _ in report["bodies"]]
        return reports

    def move(self, name, change, *commands):
        """The bones before and after a limp body and all below it get a change, which is in that body's frame."""
        top = self.ragdoll.index[name]
        frames = self.play(["report"])[0]["frames"]
        in_world = frames[top] @ change @ numpy.linalg.inv(frames[top])
        pushes = [("push", body, *words(in_world @ frames[body])) for body in self.ragdoll.limb(top)]
        reports = self.play(["report"], ("limp", True), *pushes, ("frame", STEP), *commands, ["report"])
        return [report["nodes"] for report in reports]

    def test_each_centre_of_mass_keeps_its_velocity(self):
        speed, spin = numpy.array([3, 0, 1]), numpy.array([0, 2, 0])
        run = [command for step in range(-9, 2) for command in (
            ("place", "hero", *words(turn(spin * step * STEP, speed * step * STEP))), ("frame", STEP))]
        for driver in range(len(self.drivers)):
            still, limp = self.play(["report"], *run, ("frame", 0), ("limp", True), ["report"], driver=driver)
            for frame, body in zip(still["frames"], limp["bodies"]):
                centre = (frame @ [*body["centerOfMass"], 1])[:3]
                assert_allclose(body["speed"], speed + numpy.cross(spin, centre), atol=0.02)
                assert_allclose(body["spin"], spin, atol=0.01)

    def test_a_teleport_gives_no_velocity(self):
        report, = self.play(("frame", STEP), ("place", "hero", *words(matrix((50, 0, 0)))), ("frame", STEP),
                            ("limp", True), ["report"])
        assert_allclose([body["speed"] for body in report["bodies"]], 0)

    def test_a_follower_takes_its_share_of_a_bend(self):
        bend = numpy.array([0.4, 0, 0.2])
        before, after = self.move("head", turn(bend))
        head, neck = ((turn_of(after[name]) * turn_of(before[name]).inv()).as_rotvec() for name in ("head", "neck"))
        assert_allclose(head, turn_of(before["head"]).apply(bend), atol=1e-3)
        assert_allclose(neck, head / 2, atol=0.01)
        self.assertNotIn("follow", self.losses)

    def test_a_follower_takes_its_share_of_a_twist(self):
        for body, bone, share in (("hand_l", "forearm_twist_l", 0.65), ("upper_arm_r", "upper_arm_twist_r", 0.3)):
            axes = Rotation.from_quat(joint_of(load(self.ragdoll.file), body)["child_frame"]["rotation"])
            before, after = self.move(body, turn(axes.apply([0.6, 0, 0]) * [1, -1, -1]))
            own, shared = ((turn_of(after[name]) * turn_of(before[name]).inv()).as_rotvec() for name in (body, bone))
            assert_allclose(shared, share * own, atol=0.02)

    def test_an_attached_bone_rides_on_its_body(self):
        with editing(self.ragdoll.file) as profile:
            profile["followers"] = [{"bone": "neck", "body": "foot_l", "mode": "attach"}]
        self.export()
        before, after = self.move("shin_l", turn([1, 0, 0]))
        assert_allclose(*(numpy.linalg.solve(pose["foot_l"], pose["neck"]) for pose in (before, after)), atol=1e-4)
        assert_allclose(before["head"], after["head"], atol=1e-4)

    def test_a_joint_that_opens_stretches_no_bone_until_it_breaks(self):
        gap = matrix((0, 0.2, 0))
        before, after = self.move("shin_l", gap)
        assert_allclose(after["foot_l"], before["foot_l"], atol=1e-4)
        before, after = self.move("shin_l", gap, ("break", self.ragdoll.index["shin_l"]), ("frame", STEP))
        assert_allclose(after["shin_l"], before["shin_l"] @ gap, atol=1e-4)

    def test_the_pose_comes_back(self):
        before, after = self.move("pelvis", turn([1, 0, 0], (0, -0.5, 0)), ("limp", False))
        assert_allclose(list(after.values()), list(before.values()), atol=1e-4)

    def test_a_model_that_is_mirrored_in_z_is_detected(self):
        for mirror, heading in ((MIRROR_X, numpy.eye(4)), (MIRROR_Z, turn([0, numpy.pi, 0]))):
            before, after = self.play(["report"], ("limp", True), ("frame", STEP), ["report"], mirror=mirror)
            for frame, bind in zip(before["frames"], self.ragdoll.binds):
                assert_allclose(frame, heading @ MIRROR_X @ bind @ MIRROR_X, atol=1e-3)
            assert_allclose(list(after["nodes"].values()), list(before["nodes"].values()), atol=1e-4)

    def test_settings(self):
        with editing(self.ragdoll.file) as profile:
            joint_of(profile, "head").update(swing_deg=[3, 30], friction=0)
        self.export()
        self.assertIn('swing of "neck" is locked', self.losses)
        living, limp = self.play(["report"], ("limp", True), ["report"])
        self.assertEqual({body["interpolation"] for body in living["bodies"]}, {"None"})
        for body in limp["bodies"]:
            self.assertEqual([body[key] for key in ("solverIterations", "solverVelocityIterations", "interpolation",
                                                    "collisionDetectionMode")],
                             [24, 4, "Interpolate", "ContinuousSpeculative"])
            self.assertAlmostEqual(body["maxAngularVelocity"], 20, delta=1)
            self.assertLess(body["maxDepenetrationVelocity"], 5)
            self.assertGreater(min(body["inertiaTensor"]) / body["mass"], 0.11 ** 2)
        neck, hip = (limp["joints"][self.ragdoll.index[name]] for name in ("head", "thigh_l"))
        self.assertEqual([neck["angularYMotion"], neck["angularZMotion"]], ["Locked", "Limited"])
        self.assertEqual(neck["angularXDrive"]["maximumForce"], 0)
        self.assertEqual([hip["enablePreprocessing"], hip["projectionMode"]], ["False", "PositionAndRotation"])
        for drive in ("angularXDrive", "angularYZDrive"):  # A tenth of a 15 kg leg, held out by 0.3 to 0.4 m.
            self.assertAlmostEqual(hip[drive]["maximumForce"], 5, delta=1)
            self.assertGreater(hip[drive]["positionDamper"], hip[drive]["maximumForce"])

    def test_the_bodies_ignore_their_character_but_not_the_level(self):
        ignored = self.play(["report"])[0]["ignored"]
        self.assertEqual({body for body, other in ignored if other == "hero"}, self.ragdoll.index.keys())
        self.assertNotIn("level", [other for _, other in ignored])

    def test_zones_triggers_and_extra_joints(self):
        add_extras(self.ragdoll.file)
        self.export()
        report, = self.play(["report"])
        head, shin = (report["colliders"][self.ragdoll.index[name]] for name in ("head", "shin_l"))
        self.assertEqual(head, [["False", "", 0], ["True", "skull", 5]])
        self.assertEqual(shin, [["False", "leg", 0.75]])
        strap, ball = sorted(report["extra_joints"], key=lambda joint: joint["xMotion"])
        self.assertEqual([strap["zMotion"], ball["zMotion"], ball["autoConfigureConnectedAnchor"]],
                         ["Limited", "Locked", "False"])
        assert_allclose([*strap["connectedAnchor"], *strap["anchor"], strap["linearLimit"]["limit"]],
                        [-0.01, 0, 0, -0.02, 0, 0, 0.3])

    def test_data_with_none_of_the_optional_fields(self):
        data = load(self.file)
        del data["size"], data["followers"]
        for joint in data["joints"]:
            del joint["frictionTorque"]
        for body in data["bodies"]:
            del body["zone"], body["damage"]
        self.file.write_text(json.dumps(data))
        before, after = self.move("head", turn([0.5, 0, 0]))
        assert_allclose([degrees_of(turn_of(after[name]) * turn_of(before[name]).inv()) for name in ("head", "neck")],
                        [numpy.degrees(0.5), 0], atol=0.05)
