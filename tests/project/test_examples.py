"""The installed package, used as a game would use it."""
import math
import re
import sys
import tempfile
import unittest
from pathlib import Path

import numpy
from scipy.spatial.transform import Rotation

from glb import Glb
from support import RAGSMITH, ROOT, SHARED, CommandTest, call, cutouts, load, needs_real_rigs, real_rigs

BUILD = RAGSMITH.parents[1]


def wrapped(degrees):
    return (degrees + 180) % 360 - 180


def hinge_angles(joint, parent, child):
    """Degrees by the profile's own rule, from the two bodies' angles in radians."""
    def frame(angles, key):
        return Rotation.from_euler("z", angles) * Rotation.from_quat(joint[key]["rotation"])
    return numpy.degrees((frame(parent, "parent_frame").inv() * frame(child, "child_frame")).as_rotvec()[:, 0])


class Examples(CommandTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="ragsmith game ")
        cls.addClassCleanup(folder.cleanup)
        cls.work, cls.prefix = Path(folder.name), Path(folder.name) / "moved"
        call("cmake", "--install", BUILD, "--prefix", cls.work / "installed")
        (cls.work / "installed").rename(cls.prefix)
        for name in ("game_loop", "ogre_creature", "box2d", "c99"):
            call("cmake", "-G", "Ninja", "-S", ROOT / "examples" / name, "-B", cls.work / name,
                 f"-DCMAKE_PREFIX_PATH={cls.prefix}", "-DCMAKE_CXX_FLAGS=-Wall -Werror",
                 "-DCMAKE_C_FLAGS=-Wall -Wextra -pedantic -Werror", "--no-warn-unused-cli")
            call("cmake", "--build", cls.work / name, "--parallel", 1)

    def example(self, name):
        return self.work / name / name

    @unittest.skipUnless((SHARED / "released").exists(), "the released files are not beside the checkout")
    def test_each_released_client_builds_unchanged_and_its_files_open_whole(self):
        for release in sorted((SHARED / "released").glob("*/")):
            call("cmake", "-G", "Ninja", "-S", release, "-B", self.work / release.name,
                 f"-DCMAKE_PREFIX_PATH={self.prefix}")
            call("cmake", "--build", self.work / release.name)
            # The client expects a person of the usual size.
            self.assertEqual(call(self.work / release.name / "client", release / "arnaud.ragdoll.json"), "ok\n")
            for profile in release.glob("*.ragdoll.json"):
                notices = self.succeed("simulate", profile, "--seconds", 0.2)["notices"]
                self.assertFalse({"unknown-field", "model-changed"} & {notice["code"] for notice in notices}, profile)
            for scenario in release.glob("*.scenario.json"):
                profile, copy = release / (scenario.name.split("-")[0] + ".ragdoll.json"), self.folder / scenario.name
                self.succeed("simulate", profile, "--scenario", scenario, "--save-scenario", copy)
                self.assertEqual(load(copy), load(scenario))
            for command, *options in map(str.split, (release / "options.txt").read_text(encoding="utf-8").splitlines()):
                self.assertLessEqual(set(options), set(re.findall(r"--[a-z-]+", call(RAGSMITH, command, "--help"))))

    def test_the_game_loop_runs_its_character_to_rest(self):
        *thuds, last = call(self.example("game_loop"), self.fit()).splitlines()
        self.assertTrue(thuds)
        state, place = last.split(": ")
        _, height, ahead = map(float, place.split())
        self.assertEqual(state, "at rest")
        self.assertLess(height, 0.25)
        self.assertGreater(ahead, 5, "four metres of running, and more by its momentum")

    def test_a_c99_program_needs_one_library_and_that_needs_only_the_runtimes(self):
        last = call(self.example("c99"), ROOT / "examples" / "c99" / "stick.ragdoll.json").splitlines()[-1]
        self.assertRegex(last, "^at rest")
        height, ahead, shove = map(float, re.findall(r"-?[\d.]+", last))
        self.assertTrue(height < 1 and ahead > 4.2 and shove > 20, last)
        loaded = set(re.findall(r"(\S+)\.so\S* =>", call("ldd", self.example("c99"))))
        self.assertEqual(loaded, {"libragsmith", "libstdc++", "libgcc_s", "libm", "libc"})
        library = next(self.prefix.rglob("lib*/libragsmith.so"))
        exported = call("nm", "--dynamic", "--just-symbols", "--defined-only", library).split()
        declared = re.findall(r"RAGSMITH_API .*?(ragsmith\w+)\(", (self.prefix / "include" / "ragsmith.h").read_text())
        self.assertEqual(sorted(exported), sorted(declared))

    def test_the_installed_program_writes_its_add_ons(self):
        for engine, part in (("godot4", "bin/libragsmith_godot.so"), ("unity", "Runtime/Plugins/Linux/libragsmith.so")):
            call(self.prefix / "bin" / "ragsmith", "addon", engine, "-o", self.folder / engine)
            self.assertNotIn("not found", call("ldd", self.folder / engine / part))

    def test_a_game_needs_no_qt_assimp_or_opengl(self):
        self.assertNotRegex(call("ldd", self.example("game_loop")), "Qt|assimp|GL|epoxy")
        call("cmake", "-S", ROOT, "-B", self.folder, "-DRAGSMITH_TOOLS=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON",
             "-DCMAKE_DISABLE_FIND_PACKAGE_assimp=ON")

    def test_installed_headers_need_only_each_other(self):
        headers = list((self.prefix / "include" / "ragsmith").iterdir())
        source = self.folder / "all.cpp"
        source.write_text("".join(f"#include <ragsmith/{header.name}>\n" for header in headers))
        call("c++", "-std=c++20", "-fsyntax-only", "-I", self.prefix / "include", "-I/usr/include/bullet", source)

    def assert_follows_and_falls_in_box2d(self, model, side, *options):
        path, baked = self.fit(model, *options), self.folder / "clip.glb"
        scenario = ROOT / "examples" / "box2d" / "alive.scenario.json"
        self.succeed("simulate", path, "--scenario", scenario, "--bake", baked)
        lines = call(self.example("box2d"), path, baked, *["--flipped"] * (side < 0)).splitlines()
        alive, falling = (numpy.array([line.split()[1:] for line in lines if line.startswith(state)], float)
                          for state in ("alive", "falling"))
        profile = load(path)
        column = {body["name"]: 3 * index for index, body in enumerate(profile["bodies"])}
        frames = Glb(baked).frames("death", numpy.arange(len(alive)) / 60)
        clip = {body["name"]: frames[body["bone"]] for body in profile["bodies"]}
        misses, past = [], 0
        for joint in profile["joints"]:
            ends = joint["parent"], joint["child"]
            wanted = hinge_angles(joint, *(numpy.arctan2(clip[end][:, 1, 0], clip[end][:, 0, 0]) for end in ends))
            driven, limp = (hinge_angles(joint, *(side * run[:, column[end] + 2] for end in ends))
                            for run in (alive, falling))
            misses.append(numpy.sqrt(numpy.mean(wrapped(driven - wanted) ** 2)))
            low, high = joint["angle_deg"]
            past = max(past, abs(wrapped(limp - (low + high) / 2)).max() - (high - low) / 2)
        print(f"{model.name}, side {side}: the worst joint tracks to {max(misses):.2f}° RMS, "
              f"and passes its limit by {past:.2f}°")
        self.assertLess(max(misses), 3)
        self.assertLess(past, 3, "Box2D itself allows 2°")
        root = clip[profile["bodies"][0]["name"]][:, :2, 3]
        self.assertLess(abs(alive[:, :2] * [side, 1] - root).max(), 0.002)
        self.assertGreater(root[-1, 0], 1, "it travels")
        self.assertLess(len(falling), 900, "it comes to rest")
        self.assertTrue(-0.02 < falling[-1, 1] < 0.6 * root[0, 1], falling[-1, 1])

    def test_box2d_tracks_a_clip_on_motors_and_falls_within_the_limits(self):
        for model in cutouts():
            for side, options in ((1, []), (-1, []), (-1, ["--capsules"])):
                with self.subTest(model=model.name, side=side, options=options):
                    self.assert_follows_and_falls_in_box2d(model, side, *options)

    def assert_dies_well(self, mesh, clip):
        profile = self.fit(mesh)
        moments = {}
        for line in call(self.example("ogre_creature"), mesh, profile, clip).splitlines():
            moment, x, y, z, bone = line.split(maxsplit=4)
            moments.setdefault(moment, {})[bone] = (float(x), float(y), float(z))
        self.assertEqual(list(moments), ["alive", "dying", "resting"])
        alive, dying, resting = moments.values()
        self.assertLess(max(math.dist(alive[bone], dying[bone]) for bone in alive), 0.001)
        bones = {body["name"]: body["bone"] for body in load(profile)["bodies"]}
        root = next(iter(bones.values()))
        self.assertLess(resting[root][1], 0.5 * alive[root][1])
        self.assertGreater(min(resting[bone][1] for bone in bones.values()), -0.02)
        hinges = [joint for joint in load(profile)["joints"] if joint["type"] == "hinge"]
        self.assertTrue(hinges)
        for joint in hinges:
            ends = bones[joint["parent"]], bones[joint["child"]]
            self.assertAlmostEqual(math.dist(*map(resting.get, ends)), math.dist(*map(alive.get, ends)), 3)

    def test_the_ogre_hound_dies_with_no_pop_and_no_stretch(self):
        call(sys.executable, ROOT / "examples" / "ogre_creature" / "make_hound.py", self.folder)
        self.assert_dies_well(self.folder / "hound.mesh", "walk")

    @needs_real_rigs
    def test_so_do_ogres_own_characters(self):
        self.assert_dies_well(real_rigs()["sinbad"]["path"], "RunBase")
        self.assert_dies_well(real_rigs()["ninja"]["path"], "Walk")
