"""Each rule finds what a broken profile has, and repairs it where it can."""
import json
from xml.etree import ElementTree

import numpy

from rigs import Rig
from support import CommandTest, body_of, editing, joint_of, load, needs_real_rigs, real_rigs, run


class CheckTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.model = Rig().save(self.folder / "hero.glb")
        self.profile = self.fit(self.model)

    def check(self, *options):
        result = run("check", self.profile, *options, "--json")
        report = json.loads(result.stdout)
        self.assert_is_report(report)
        self.entry, = report["files"]
        errors = [finding for finding in self.entry["findings"] if finding["severity"] == "error"]
        self.assertEqual((result.returncode, self.entry["status"]), (1, "failed") if errors else (0, "passed"))
        return self.entry["findings"]

    def found(self, rule, *options):
        return [finding for finding in self.check(*options) if finding["rule"] == rule]

    def assert_repaired(self, rule, severity, *options, fix="--fix-hand-set", **place):
        before = self.profile.read_bytes()
        finding = self.found(rule, *options)[0]
        self.assertEqual({key: finding[key] for key in ("severity", *place)}, {"severity": severity, **place})
        self.assertIn("fix", finding)
        self.assertEqual(self.profile.read_bytes(), before)
        self.check(*options, fix)
        self.assertIn((rule, "kept"), [(each["finding"]["rule"], each["outcome"]) for each in self.entry["fixes"]])
        self.assertEqual(self.check(*options), [])
        return finding


class StaticRules(CheckTest):
    def test_a_wildcard_that_the_shell_left_is_expanded(self):
        other = self.fit(self.model, name="Other")
        report = self.succeed("check", self.folder / "*.RAGDOLL.json", "--no-trials")
        self.assertEqual([entry["profile"] for entry in report["files"]], [str(other), str(self.profile)])
        result = run("check", self.folder / "none*.json")
        self.assertEqual(result.returncode, 3)
        self.assertIn("none*.json", result.stderr)

    def assert_repaired(self, rule, severity, **more):
        return super().assert_repaired(rule, severity, "--no-trials", **more)

    def test_missing_bone(self):
        Rig().rename(foot_l="paw").save(self.model)
        self.assert_repaired("missing-bone", "error", body="foot_l", fix="--fix")

    def test_moved_bone(self):
        Rig().lengthen_arms(1.05).save(self.model)
        self.assert_repaired("moved-bone", "warning", fix="--fix")

    def test_a_model_of_another_size_is_an_error_and_the_only_finding(self):
        Rig().scale(1.3).save(self.model)
        self.assertEqual(run("check", self.profile).stdout.count(" ["), 1)
        self.assert_repaired("moved-bone", "error", fix="--fix")

    def test_a_fix_says_what_it_has_orphaned(self):
        Rig().delete("foot_l").save(self.model)
        self.assertIn("foot_l has lost its bone", run("check", self.profile, "--no-trials", "--fix").stderr)

    def test_pivots_that_lie_apart(self):
        with editing(self.profile) as profile:
            joint_of(profile, "forearm_l")["parent_frame"]["position"][0] += 0.3
        self.assert_repaired("rest-pose", "error", body="forearm_l")

    def test_a_broken_side_is_not_offered_to_be_mirrored(self):
        with editing(self.profile) as profile:
            joint_of(profile, "shin_l")["angle_deg"] = [-135, 0]
        self.assertEqual(self.found("asymmetry", "--no-trials"), [])

    def test_loose_body(self):
        with editing(self.profile) as profile:
            profile["joints"].remove(joint_of(profile, "hand_l"))
        self.assert_repaired("loose-body", "error", body="hand_l")

    def test_overlap(self):
        with editing(self.profile) as profile:
            profile["no_collide"].remove(["pelvis", "spine"])
        self.assert_repaired("overlap", "warning", body="pelvis")

    def test_mass_ratio(self):
        with editing(self.profile) as profile:
            body_of(profile, "hand_l")["mass"] = 900
        self.assert_repaired("mass-ratio", "warning", joint="wrist_l")

    def test_total_mass(self):
        with editing(self.fit(self.model, "--mass", 80)) as profile:
            body_of(profile, "head")["mass"] = 12
        self.assert_repaired("total-mass", "warning")

    def test_rest_pose(self):
        with editing(self.profile) as profile:
            joint_of(profile, "head")["twist_deg"][0] = 5
        self.assert_repaired("rest-pose", "warning", body="head")

    def test_doubtful_role(self):
        def raise_knees(points):
            return numpy.column_stack([points[:, 0], numpy.interp(points[:, 1], [0, 0.5, 0.93, 2], [0, 0.85, 0.93, 2]),
                                       points[:, 2]])

        rig = Rig().warp(raise_knees)
        rig.rename_all(lambda index: f"b{index}").save(self.model)
        self.fit(self.model)
        self.assertEqual({(each["severity"], "fix" in each) for each in self.found("doubtful-role", "--no-trials")},
                         {("warning", False)})

    def test_backward_joint(self):
        with editing(self.profile) as profile:
            joint_of(profile, "shin_l")["angle_deg"] = [-135, 0]
        self.assert_repaired("backward-joint", "error", joint="knee_l")
        self.assertEqual(joint_of(load(self.profile), "shin_l")["angle_deg"], [0, 135])

    def test_poor_fit_is_mended_before_the_overlaps_that_it_makes(self):
        pairs = load(self.profile)["no_collide"]
        with editing(self.profile) as profile:
            body_of(profile, "hand_l")["shapes"] = [{"type": "sphere", "center": [0, 0, 0], "radius": 0.7}]
        self.assert_repaired("poor-fit", "warning", body="hand_l")
        self.assertEqual(load(self.profile)["no_collide"], pairs)

    def test_asymmetry(self):
        with editing(self.profile) as profile:
            body_of(profile, "shin_r")["mass"] = 6
        self.assert_repaired("asymmetry", "warning", body="shin_r")
        self.assertEqual(body_of(load(self.profile), "shin_l")["mass"], 6)

    def test_clip_past_limit(self):
        with editing(self.profile) as profile:
            for side in "lr":
                joint_of(profile, "shin_" + side)["angle_deg"] = [0, 40]
        finding = self.assert_repaired("clip-past-limit", "warning", joint="knee_l")
        self.assertIn(f"{finding['clip']} takes shin_l", finding["message"])
        self.assertGreater(finding["frame"], 0)


class Trials(CheckTest):
    def assert_trial_repaired(self, rule, *ignored, **place):
        finding = self.assert_repaired(rule, "error", *(f"--ignore={each}" for each in ignored), **place)
        self.assertIn(f"{finding['trial']} trial {finding.get('joint', finding['body'])} ", finding["message"])
        self.assertAlmostEqual(finding["frame"] / 60, finding["time"], 2)

    def test_explosion(self):
        with editing(self.profile) as profile:
            joint_of(profile, "shin_l")["angle_deg"] = [60, 135]
        self.assert_trial_repaired("explosion", "rest-pose", "clip-past-limit", body="foot_l", trial="zero-gravity")

    def test_stretch(self):
        with editing(self.profile) as profile:
            body_of(profile, "hand_l")["gravity_scale"] = 20000
        self.assert_trial_repaired("stretch", "tunnelling", "explosion")

    def test_jitter(self):
        with editing(self.profile) as profile:
            body_of(profile, "prop_r").update(restitution=1, linear_damping=0, angular_damping=0)
        self.assert_trial_repaired("jitter", body="prop_r")

    def test_tunnelling(self):
        with editing(self.profile) as profile:
            body_of(profile, "prop_r")["gravity_scale"] = 40
        self.assert_trial_repaired("tunnelling", body="prop_r")

    def test_never_rests(self):
        with editing(self.profile) as profile:
            for body in profile["bodies"]:
                body["friction"] = 0
        self.assert_trial_repaired("never-rests")


class Command(CheckTest):
    def break_knee(self):
        with editing(self.profile) as profile:
            joint_of(profile, "shin_l")["angle_deg"] = [-135, 0]
        return self.profile.read_bytes()

    def test_a_hand_set_value_is_not_changed_unasked(self):
        before = self.break_knee()
        self.assertTrue(self.found("backward-joint", "--fix", "--no-trials"))
        self.assertEqual(self.entry["fixes"][0]["outcome"], "hand-set")
        self.assertEqual(self.profile.read_bytes(), before)

    def test_a_fix_that_a_rerun_does_not_confirm_is_not_kept(self):
        before = self.profile.read_bytes()
        self.assertTrue(self.found("never-rests", "--fix-hand-set", "--threshold", "rest_seconds=0.1"))
        self.assertEqual({each["outcome"] for each in self.entry["fixes"]}, {"unconfirmed"})
        self.assertEqual(self.profile.read_bytes(), before)

    def test_options_go_over_the_profiles_own_choices(self):
        with editing(self.profile) as profile:
            profile["check"] = {"thresholds": {"mass_ratio": 5}, "ignore": ["mass-ratio:shoulder_l"]}
        self.assertEqual([each["joint"] for each in self.check("--no-trials")], ["shoulder_r"])
        self.assertEqual(self.check("--no-trials", "--threshold", "mass_ratio=50"), [])
        self.refuse(2, ["mass_ratio"], "check", self.profile, "--threshold", "mass_ration=5")
        self.refuse(2, ["jitter"], "check", self.profile, "--ignore", "jiter")

    def test_every_profile_is_checked_though_one_cannot_be_read(self):
        self.break_knee()
        files, junit = [self.folder / "gone.json", self.profile, self.fit(name="sound")], self.folder / "out.xml"
        self.refuse(3, ["gone.json"], "check", *files, "--no-trials", "--junit", junit)
        self.assertEqual([[part.tag for part in case] for case in ElementTree.parse(junit).iter("testcase")],
                         [["error"], ["failure"], []])

    @needs_real_rigs
    def test_every_real_rigs_automatic_ragdoll_passes(self):
        self.succeed("check", *(self.fit(rig["path"], name=name) for name, rig in real_rigs().items()))
