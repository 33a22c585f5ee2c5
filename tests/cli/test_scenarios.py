"""Scenarios, takes and the choices of a bake, on the command line."""
import json

import numpy

import zoo
from glb import Glb
from support import CUTOUT, SAMPLE, CommandTest, load

TABLE = "v -3 -1 -3\nv -3 -1 3\nv 3 -1 3\nv 3 -1 -3\nv -3 0 -3\nv -3 0 3\nv 3 0 3\nv 3 0 -3\nf 5 6 7 8\nf 4 3 2 1\n"


class Scenarios(CommandTest):
    def setUp(self):
        super().setUp()
        self.profile = self.fit()
        self.file = self.folder / "bake.glb"

    def simulate(self, *options):
        return self.succeed("simulate", self.profile, "--bake", self.file, *options)

    def bytes_of(self, *options):
        self.simulate(*options)
        return self.file.read_bytes()

    def test_a_saved_scenario_replays_to_the_same_bytes(self):
        (self.folder / "table.obj").write_text(TABLE)
        saved, bakes = self.folder / "runs" / "saved.scenario.json", set()
        for options in ([], ["--scenario", "shotgun", "--seed", 7], ["--scenario", "sprint-trip", "--stage", "slope"],
                        ["--clip", "walk", "--at", 0.31, "--speed", 2.1, "--stage", self.folder / "table.obj"]):
            with self.subTest(options):
                first = self.bytes_of(*options, "--save-scenario", saved)
                self.assertTrue(self.bytes_of("--scenario", saved) == first)
                bakes.add(first)
        self.assertEqual(len(bakes), 4)

    def test_each_scenario_and_seed_is_a_clip(self):
        result = self.simulate("--scenario", "headshot", "--scenario", "burst", "--seed", 4, "--takes", 2)
        names = ["headshot_4", "headshot_5", "burst_4", "burst_5"]
        self.assertEqual([take["name"] for take in result["takes"]], names)
        self.assertEqual((result["seed"], result["seconds"]), (4, result["takes"][0]["seconds"]))
        several = Glb(self.file)
        self.assertEqual(list(several.clips), names)
        for take in result["takes"]:
            self.assertAlmostEqual(several.key_times(take["name"])[-1], take["seconds"], places=2)
            self.assertLessEqual({"shot", "death"}, {mark["kind"] for mark in take["marks"]})
        self.simulate("--scenario", "burst", "--seed", 5)
        alone = Glb(self.file).play("death", [1])
        numpy.testing.assert_array_equal(alone["head"], several.play("burst_5", [1])["head"])

    def test_an_option_replaces_only_what_it_names(self):
        given, saved = self.folder / "given.json", self.folder / "saved.json"
        self.simulate("--clip", "walk", "--at", 0.25, "--seed", 9, "--seconds", 0.5, "--save-scenario", given)
        self.assertTrue(self.bytes_of("--scenario", given, "--at", 0.5, "--save-scenario", saved)
                        == self.bytes_of("--clip", "walk", "--at", 0.5, "--seed", 9, "--seconds", 0.5))
        given.write_text(json.dumps({**json.loads(given.read_text()), "sede": 1}))
        notice, = self.simulate("--scenario", given)["notices"]
        self.assertIn("sede", notice["place"] + notice["cause"])

    def test_behaviours_that_cannot_act_are_notices(self):
        def unsuited(result):
            return [notice["cause"] for notice in result["notices"] if notice["code"] == "behaviour-unsuited"]

        def play(profile, scenario, *options):
            return self.succeed("simulate", profile, "--scenario", scenario, "--seconds", 0.1, *options)

        saved = self.folder / "saved.json"
        shoved = play(self.profile, "shove", "--save-scenario", saved)
        self.assertEqual(unsuited(shoved), [])
        self.assertLessEqual({"peak_assist_force", "assist_impulse"}, set(shoved) & set(shoved["takes"][0]))
        self.assertNotIn("assist_impulse", play(self.profile, "headshot"))
        saved.write_text(json.dumps({**load(saved), "start": "animated"}))
        self.assertRegex(*unsuited(play(self.profile, saved)), "starts animated")
        flat = unsuited(play(self.fit(CUTOUT, name="flat"), "wounded", "--takes", 2))
        self.assertEqual([cause.split('"')[1] for cause in flat], ["balance", "catch-fall", "protect-head"])
        self.assertEqual(zoo.make(1, self.folder / "beast.glb").plan, "quadruped")
        beast = self.fit(self.folder / "beast.glb", name="beast")
        self.assertIn("takes no steps", unsuited(play(beast, "shove"))[0])

    def test_options_are_not_scaled_with_a_built_in_scenario(self):
        giant, saved = self.fit(SAMPLE, "--height", 7.2, name="giant"), self.folder / "saved.json"
        self.succeed("simulate", giant, "--scenario", "headshot", "--seconds", 1, "--speed", 3,
                     "--save-scenario", saved)
        scenario = load(saved)
        self.assertEqual((scenario["seconds"], scenario["speed"]), (1, 3))
        self.assertAlmostEqual(scenario["events"][0]["time"], 0.6, delta=0.02)

    def test_a_trim_at_another_frame_rate_keeps_the_motion(self):
        self.simulate("--seconds", 2)
        whole = Glb(self.file)
        self.simulate("--seconds", 2, "--trim-start", 0.5, "--trim-end", 1.5, "--fps", 30, "--keep-place")
        part, times = Glb(self.file), numpy.arange(31) / 30
        numpy.testing.assert_allclose(part.key_times("death"), times, atol=1e-6)
        numpy.testing.assert_allclose(part.play("death", times)["head"], whole.play("death", times + 0.5)["head"],
                                      atol=1e-4)

    def test_the_travel_goes_where_it_is_asked_to(self):
        for form in ([], ["--animation-only"]):
            ends = {}
            for motion in ("body", "root", "none"):
                self.simulate("--clip", "run", "--seconds", 1, "--root-motion", motion, *form)
                ends[motion] = Glb(self.file).play("death", [0, 1])
            travel = numpy.diff(ends["body"]["pelvis"], axis=0)[0] * [1, 0, 1]
            self.assertGreater(travel[2], 1)
            numpy.testing.assert_allclose(ends["root"]["head"], ends["body"]["head"], atol=1e-4)
            numpy.testing.assert_allclose(numpy.diff(ends["root"]["root"], axis=0)[0], travel, atol=1e-4)
            numpy.testing.assert_allclose(ends["none"]["head"][1] + travel, ends["body"]["head"][1], atol=1e-4)
            numpy.testing.assert_allclose(numpy.diff(ends["none"]["root"], axis=0), 0, atol=1e-4)

    def test_what_cannot_be_done_is_named_and_changes_no_file(self):
        self.file.write_text("old")
        command = ("simulate", self.profile, "--bake", self.file)
        self.refuse(3, ['"shotgun"'], *command, "--scenario", "shotgn")
        self.refuse(3, ['"stairs"'], *command, "--stage", "stair")
        self.refuse(3, ["missing.obj"], *command, "--stage", self.folder / "missing.obj")
        self.refuse(3, ["trim", "1.00 s"], *command, "--seconds", 1, "--trim-start", 2)
        self.refuse(2, ["--trim-start"], *command, "--trim-start", 2, "--trim-end", 1)
        self.refuse(2, ["--takes"], *command, "--takes", 0)
        self.refuse(2, ["overwrite"], *command, "--save-scenario", self.profile)
        self.refuse(2, ["--bake"], "simulate", self.profile, "--fps", 30)
        self.assertEqual(self.file.read_text(), "old")
