"""The skin of bakes with severed limbs, grips, extra joints and strands, as a viewer would move it."""
import json
import os
import shutil
import subprocess
import unittest

import numpy
from numpy.linalg import norm
from numpy.testing import assert_allclose
from scipy.spatial import cKDTree

from glb import Glb
from ragdolls import degrees_of, matrix, turn_of
from rigs import Rig
from skin import Skin, edge_lengths
from support import (CUTOUT, HELPERS, RAGSMITH, SAMPLE, CommandTest, body_of, call, editing, joint_of, load,
                     needs_real_rigs, real_rigs)

NODE_MODULES = RAGSMITH.parents[1] / "validator" / "node_modules"
CUT = 0.5
FROM_THE_CUT = numpy.arange(CUT, 2, 1 / 24)  # On keys and between them.
DIE = {"time": CUT, "type": "die"}
GRIP = {"position": [0.1, 0, 0.05], "rotation": [0.6, 0, 0, 0.8]}


def sever(body, time=CUT):
    return {"time": time, "type": "sever", "joint": body}


def winding(points, triangles):
    """1 for a point inside a closed surface, and 0 outside."""
    def dot(a, b):
        return (a * b).sum(axis=-1)

    a, b, c = (arm / norm(arm, axis=-1, keepdims=True) for arm in triangles.swapaxes(0, 1)[:, None] - points[:, None])
    return numpy.arctan2(dot(a, numpy.cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a)).sum(axis=1) / (2 * numpy.pi)


class BakeTest(CommandTest):
    def scenario(self, name, *events, **settings):
        file = self.folder / f"{name}.json"
        fields = {"format": "ragsmith-scenario", "version": 1, "start": "animated", "gait": "idle", "seconds": 2,
                  "events": events, **settings}
        file.write_text(json.dumps({key: value for key, value in fields.items() if value is not None}))
        return "--scenario", file

    def bake(self, profile, *options, name="bake.glb"):
        self.succeed("simulate", profile, "--bake", self.folder / name, *options)
        return self.folder / name

    def skin(self, profile, *events):
        return Skin(self.bake(profile, *self.scenario("only", *events)))

    def armed(self):
        """With a prop from another file in its right hand."""
        file = self.fit(SAMPLE, "--prop-file", f"hand_r={SAMPLE}", "--prop", "mannequin=fixed")
        with editing(file) as profile:
            prop = next(body for body in profile["bodies"] if body["bone"] == "mannequin")
            prop.update(grip=GRIP, shapes=[{"type": "sphere", "center": [0, 0, 0], "radius": 0.05}], mass=1)
        return file


class Severing(BakeTest):
    def check_arm(self, profile, *events):
        """An elbow or a knee that bends stretches its own skin, so only the cut's edges are held to 10%."""
        whole, cut = self.skin(profile, *events), self.skin(profile, *events, sever("upper_arm_l"))
        arm = whole.weight_below(body_of(load(profile), "upper_arm_l")["bone"])
        at_cut = (arm.max(axis=1) > 0) & (arm.min(axis=1) < 0.9999)
        self.assertGreater(at_cut.sum(), 100)
        bind = edge_lengths(whole.points[whole.triangles])
        figures = []
        for skin in cut, whole:
            lengths = edge_lengths(skin.corners("death", FROM_THE_CUT))[:, ~skin.is_cap]
            figures.append([(lengths.max(axis=0) / before)[edges].max() - 1
                            for before in (lengths[0], bind) for edges in (at_cut, slice(None))])
            print("{}: since the cut {:.1%} there, {:.1%} anywhere; since the bind pose {:.1%} and {:.1%}".format(
                "cut" if skin is cut else "whole", *figures[-1]))
            self.assertLess((lengths - lengths[0]).max(), 0.05, "metres")
        self.assertLess(figures[0][0], 0.1)

        start, end = cut.corners("death", [CUT, 2])[:, ~cut.is_cap][:, at_cut].mean(axis=2)
        self.assertGreater(norm(numpy.ptp(end, axis=0)), norm(numpy.ptp(start, axis=0)) + 0.05, "it has parted")

    def test_a_severed_arm_grows_no_edge_at_the_cut_by_a_tenth(self):
        self.check_arm(self.fit())

    @needs_real_rigs
    def test_where_no_joint_bends_it_grows_no_edge_anywhere(self):
        file = self.fit(real_rigs()["ual-rigify"]["path"])
        with editing(file) as profile:
            for joint in joint_of(profile, "forearm_l"), joint_of(profile, "hand_l"):
                parent, child = (matrix(**body_of(profile, joint[end])["bind"]) for end in ("parent", "child"))
                rest = numpy.linalg.inv(parent) @ child @ matrix(**joint["child_frame"])
                joint["parent_frame"]["rotation"] = list(turn_of(rest).as_quat())
                joint["type"] = "fixed"
        skin = Skin(self.bake(file, *self.scenario("still", sever("upper_arm_l"), gait=None)))
        corners = skin.corners("death", FROM_THE_CUT)[:, ~skin.is_cap]
        self.assertGreater(norm(corners[-1] - corners[0], axis=-1).max(), 1, "the arm has fallen")
        lengths = edge_lengths(corners)
        growth = (lengths.max(axis=0) / edge_lengths(skin.points[skin.triangles])[~skin.is_cap]).max() - 1
        print(f"with no joint bending: {growth:.1%} anywhere, since the bind pose")
        self.assertLess(growth, 0.1)

    @needs_real_rigs
    def test_nor_does_it_on_a_real_rig_that_lives_or_dies(self):
        profile = self.fit(real_rigs()["ual-rigify"]["path"])
        self.check_arm(profile)
        self.check_arm(profile, DIE)

    def test_nothing_shows_until_the_cut_and_nothing_pops_at_it(self):
        profile, times = self.fit(), [0, 0.21, CUT, CUT + 1 / 60]
        whole = self.skin(profile).corners("death", times)
        skin = self.skin(profile, sever("upper_arm_l"), sever("thigh_r"), sever("head"))
        corners = skin.corners("death", times)
        assert_allclose(corners[:3, ~skin.is_cap], whole[:3], atol=1e-4)
        assert_allclose(corners[3, ~skin.is_cap], whole[3], atol=0.01)
        self.assertGreater(winding(corners[0, skin.is_cap].mean(axis=1), whole[0]).min(), 0.9, "the caps are inside")

    def test_a_limb_that_a_clip_scales_keeps_its_size(self):
        rig = Rig()
        rig.key_scale("idle", "upper_arm_l", 1.5)
        profile = self.fit(rig.save(self.folder / "swollen.glb"))
        whole, cut = self.skin(profile), self.skin(profile, sever("upper_arm_l"), sever("forearm_l"))
        self.assertGreater(norm(whole.frames("death", [CUT])["upper_arm_l"][0, :3, 0]), 1.1)
        assert_allclose(cut.corners("death", [CUT])[:, ~cut.is_cap], whole.corners("death", [CUT]), atol=1e-4)

    def test_each_side_of_a_cut_is_closed(self):
        profile = self.fit()

        def open_edges(corners):
            ends = numpy.concatenate([corners, numpy.roll(corners, 1, axis=1)], axis=2).reshape(-1, 6)
            return (cKDTree(ends).query(numpy.roll(ends, 3, axis=1))[0] > 1e-6).sum()

        skin = self.skin(profile, sever("upper_arm_l"), sever("shin_r"))
        before, after = skin.corners("death", [0, 2])
        self.assertGreater(open_edges(after[~skin.is_cap]), open_edges(before[~skin.is_cap]) + 50)
        self.assertEqual(open_edges(after), open_edges(before[~skin.is_cap]))

    def test_takes_with_other_cuts_do_not_change_each_other(self):
        profile = self.armed()
        takes = {"whole": [DIE], "arm": [sever("upper_arm_r"), sever("forearm_r", 0.8)],
                 "elbow": [sever("forearm_r"), sever("upper_arm_l", 1), {**DIE, "time": 1.2}]}
        scenarios = [word for name, events in takes.items() for word in self.scenario(name, *events)]
        frames = numpy.array([0, 5, 6, 7, 14, 22, 42])
        together = Skin(self.bake(profile, *scenarios, "--fps", 24, "--trim-start", 0.25, "--keep-place",
                                  "--root-motion", "root"))
        for name, events in takes.items():
            alone = self.skin(profile, *events)
            assert_allclose(together.corners(name, frames / 24)[:, ~together.is_cap],
                            alone.corners("death", 0.25 + frames / 24)[:, ~alone.is_cap], atol=1e-3, err_msg=name)
        prop = together.weight_below("mannequin").min(axis=1) == 1
        self.assertEqual(prop.sum(), (~together.is_cap).sum() / 2)

    def test_a_break_force_parts_the_skin(self):
        file = self.fit()
        with editing(file) as profile:
            joint_of(profile, "forearm_l")["break_force"] = 1
        skin = Skin(self.bake(file, "--scenario", "explosion", "--seconds", 1, "--root-motion", "none"))
        places = skin.play("death", [0, 1])
        self.assertGreater(numpy.ptp(norm(places["forearm_l"] - places["upper_arm_l"], axis=1)), 0.2)
        lengths = edge_lengths(skin.corners("death", [0, 1]))
        self.assertLess((lengths[1] - lengths[0]).max(), 0.1)

    def test_a_cutout_parts_with_no_caps(self):
        skin = self.skin(self.fit(CUTOUT), sever("forearm_l"))
        lengths = edge_lengths(skin.corners("death", [CUT, 2]))
        self.assertLess((lengths[1] - lengths[0]).max(), 0.05)
        self.assertFalse(skin.is_cap.any())

    def test_an_animation_only_bake_keeps_the_models_bones(self):
        profile = self.fit()
        whole, cut = (Glb(self.bake(profile, *self.scenario("only", *events), "--animation-only"))
                      for events in ([], [sever("upper_arm_l")]))
        self.assertEqual(cut.nodes, whole.nodes)
        self.assertLess(cut.play("death", [2])["upper_arm_l"][0, 1], 0.9)

    @unittest.skipUnless(NODE_MODULES.exists(), "scripts/test has not installed gltf-validator")
    def test_the_validator_finds_no_error(self):
        file = self.bake(self.armed(), *self.scenario("only", sever("upper_arm_r"), sever("head", 1)))
        errors = subprocess.check_output(["node", HELPERS / "validate_gltf.js", file],
                                         env={**os.environ, "NODE_PATH": NODE_MODULES})
        self.assertEqual(json.loads(errors), [])

    @unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
    def test_blender_moves_the_skin_of_an_fbx_alike(self):
        profile, out = self.armed(), self.folder / "points.npy"
        scenario = self.scenario("only", sever("upper_arm_l"), sever("thigh_r"))
        expected = Skin(self.bake(profile, *scenario)).corners("death", [1.5]).reshape(-1, 3)
        call("blender", "--background", "--python-exit-code", 1, "--python", HELPERS / "blender_skin.py", "--",
             self.bake(profile, *scenario, name="bake.fbx"), "death", 90, out)
        found = numpy.load(out)
        self.assertLess(max(cKDTree(found).query(expected)[0].max(), cKDTree(expected).query(found)[0].max()), 0.001)


class Extras(BakeTest):
    def frames(self, profile, times=(0, 0.5, 1)):
        return Glb(self.bake(profile, *self.scenario("run", gait="run"))).frames("death", times)

    def test_a_prop_is_held_by_its_grip(self):
        frames = self.frames(self.armed())
        assert_allclose(numpy.linalg.solve(frames["hand_r"], frames["mannequin"]), [matrix(**GRIP)] * 3, atol=1e-3)

    def test_an_extra_joint_holds_the_hands_together(self):
        file = self.fit()
        with editing(file) as profile:
            profile["extra_joints"] = [{"name": "cuffs", "type": "strap", "first": "hand_l", "second": "hand_r",
                                        "first_point": [0, 0, 0], "second_point": [0, 0, 0], "length": 0.1}]
        frames = self.frames(file)
        self.assertLess(norm((frames["hand_l"] - frames["hand_r"])[:, :3, 3], axis=1).max(), 0.11)

    def test_a_strand_swings(self):
        stiff, swung = (self.frames(self.fit(SAMPLE, *options), [1])
                        for options in ((), ("--swing", "thumb_01_l=hair")))
        self.assertGreater(degrees_of(turn_of(swung["thumb_03_l"][0]) * turn_of(stiff["thumb_03_l"][0]).inv()), 5)
        assert_allclose(swung["hand_l"], stiff["hand_l"], atol=1e-4)
