"""Directed deaths."""
import json
import math

from support import CUTOUT, CommandTest, load, run


class Direct(CommandTest):
    def test_the_take_reaches_the_goal_and_its_scenario_bakes_to_the_same_bytes(self):
        profile = self.fit()
        bake, again, saved = (self.folder / name for name in ("a.glb", "b.glb", "a.json"))
        result = self.succeed("direct", profile, "--scenario", "headshot", "--end-at", "-.3,-0.5", "--face", "up",
                              "--heading", "-160", "--bake", bake, "--save-scenario", saved)
        self.assertLess(math.dist(result["end_at"], (-0.3, -0.5)), 0.25)
        self.assertLess(abs(math.remainder(result["heading_deg"] + 160, 360)), 30)
        self.assertEqual((result["reached"], result["face"]), (True, "up"))
        self.succeed("simulate", profile, "--scenario", saved, "--bake", again)
        self.assertEqual(bake.read_bytes(), again.read_bytes())

    def test_a_goal_out_of_reach_gives_the_nearest_take(self):
        saved = self.folder / "far.json"
        ran = run("direct", self.fit(CUTOUT), "--end-at", "-9,0", "--save-scenario", saved, "--json")
        result = json.loads(ran.stdout)
        self.assertEqual((ran.returncode, result["reached"]), (1, False))
        self.assertEqual(result["notices"][-1]["code"], "out-of-reach")
        self.assertRegex(ran.stderr, r"\d\.\d\d m off")
        self.assertLess(result["end_at"][0], -0.5)
        self.assertAlmostEqual(result["distance"], 9 + result["end_at"][0], places=2)
        self.assertEqual({(event["type"], event["direction"][2]) for event in load(saved)["events"]}, {("push", 0)})

    def test_what_cannot_be_directed_is_refused(self):
        profile = self.fit()
        for place in ("1", "1,", "1,2,3", "nan,0", "a,b", "1e9,0"):
            self.refuse(2, ["--end-at"], "direct", profile, "--end-at", place)
        self.refuse(2, ["fitted"], "direct", profile, "--end-at", "0,0", "--save-scenario", profile)
        self.refuse(3, ["headshot"], "direct", profile, "--end-at", "0,0", "--scenario", "hedshot")
        alive = self.folder / "alive.json"
        alive.write_text(json.dumps({"format": "ragsmith-scenario", "version": 1, "start": "animated"}))
        error = self.refuse(3, ["alive.json"], "direct", profile, "--end-at", "0,0", "--scenario", alive)
        self.assertEqual(error["code"], "never-falls")
