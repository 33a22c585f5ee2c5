"""`update` merges a changed model with the hand edits, and `fit --from` carries them to another character."""
import numpy

from ragdolls import reach
from rigs import Rig
from support import CommandTest, body_of, editing, joint_of, load, needs_real_rigs, real_rigs

CAPSULE = {"type": "capsule", "a": [0.06, 0, 0], "b": [0.2, 0, 0], "radius": 0.05}


class TunedTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.model = Rig().save(self.folder / "hero.glb")
        self.profile = self.fit(self.model)
        with editing(self.profile) as profile:
            body_of(profile, "forearm_l")["shapes"] = [CAPSULE]
            body_of(profile, "foot_l").update(mass=2.5, friction=1.25)
            joint_of(profile, "foot_l")["twist_deg"] = [-7, 9]
            joint_of(profile, "shin_r")["angle_deg"] = [0, 95]
            profile["no_collide"].append(["head", "foot_l"])
        self.tuned = load(self.profile)

    def assert_edits_stand(self, profile):
        self.assertEqual(body_of(profile, "foot_l")["friction"], 1.25)
        self.assertEqual(joint_of(profile, "foot_l")["twist_deg"], [-7, 9])
        self.assertEqual(joint_of(profile, "shin_r")["angle_deg"], [0, 95])
        self.assertIn({"head", "foot_l"}, map(set, profile["no_collide"]))


class Update(TunedTest):
    def test_another_systems_rounding_is_no_change_but_half_a_millimetre_is(self):
        for metres, changed in ((0.00002, False), (0.0005, True)):
            with editing(self.profile) as profile:
                for ragdoll in (profile, profile["auto"]):
                    body_of(ragdoll, "thigh_l")["shapes"][0]["radius"] += metres
            self.assertEqual(self.succeed("update", self.profile)["changed"], changed)

    def update(self, rig, *options):
        rig.save(self.model)
        self.result = self.succeed("update", self.profile, *options)
        return load(self.profile)

    def subjects(self, kind):
        return {each["subject"] for each in self.result["differences"] if each["kind"] == kind}

    def assert_whole(self, profile):
        self.assert_edits_stand(profile)
        self.assertEqual(body_of(profile, "foot_l")["mass"], 2.5)
        self.assertEqual(body_of(profile, "forearm_l")["shapes"], [CAPSULE])
        self.assertNotIn("orphans", profile)
        self.assertFalse(self.succeed("update", self.profile)["changed"])
        self.succeed("check", self.profile)

    def test_an_unchanged_model_changes_no_byte(self):
        before = self.profile.read_bytes()
        self.update(Rig())
        self.assertEqual((self.profile.read_bytes(), self.result["changed"]), (before, False))

    def test_a_dry_run_lists_the_changes_and_writes_nothing(self):
        self.assertEqual(self.update(Rig().rename(foot_l="paw"), "--dry-run"), self.tuned)
        self.assertEqual(self.subjects("renamed"), {"foot_l"})

    def test_reordered_bones_keep_their_edits(self):
        self.assert_whole(self.update(Rig().reorder()))

    def test_an_inserted_bone_disturbs_no_edit(self):
        for bone in ("thigh_l", "shin_r", "foot_l", "upper_arm_l", "forearm_l", "hand_l", "head"):
            with self.subTest(bone):
                profile = self.update(Rig().insert_above(bone, "b_099"))
                self.assertEqual([(body["name"], body["bone"]) for body in profile["bodies"]],
                                 [(body["name"], body["bone"]) for body in self.tuned["bodies"]])
                self.assert_whole(profile)

    def test_bones_with_no_name_left_alike_are_matched(self):
        profile = self.update(Rig().rename_all(lambda index: f"b{index}").reorder())
        self.assertEqual({body["name"]: body["bone"] for body in profile["bodies"] if body["role"] != "prop"},
                         {body["name"]: f"b{Rig().index(body['bone'])}" for body in self.tuned["bodies"]
                          if body["role"] != "prop"})
        self.assert_whole(profile)

    def test_left_and_right_put_right_keep_their_sides(self):
        profile = self.update(Rig().rename(foot_l="foot_r", foot_r="foot_l"))
        self.assertEqual(body_of(profile, "foot_l")["bone"], "foot_r")
        self.assert_whole(profile)

    def test_a_deleted_bones_edits_are_listed_kept_and_come_back(self):
        profile = self.update(Rig().delete("foot_l"))
        self.assertIn("foot_l", self.subjects("orphaned"))
        self.assertEqual(body_of(profile["orphans"], "foot_l"), body_of(self.tuned, "foot_l"))
        self.assertNotIn("foot_l", [body["name"] for body in profile["bodies"]])
        self.assertEqual(joint_of(profile, "shin_r")["angle_deg"], [0, 95])
        self.succeed("check", self.profile)
        self.assertFalse(self.succeed("update", self.profile)["changed"])

        profile = self.update(Rig())
        self.assertEqual(self.subjects("restored"), {"foot_l"})
        self.assert_whole(profile)

    def test_arms_grow_by_a_fifth_while_two_bones_are_renamed(self):
        profile = self.update(Rig().lengthen_arms(1.2).rename(forearm_l="b_017", shin_r="Unterschenkel"))
        self.assertEqual(self.subjects("renamed"), {"forearm_l", "shin_r"})
        self.assert_edits_stand(profile)
        forearm = body_of(profile, "forearm_l")
        self.assertEqual((forearm["bone"], forearm["shapes"][0]["radius"]), ("b_017", 0.05))
        tips = [reach(shape, numpy.eye(4), [[1, 0, 0], [-1, 0, 0]]) for shape in (forearm["shapes"][0], CAPSULE)]
        numpy.testing.assert_allclose(tips[0], 1.2 * tips[1], atol=0.002)
        fresh = load(self.fit(self.model, name="fresh"))
        for name in ("upper_arm_l", "forearm_r", "hand_l"):
            self.assertEqual(body_of(profile, name), body_of(fresh, name))
            self.assertNotEqual(body_of(profile, name), body_of(self.tuned, name))
        self.succeed("check", self.profile)

    def test_a_larger_character_takes_its_shapes_along(self):
        profile = self.update(Rig().scale(1.5))
        self.assert_edits_stand(profile)
        self.assertAlmostEqual(body_of(profile, "forearm_l")["shapes"][0]["radius"], 0.075, 4)

    def test_another_model_takes_the_place_of_one_that_is_gone(self):
        self.model.unlink()
        self.refuse(3, ["hero.glb", "--model"], "update", self.profile)
        self.succeed("update", self.profile, "--model", Rig().rename(head="skull").save(self.folder / "v2" / "é.GLB"))
        self.assertEqual(load(self.profile)["source"]["file"], "v2/é.GLB")
        self.assert_whole(load(self.profile))

    def test_a_damaged_model_leaves_the_profile_alone(self):
        before = self.profile.read_bytes()
        self.model.write_bytes(self.model.read_bytes()[:5000])
        self.refuse(3, ["hero.glb"], "update", self.profile)
        self.assertEqual(self.profile.read_bytes(), before)

    @needs_real_rigs
    def test_no_real_rigs_profile_changes(self):
        for name, rig in real_rigs().items():
            with self.subTest(name):
                self.assertEqual(self.succeed("update", self.fit(rig["path"]))["differences"], [])


class CarriedTuning(TunedTest):
    def carry(self, model):
        plain = load(self.fit(model, name="plain"))
        file = self.fit(model, "--from", self.profile, name="heir")
        self.succeed("check", file)
        heir = load(file)
        self.assert_edits_stand(heir)
        self.assertAlmostEqual(body_of(heir, "foot_l")["mass"] / body_of(plain, "foot_l")["mass"],
                               2.5 / body_of(self.tuned["auto"], "foot_l")["mass"], 1)
        self.assertEqual(body_of(heir, "thigh_l"), body_of(plain, "thigh_l"))
        return heir

    def test_it_goes_by_role_to_other_names_and_proportions(self):
        rig = Rig().lengthen_arms(1.3).rename_all(lambda index: f"j{index}").scale(0.5)
        capsule, = body_of(self.carry(rig.save(self.folder / "imp.glb")), "forearm_l")["shapes"]
        self.assertAlmostEqual(capsule["radius"], 0.025, delta=0.003)
        self.assertAlmostEqual(max(capsule["a"][0], capsule["b"][0]) + capsule["radius"], 0.25 * 0.65, delta=0.015)

    def test_the_donor_is_not_overwritten(self):
        self.refuse(2, [self.profile.name], "fit", self.model, "--from", self.profile, "-o", self.profile)

    @needs_real_rigs
    def test_it_goes_to_real_humanoids(self):
        for name in ("sinbad", "ninja"):
            with self.subTest(name):
                self.carry(real_rigs()[name]["path"])

    def test_a_removal_carries_over_from_a_donor_that_lacks_other_bones_too(self):
        peg = Rig().delete("foot_l").delete("foot_r").save(self.folder / "peg.glb")
        donor = self.fit(peg, "--remove-body", "hand_l", name="peg")
        whole = self.fit(Rig().save(self.folder / "whole.glb"), "--from", donor)
        names = [body["name"] for body in load(whole)["bodies"]]
        self.assertEqual([name in names for name in ("hand_l", "hand_r", "foot_l")], [False, True, True])
