"""2D characters, from the command line."""
import json
import shutil

import numpy
from scipy.spatial.transform import Rotation

from glb import Glb
from support import CUTOUT, SAMPLE, CommandTest, body_of, cutouts, editing, joint_of, load, run

SCENARIOS = ("collapse", "headshot", "shotgun", "burst", "explosion", "sprint-trip", "stairs", "ledge")


def named(items, name):
    return next(item for item in items if item["name"] == name)


class CutoutTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.rig = load(CUTOUT)
        self.model = self.folder / "figure.JSON"

    def save(self):
        self.model.write_text("\ufeff" + json.dumps(self.rig, indent=1), encoding="utf-8", newline="\r\n")
        return self.model

    def attach(self, slot, bone, attachment):
        self.rig["slots"].append({"name": slot, "bone": bone, "attachment": slot})
        self.rig["skins"][0]["attachments"][slot] = {slot: attachment}

    def bones(self, *options):
        return {body["name"]: body["bone"] for body in load(self.fit(self.save(), *options))["bodies"]}

    def corners(self, profile, name):
        return [len(shape["points"]) // 2 for shape in body_of(load(profile), name)["shapes"]]


class EveryFigure(CutoutTest):
    def test_it_fits_with_no_options_in_hinges_and_small_polygons_and_passes(self):
        for model in cutouts():
            with self.subTest(model.name):
                path = self.fit(model)
                profile = load(path)
                self.assertEqual((self.report["body_plan"], self.report["forward"]), ("humanoid", "+x"))
                self.assertEqual({joint["type"] for joint in profile["joints"]}, {"hinge"})
                self.assertLessEqual(max(max(self.corners(path, body["name"])) for body in profile["bodies"]), 8)
                for role in ("thigh", "shin", "foot"):
                    self.assertRegex(body_of(profile, role + "_r")["bone"], f"(front|near)-{role}")
                self.succeed("check", path)

    def test_every_death_ends_at_rest_in_the_plane_flipped_or_not(self):
        baked = self.folder / "deaths.glb"
        for model in cutouts():
            profile = self.fit(model)
            for side in (1, -1):
                options = [word for name in SCENARIOS for word in ("--scenario", name)] + ["--flipped"] * (side < 0)
                takes = self.succeed("simulate", profile, *options, "--bake", baked)["takes"]
                glb, root = Glb(baked), load(profile)["bodies"][0]["bone"]
                for take in takes:
                    with self.subTest(model=model.name, side=side, take=take["name"]):
                        self.assertIsNotNone(take["rest_time"])
                        self.assertLess(take["peak_joint_gap"], 0.01)
                        self.assertLess(take["peak_past_limit_deg"], 5)
                        places = glb.play(take["name"], glb.key_times(take["name"]))
                        self.assertLess(max(abs(place[:, 2]).max() for place in places.values()), 0.001)
                        ahead = {"shotgun": -1, "sprint-trip": 1, "stairs": 1, "ledge": 1}.get(take["name"])
                        if ahead:
                            self.assertGreater(places[root][-1, 0] * side * ahead, 0.1)


class Fitting(CutoutTest):
    def test_a_figure_that_is_drawn_facing_left_gets_its_knees_the_other_way(self):
        right = load(self.fit(self.save()))
        self.rig["bones"][0]["scaleX"] = -1
        path = self.fit(self.save())
        left = load(path)
        self.assertTrue(left["faces_left"])
        self.assertEqual(body_of(left, "shin_l")["bone"], "near-shin")
        for role in ("shin", "thigh", "forearm", "foot"):
            self.assertEqual(joint_of(left, role + "_l")["angle_deg"], joint_of(right, role + "_r")["angle_deg"])
        self.assertEqual(self.succeed("check", path)["files"][0]["findings"], [])

    def test_slots_and_the_central_body_can_be_chosen(self):
        self.assertNotIn("cape", self.bones().values())
        self.assertEqual(self.report["excluded_meshes"], ["cape"])
        bones = self.bones("--exclude", "far-hand", "--root", "torso")
        self.assertNotIn("far-hand", bones.values())
        self.assertEqual(next(iter(bones.values())), "torso")
        self.refuse(3, ['"tors"', '"torso"'], "fit", self.model, "-o", self.folder / "a.json", "--root", "tors")

    def test_skins_that_each_dress_a_part_are_worn_together(self):
        art = self.rig["skins"][0]["attachments"]
        legs = {slot: art.pop(slot) for slot in list(art) if slot.endswith(("thigh", "shin"))}
        self.rig["skins"] += [{"name": "jeans", "attachments": legs}, {"name": "tights", "attachments": legs},
                              {"name": "face", "attachments": {"head": art.pop("head")}}]
        self.assertEqual(len(self.bones()), 15)
        self.assertEqual(len(self.bones("--skin", "tights", "--skin", "face")), 15)
        bones = self.bones("--skin", "jeans")
        self.assertEqual((bones.get("head"), bones["chest"], bones["upper_arm_r"]), (None, "torso", "near-arm"))
        self.assertIn("these slots are empty: head", str(self.report["notices"]))

    def test_effects_and_whole_wings_are_left_out_and_a_coat_that_is_the_chest_is_not(self):
        path = self.fit(self.save(), name="before")
        self.rig["bones"] += [{"name": "wing", "parent": "torso", "x": 30, "rotation": 70},
                              {"name": "outer", "parent": "wing", "x": 40}]
        self.attach("feathers", "outer", {"x": 20, "width": 40, "height": 20})
        self.attach("lamp", "head", {"width": 200, "height": 200})
        self.rig["slots"][-1]["blend"] = "additive"
        named(self.rig["slots"], "torso")["name"] = "coat"
        self.rig["skins"][0]["attachments"]["coat"] = self.rig["skins"][0]["attachments"].pop("torso")
        self.assertEqual(self.bones()["chest"], "torso")
        self.assertEqual(self.report["excluded_meshes"], ["cape", "feathers", "lamp"])
        self.assertIn("outer", self.bones("--include", "feathers").values())
        self.succeed("update", path)
        self.assertEqual(len(load(path)["bodies"]), 15)

    def test_a_sword_under_the_root_joins_the_hand_and_a_shadow_stays_on_the_ground(self):
        self.rig["bones"].append({"name": "sword", "parent": "root", "x": 3, "y": 84})
        self.attach("sword", "sword", {"x": 30, "width": 60, "height": 6})
        self.attach("shadow", "root", {"width": 70, "height": 8})
        path, baked = self.fit(self.save(), "--prop", "sword=fixed"), self.folder / "fall.glb"
        sword = next(body["name"] for body in load(path)["bodies"] if body["bone"] == "sword")
        self.assertEqual(joint_of(load(path), sword)["parent"], "hand_r")
        self.succeed("simulate", path, "--bake", baked)
        start, end = Glb(baked).frames("death", [0, 20])["root"]
        numpy.testing.assert_allclose(end[1:], start[1:], atol=1e-4)

    def test_a_figure_seen_from_the_front_gets_mirrored_limits(self):
        self.rig["animations"] = {}
        for side, sign in (("near", -1), ("far", 1)):
            named(self.rig["bones"], side + "-thigh").update(y=-9 * sign, rotation=180)
            named(self.rig["bones"], side + "-shin")["rotation"] = 0
            named(self.rig["bones"], side + "-foot")["rotation"] = 90 * sign
            named(self.rig["bones"], side + "-arm").update(y=-14 * sign, rotation=-90 * sign)
            named(self.rig["bones"], side + "-forearm")["rotation"] = 0
        profile = load(self.fit(self.save()))
        self.assertEqual(body_of(profile, "hand_l")["bone"], "far-hand")
        for role in ("upper_arm", "forearm", "thigh", "shin"):
            left, right = (joint_of(profile, role + side) for side in ("_l", "_r"))
            self.assertEqual(left["angle_deg"], right["angle_deg"])
            turns = [Rotation.from_quat(one["child_frame"]["rotation"]).apply([1, 0, 0])[2] for one in (left, right)]
            self.assertAlmostEqual(turns[0], -turns[1], 3)

    def test_a_head_whose_pivot_lies_far_from_the_trunk_does_not_become_the_central_body(self):
        named(self.rig["bones"], "head").update(parent="hips", x=110)
        self.rig["skins"][0]["attachments"]["head"]["head"] = {"width": 100, "height": 100}
        self.assertEqual(self.bones()["pelvis"], "hips")

    def test_names_are_evidence_only(self):
        expected = self.bones("--exclude", "cape")
        names = {bone["name"]: f"b{index}" for index, bone in enumerate(self.rig["bones"])}
        text = json.dumps(self.rig)
        for old, new in names.items():
            text = text.replace(f'"{old}"', f'"{new}"')
        self.rig = json.loads(text)
        self.assertEqual(self.bones("--exclude", names["cape"]), {role: names[bone] for role, bone in expected.items()})

    def test_an_eye_a_blob_under_the_feet_and_a_foot_on_the_root_do_not_mislead_it(self):
        self.rig["bones"].append({"name": "dot", "parent": "head", "x": 14, "y": -3})
        self.attach("dot", "dot", {"x": 2, "width": 9, "height": 9})
        self.attach("blob", "root", {"width": 70, "height": 8})
        named(self.rig["bones"], "near-foot").update(parent="root", x=0, y=5, rotation=0)
        profile = load(self.fit(self.save()))
        self.assertEqual(profile["bodies"][0]["bone"], "hips")
        self.assertFalse({"dot", "root"} & {body["bone"] for body in profile["bodies"]})
        self.assertRegex(joint_of(profile, "foot_r")["parent"], "shin_r")

    def test_a_weighted_mesh_gets_a_body_for_each_major_bone(self):
        first = len(self.rig["bones"])
        self.rig["bones"] += [{"name": "whip1", "parent": "hips", "rotation": 90, "y": 10},
                              {"name": "whip2", "parent": "whip1", "x": 30},
                              {"name": "whip3", "parent": "whip2", "x": 30}]
        rows = ((0, 0), (0, 28), (1, 2), (1, 28), (2, 2), (2, 3))
        self.attach("whip", "whip1", {
            "type": "mesh", "uvs": [0] * 24,
            "vertices": [number for bone, x in rows for y in (-4, 4) for number in (1, first + bone, x, y, 1)],
            "triangles": [2 * row + corner for row in range(5) for corner in (0, 1, 3, 0, 3, 2)]})
        self.assertEqual([bone for bone in self.bones().values() if "whip" in bone], ["whip1", "whip2"])

    def test_a_bounding_box_is_the_shape_unless_it_is_for_something_else(self):
        self.attach("hit", "head", {"type": "boundingbox", "vertexCount": 6,
                                    "vertices": [0, -12, 30, -12, 30, 0, 15, 0, 15, 12, 0, 12]})
        self.attach("range", "hips", {"type": "boundingbox", "vertexCount": 3, "vertices": [-99, -99, 99, 0, -99, 99]})
        profile = self.fit(self.save())
        points = numpy.array([point for shape in body_of(load(profile), "head")["shapes"] for point in shape["points"]])
        self.assertEqual(len(self.corners(profile, "head")), 2)
        self.assertEqual({tuple(point) for point in numpy.round(points[:, :2] * 100)},
                         {(0, -12), (30, -12), (30, 0), (15, 0), (15, 12), (0, 12)})
        self.assertLess(numpy.ptp(body_of(load(profile), "pelvis")["shapes"][0]["points"], axis=0).max(), 0.3)

    def test_an_arm_that_swings_past_half_a_turn_widens_the_end_that_it_passes(self):
        self.rig["animations"]["throw"] = {"bones": {"near-arm": {"rotate": [{}, {"time": 1, "value": 204}]}}}
        path = self.fit(self.save())
        low, high = joint_of(load(path), "upper_arm_r")["angle_deg"]
        self.assertAlmostEqual(high - low, 70 + 200, delta=5)
        self.assertEqual(self.succeed("check", path, "--threshold", "clip_deg=6")["files"][0]["findings"], [])

    def test_a_creature_on_four_legs(self):
        self.rig.update(bones=[{"name": "root"}, {"name": "body", "parent": "root", "y": 50}], slots=[], animations={})
        self.attach("body", "body", {"width": 90, "height": 30})
        self.rig["bones"].append({"name": "skull", "parent": "body", "x": -25, "y": 15, "rotation": 100})
        self.attach("skull", "skull", {"x": 35, "width": 74, "height": 22})
        for number, x in enumerate((-36, -26, 26, 36)):
            self.rig["bones"] += [{"name": f"up{number}", "parent": "body", "x": x, "rotation": -105},
                                  {"name": f"low{number}", "parent": f"up{number}", "x": 26, "rotation": 30}]
            for bone in (f"up{number}", f"low{number}"):
                self.attach(bone, bone, {"x": 13, "width": 28, "height": 9})
        path = self.fit(self.save())
        self.assertEqual((self.report["body_plan"], self.report["forward"], len(self.report["bodies"])),
                         ("creature", "-x", 10))
        self.assertEqual(joint_of(load(path), "low0")["angle_deg"], [0, 140])
        self.succeed("check", path)


class WithTheOtherCommands(CutoutTest):
    def test_an_update_keeps_hand_edits_and_the_plane(self):
        path = self.fit(self.save())
        before = path.read_bytes()
        self.succeed("update", path)
        self.assertEqual(path.read_bytes(), before)
        with editing(path) as profile:
            joint_of(profile, "shin_r")["angle_deg"] = [0, 100]
            body_of(profile, "forearm_r")["shapes"][0]["points"][0][0] -= 0.02
        named(self.rig["bones"], "near-forearm")["x"] = 34
        self.save()
        self.succeed("update", path)
        self.assertEqual(joint_of(load(path), "shin_r")["angle_deg"], [0, 100])
        self.succeed("check", path)

    def test_tuning_goes_from_one_cutout_to_another_and_not_across_dimensions(self):
        with editing(donor := self.fit(self.save(), name="donor")) as profile:
            joint_of(profile, "shin_r")["angle_deg"] = [0, 100]
        for model in cutouts():
            path = self.fit(model, "--from", donor)
            self.assertAlmostEqual(joint_of(load(path), "shin_r")["angle_deg"][1], 100, delta=3)
        self.refuse(3, ["2D"], "fit", SAMPLE, "-o", self.folder / "a.json", "--from", donor)

    def test_a_batch_tells_skeletons_from_other_json_and_says_what_an_export_loses(self):
        (cast := self.folder / "cast").mkdir()
        shutil.copy(CUTOUT, cast)
        (cast / "settings.json").write_text("{}")
        for _ in range(2):
            entry, = self.succeed("batch", cast, "-o", cast, "--to", "mjcf", "--to", "unity", "--to", "gltf")["files"]
        self.assertIn("in their plane", " ".join(entry["outputs"][0]["losses"]))

    def test_a_batch_names_the_behaviours_that_a_bake_lacks(self):
        (cast := self.folder / "cast").mkdir()
        shutil.copy(CUTOUT, cast)
        entry, = self.succeed("batch", cast, "-o", cast, "--scenario", "shove")["files"]
        self.assertEqual([notice["code"] for notice in entry["notices"]].count("behaviour-unsuited"), 3)

    def test_what_has_no_meaning_is_refused(self):
        output = self.folder / "a.json"
        self.refuse(3, ["+x"], "fit", CUTOUT, "-o", output, "--forward", "+z")
        self.refuse(3, ["Spine"], "fit", SAMPLE, "-o", output, "--skin", "winter")
        self.refuse(3, ["2D"], "fit", SAMPLE, "-o", output, "--capsules")
        self.refuse(3, ["2D"], "simulate", self.fit(), "--flipped")
        with editing(path := self.fit(CUTOUT)) as profile:
            joint_of(profile, "head")["child_frame"]["rotation"] = [0, 0, 0, 1]
        self.assertIn("leaves its plane", run("check", path).stderr)
