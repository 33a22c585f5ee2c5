"""The behaviours on real rigs, by what the command line says."""
import json

import numpy

from glb import Glb
from support import CommandTest, load, needs_real_rigs, real_rigs

ALL = ["balance", "catch-fall", "protect-head", "windmill", "writhe"]


@needs_real_rigs
class Behaviours(CommandTest):
    def play(self, profile, speed, direction, seconds, at):
        """The report, and the root body's frames."""
        scenario, baked = self.folder / "push.json", self.folder / "push.glb"
        scenario.write_text(json.dumps({
            "format": "ragsmith-scenario", "version": 1, "start": "powered", "gait": "idle", "behaviours": ALL,
            "seconds": seconds, "events": [{"time": at, "type": "push", "direction": direction, "speed": speed}]}))
        report = self.succeed("simulate", profile, "--scenario", scenario, "--bake", baked)
        root = load(profile)["bodies"][0]["bone"]
        return report, Glb(baked).frames("death", numpy.arange(seconds * 10) / 10)[root]

    def stands(self, rig):
        _, frames = self.play(self.fit(rig["path"]), 0.2, [0.5, 0, -1], 13, at=10)
        places = frames[:, :3, 3]
        return abs(places - places[0]).max() < 0.25 * max(places[0, 1], 0.8)

    def test_humanoids_stand_for_ten_seconds_and_take_a_nudge(self):
        humanoids = {name: rig for name, rig in real_rigs().items() if rig["body_plan"] == "humanoid"}
        self.assertEqual({name for name, rig in humanoids.items() if not self.stands(rig)}, set())

    def test_an_animal_stands_on_four_legs_and_goes_down_on_its_side(self):
        profile = self.fit(real_rigs()["fox"]["path"])
        report, frames = self.play(profile, 1.5, [1, 0, 0], 9, at=3)
        turned = frames[:, :3, :3] @ numpy.linalg.inv(frames[0, :3, :3])
        self.assertGreater(turned[:30, 1, 1].min(), 0.95)
        self.assertGreater(abs(turned[-1, 1, 0]), 0.7)
        said = [notice["cause"] for notice in report["notices"] if notice["code"] == "behaviour-unsuited"]
        self.assertTrue(any("catch-fall" in cause for cause in said), said)
