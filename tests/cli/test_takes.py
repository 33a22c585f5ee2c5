"""Saved takes, and what is made of them: FBX, pictures and videos."""
import json
import shutil
import subprocess
import unittest
from unittest import mock

import numpy
from skimage.io import imread

from glb import Glb
from support import SAMPLE, CommandTest, body_of, call, editing, linux_only, load

SHOT = [{"time": 3, "type": "die"}, {"time": 3, "type": "hit", "body": "chest", "direction": [1, 0, 0], "impulse": 60}]
TAKES = [{"name": "Côté <1>", "start": "powered", "clip": "run", "events": SHOT},
         {"name": "spare", "ticked": False, "seconds": 0.2},
         {"name": "limp", "seconds": 0.5}]


class Takes(CommandTest):
    def setUp(self):
        super().setUp()
        self.model = shutil.copy(SAMPLE, self.folder / "hero.glb")
        self.profile = self.fit(self.model, name="hero")
        with editing(self.profile) as profile:
            profile["takes"] = TAKES

    def names(self, *options):
        return [take["name"] for take in self.succeed("simulate", self.profile, *options)["takes"]]

    def test_they_are_played_by_name_by_tick_or_all(self):
        self.assertEqual(self.names("--take", "spare"), ["spare"])
        self.assertEqual(self.names("--ticked-takes"), ["Côté <1>", "limp"])
        self.assertEqual(self.names("--all-takes", "--scenario", "headshot", "--seconds", 0.1),
                         ["Côté <1>", "spare", "limp", "headshot"])
        self.assertEqual(self.names("--seconds", 0.1), ["death"])
        error = self.refuse(3, ["hero", "limp"], "simulate", self.profile, "--take", "lump")
        self.assertEqual(error["code"], "no-such-take")

    def test_a_bad_take_is_named_and_stops_nothing_else(self):
        with editing(self.profile) as profile:
            profile["takes"] = [TAKES[2], TAKES[2]]
        self.refuse(3, ["hero", "/takes/1/name"], "simulate", self.profile, "--all-takes")
        self.assertEqual(self.names("--seconds", 0.1), ["death"])

    def test_an_update_keeps_them_and_a_fit_backs_them_up(self):
        with editing(self.profile) as profile:
            profile["bodies"][0]["bind"]["position"][1] += 0.05
        self.succeed("update", self.profile)
        self.assertEqual(load(self.profile)["takes"], TAKES)
        self.fit(self.model, name="hero")
        self.assertEqual(load(f"{self.profile}.bak")["takes"], TAKES)

    def test_a_batch_bakes_them_and_keeps_their_stages_linked(self):
        (self.folder / "yard.obj").write_text("v -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3\n")
        with editing(self.profile) as profile:
            profile["takes"] = [{**TAKES[2], "stage": "mesh", "stage_file": "yard.obj"}]
        out = self.folder / "out"
        self.succeed("batch", self.folder, "-o", out, "--all-takes", "--no-trials")
        self.assertEqual(list(Glb(out / "hero.deaths.glb").clips), ["limp"])
        self.assertEqual(load(out / "hero.ragdoll.json")["takes"][0]["stage_file"], "../yard.obj")
        for _ in range(2):
            report = self.succeed("batch", self.folder, "-o", self.folder, "--take", "limp", "--fbx", "--no-trials",
                                  "--exclude", "out/*")
            self.assertEqual(report["summary"]["passed"], 1)
        self.assertTrue((self.folder / "hero.deaths.fbx").exists())

    def test_an_fbx_replaces_only_a_bake_and_reads_back_as_the_same_character(self):
        bake, model = self.folder / "deaths.FBX", self.folder / "other.fbx"
        self.succeed("simulate", self.profile, "--take", "limp", "--bake", bake)
        first = bake.read_bytes()
        self.succeed("simulate", self.profile, "--take", "limp", "--bake", bake)
        self.assertEqual(bake.read_bytes(), first)
        refitted = load(self.fit(bake))
        for own in load(self.profile)["bodies"]:
            read = body_of(refitted, own["name"])
            self.assertEqual(own["bone"], read["bone"])
            numpy.testing.assert_allclose(own["bind"]["position"], read["bind"]["position"], atol=1e-3)
        model.write_bytes(first.replace(b"Ragsmith", b"Someones"))
        self.refuse(2, ["a model"], "simulate", self.profile, "--bake", model)

    def test_real_forces_throw_a_heavy_character_less(self):
        heavy, bake = self.fit(SAMPLE, "--mass", 300), self.folder / "blast.glb"
        flights = []
        for options in ([], ["--real-forces"]):
            self.succeed("simulate", heavy, "--scenario", "explosion", "--seconds", 1, "--bake", bake, *options)
            hips = Glb(bake).play("death", [0, 1])[load(heavy)["bodies"][0]["bone"]]
            flights.append(abs(hips[1, 2] - hips[0, 2]))
        self.assertLess(flights[1], flights[0] / 2)

    def test_the_picture_has_a_row_for_each_take(self):
        picture = self.folder / "takes.png"
        self.succeed("simulate", self.profile, "--all-takes", "--picture", picture)
        self.assertEqual(imread(picture).shape, (3 * 262 - 2, 6 * 302 - 2, 3))

    @unittest.skipUnless(shutil.which("ffprobe"), "ffmpeg is not installed")
    @linux_only("test_windows has a stand-in for its ffmpeg")
    def test_ffprobe_reads_each_kind_of_video(self):
        kinds = (("mp4", "h264", 1280, 30), ("webm", "vp9", 1280, 30), ("GIF", "gif", 640, 20))
        for extension, codec, width, fps in kinds:
            video = self.folder / f"-death: %d.{extension}"
            self.succeed("simulate", self.profile, "--scenario", "explosion", "--seconds", 0.4, "--video", video)
            probed = call("ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", video)
            stream, = json.loads(probed)["streams"]
            self.assertEqual((stream["codec_name"], stream["width"]), (codec, width))
            self.assertAlmostEqual(int(stream["nb_read_frames"]) / fps, 0.9, delta=0.06)
            frames = subprocess.check_output(["ffmpeg", "-v", "error", "-i", video, "-s", "64x36", "-pix_fmt", "gray",
                                              "-f", "rawvideo", "-"])
            first, *_, last = numpy.frombuffer(frames, numpy.uint8).reshape(-1, 64 * 36).astype(int)
            self.assertGreater(numpy.abs(first - last).max(), 40)

    @linux_only("test_windows has a stand-in for its ffmpeg")
    def test_a_video_needs_an_ffmpeg_that_works(self):
        video = self.folder / "death.mp4"
        with mock.patch.dict("os.environ", PATH=str(self.folder)):
            error = self.refuse(4, ["ffmpeg"], "simulate", self.profile, "--video", video)
            self.assertEqual(error["code"], "no-ffmpeg")
            (self.folder / "ffmpeg").write_text("#!/bin/sh\nexit 1\n")
            (self.folder / "ffmpeg").chmod(0o755)
            self.refuse(4, ["death.mp4", "ffmpeg"], "simulate", self.profile, "--video", video)
        self.assertFalse(video.exists())
