"""The godot4 export in Godot 4, which RAGSMITH_GODOT4 names. The trials are in tests/engines/godot4.gd."""
import numpy
from numpy.linalg import norm
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from godot4 import ENGINES, GODOT_PHYSICS, JOLT, GodotTest
from limits import Cone
from ragdolls import add_extras, awkward_ragdoll, degrees_of, matrix
from support import editing, joint_of, load, needs_real_rigs, real_rigs

FLOOR = -1.5
ROUND_THE_CONE = [[0, numpy.cos(angle), numpy.sin(angle)] for angle in numpy.radians(range(0, 360, 40))]


def pose_of(frames):
    return [matrix(*frame) for frame in frames]


class Godot4Scene(GodotTest):
    def trial(self, name, engine=JOLT, **job):
        self.succeed("export", self.ragdoll.file, "--to", "godot4", "-o", self.folder / "ragdoll.tscn")
        return self.play("godot4.gd", name, engine, **job)

    def push(self, child, torques, engine=JOLT, pooled=""):
        """The joint's rotation under each torque, which is in N·m in its parent frame."""
        joint = joint_of(load(self.ragdoll.file), child)
        ends = self.trial("push_joint", engine, pooled=pooled, parent=self.ragdoll.index[joint["parent"]],
                          child=self.ragdoll.index[child],
                          axes=Rotation.from_quat(joint["parent_frame"]["rotation"]).apply(torques).tolist())
        return Cone(joint), [self.ragdoll.joint_turn(joint, pose_of(end)) for end in ends]

    def check_falls(self, name, most_stretch=0.001):
        for engine, most_gap, most_past in ((JOLT, 0.06, 6), (GODOT_PHYSICS, 0.15, 35)):
            rows = []
            for fall in self.trial("fall_down_stairs", engine):
                at, parents = numpy.array(fall["poses"]), numpy.array(fall["parents"])
                bones = [norm(at[0] - fall["frames"][0][body][0], axis=1).argmin() for body in self.ragdoll.parents]
                lengths = norm(at[:, bones] - at[:, parents[bones]], axis=2)
                poses = [pose_of(frames) for frames in fall["frames"]]
                gaps = [norm(numpy.subtract(*self.ragdoll.joint_frames(joint, pose))[:3, 3])
                        for joint in self.ragdoll.joints for pose in poses]
                past = [Cone(joint).past(self.ragdoll.joint_turn(joint, poses[-1])) for joint in self.ragdoll.joints]
                rows.append([abs(lengths - lengths[0]).max(), max(gaps), max(past),
                             norm(at[-10:] - at[-1], axis=2).max(), FLOOR - at[-1, bones, 1].min(),
                             (at[-1] - at[0])[bones, 1].mean()])
            stretch, gap, past, moved, under, rise = numpy.max(rows, axis=0)
            print(f"{name} in {engine}: joints open {gap * 1000:.0f} mm, and rest {past:.0f}° past their limits")
            with self.subTest(name, engine=engine):
                numpy.testing.assert_array_less([stretch, gap, past, moved, under, rise],
                                                [most_stretch, most_gap, most_past, 0.005, 0.03, -0.5])

    def check_bones(self):
        found = self.trial("find_bones")
        # The bodies lie on their bones, whichever way the file has the character face.
        at = numpy.array([position for position, _ in found["frames"]])
        binds = numpy.array(self.ragdoll.binds)[:, :3, 3]
        assert_allclose(at[:, 1], binds[:, 1], atol=0.02)
        self.assertLess(Rotation.align_vectors(at - at[0], binds - binds[0])[1], 0.05)
        for position in at:
            bone = norm(found["before"] - position, axis=1).argmin()
            assert_allclose(found["after"][bone], position + [1, 0, 0], atol=0.06)

    def test_a_fall_keeps_bones_and_joints_whole_and_comes_to_rest(self):
        self.check_falls("sample")

    def test_a_character_body_runs_unhindered_and_hands_over_its_velocity(self):
        for engine in ENGINES:
            result = self.trial("run_and_die", engine)
            assert_allclose(result["position"], [0, 0, 3], atol=0.02)
            assert_allclose(result["velocity"][::2], [0, 3], atol=0.15)

    def test_a_spin_is_handed_over_and_a_teleport_is_not(self):
        assert_allclose(self.trial("spin_and_die"), [[0, 2, 0]] * len(self.ragdoll.bodies), atol=0.02)
        assert_allclose(self.trial("teleport_and_die"), 0, atol=0.01)

    def test_living_bodies_are_on_the_living_layers_alone(self):
        for engine in ENGINES:
            self.assertEqual(self.trial("cast_rays", engine),
                             [[False, False], [False, True], [True, False], [False, True]])

    def test_a_ray_finds_the_zone_of_a_body_or_of_its_area_for_queries(self):
        add_extras(self.ragdoll.file)
        for engine in ENGINES:
            result = self.trial("find_zones", engine)
            self.assertEqual(result["hits"], [["Area3D", "skull", 5], ["PhysicalBone3D", "leg", 0.75]])
            self.assertLess(result["head_height"], 0.4)

    def test_the_pose_stays_whether_the_animation_is_stopped_paused_or_left_playing(self):
        for halt in ("stop", "pause", ""):
            result = self.trial("die_in_a_clip", clip="run", halt=halt)
            assert_allclose(result["after"], result["before"], atol=0.03, err_msg=halt)

    def test_stop_gives_the_pose_back(self):
        result = self.trial("fall_and_stop")
        self.assertLess(numpy.max(result["fallen"], axis=0)[1], 0.8)
        assert_allclose(result["after"], result["before"], atol=1e-4)

    def test_a_sleeping_ragdoll_takes_a_kick(self):
        for engine in ENGINES:
            self.assertGreater(min(self.trial("kick", engine)), 0.05)

    def test_limits_hold_after_a_pool(self):
        for engine in ENGINES:
            _, turns = self.push("shin_l", [[8, 0, 0], [-8, 0, 0]], engine, pooled="run")
            assert_allclose([numpy.degrees(turn.as_rotvec()) for turn in turns], [[135, 0, 0], [0, 0, 0]], atol=5)

    def test_a_swing_stops_at_the_cone_under_jolt(self):
        for swing in ([50, 25], [60, 100]):
            with editing(self.ragdoll.file) as profile:
                joint_of(profile, "hand_l")["swing_deg"] = swing
            cone, turns = self.push("hand_l", numpy.multiply(ROUND_THE_CONE, 0.3))
            assert_allclose([cone.split(turn)[1] for turn in turns], 0, atol=5)

    def test_a_joint_has_its_friction(self):
        with editing(self.ragdoll.file) as profile:
            joint_of(profile, "shin_l")["friction"] = 0.5  # Of about 10 N·m.
        for engine in ENGINES:
            _, (rest, weak, strong) = self.push("shin_l", [[0, 0, 0], [3.5, 0, 0], [8, 0, 0]], engine)
            self.assertLess(degrees_of(weak * rest.inv()), 15, engine)
            self.assertGreater(degrees_of(strong * rest.inv()), 60, engine)

    def test_unnamed_joints_are_found(self):
        self.use_edited_sample(lambda file: [file["nodes"][joint].pop("name") for joint in file["skins"][0]["joints"]])
        self.check_bones()

    def test_a_bone_is_told_from_a_mesh_of_its_name(self):
        self.use_edited_sample(lambda file: next(node for node in file["nodes"] if "skin" in node).update(name="head"))
        self.check_bones()

    def test_every_kind_of_shape_and_joint_with_odd_names(self):
        self.ragdoll, self.model = awkward_ragdoll(self), self.folder / "awkward.glb"
        self.check_falls("awkward", most_stretch=0.07)  # A knee turns about a point 37 mm from its bone.

    @needs_real_rigs
    def test_real_rigs(self):
        for name in ("ual-rigify", "cesium-man", "godot-robot"):
            self.use(real_rigs()[name]["path"])
            self.check_bones()
            self.check_falls(name)
