"""What only the Windows build can get wrong. It runs under Wine, as do the command line's own tests."""
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy

import wine
from support import RAGSMITH, ROOT, SAMPLE, CommandTest, call, cutouts, load, needs_real_rigs, real_rigs, run
from window import WindowTest, screenshot, soon, xdotool

BIN = wine.FOLDER / "bin"
PREFIX = Path(os.environ["WINEPREFIX"])
USER = PREFIX / "drive_c" / "users" / PREFIX.owner()
EDITOR = BIN / "ragsmith-editor.exe"
STAND_IN = wine.FOLDER.parent / "stand_in.exe"


def setUpModule():
    call("x86_64-w64-mingw32-g++-posix", "-std=c++20", "-municode", "-static",
         Path(__file__).with_name("stand_in_windows.cpp"), "-o", STAND_IN)


def scratch_folders():
    return set(USER.glob("**/Temp/ragsmith-*"))


def install_blender(test):
    folder = PREFIX / "drive_c" / "Program Files" / "Blender Foundation" / "Blender 4.2"
    folder.mkdir(parents=True)
    test.addCleanup(shutil.rmtree, folder.parent)
    shutil.copy(STAND_IN, folder / "blender.exe")
    test.enterContext(mock.patch.dict(os.environ, ARGUMENTS=wine.windows_path(test.folder / "arguments"),
                                      PRODUCT=wine.windows_path(test.folder / "product")))
    model = test.folder / "勇者.blend"
    model.write_bytes(b"BLENDER-v402")
    return model


class BothSystems(CommandTest):
    def test_a_profile_that_is_saved_on_one_opens_on_the_other_with_no_byte_changed(self):
        model = self.folder / "モデル" / "勇者.glb"
        model.parent.mkdir()
        shutil.copy(SAMPLE, model)
        profile = self.folder / "ragdolls" / "勇者.ragdoll.json"
        for write, read in ((lambda *words: call(RAGSMITH, *words), self.succeed),
                            (self.succeed, lambda *words: call(RAGSMITH, *words))):
            write("fit", model, "-o", profile)
            saved = profile.read_bytes()
            self.assertNotIn(b"\r", saved)
            self.assertEqual(load(profile)["source"]["file"], "../モデル/勇者.glb")
            read("update", profile)
            self.assertEqual(profile.read_bytes(), saved)

    def test_a_fit_reads_the_same(self):
        self.assertEqual(run("inspect", SAMPLE).stdout, call(RAGSMITH, "inspect", SAMPLE))

    @needs_real_rigs
    def test_every_real_rig_fits_with_the_same_roles_and_passes_the_check(self):
        def roles(profile):
            return [(body["bone"], body["role"]) for body in load(profile)["bodies"]]

        for model in [rig["path"] for rig in real_rigs().values()] + cutouts():
            with self.subTest(model.name):
                here, there = self.folder / "linux.ragdoll.json", self.fit(model)
                call(RAGSMITH, "fit", model, "-o", here)
                self.assertEqual(roles(there), roles(here))
                self.succeed("check", there, here)


class Paths(CommandTest):
    def mount(self, name):
        """Makes a folder a drive, or a share."""
        place, link = Path(tempfile.mkdtemp(dir=self.folder)), PREFIX / "dosdevices" / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(place)
        self.addCleanup(link.unlink)
        (place / "Cast").mkdir()
        shutil.copy(SAMPLE, place / "Cast" / "hero.glb")
        return place

    def test_a_model_on_another_drive_is_named_in_full(self):
        self.mount("m:")
        profile = self.fit(r"M:\Cast\hero.glb")
        self.assertEqual(load(profile)["source"]["file"], "M:/Cast/hero.glb")
        self.succeed("check", profile, "--no-trials")

    def test_a_path_that_is_typed_in_another_letter_case_is_the_same_path(self):
        drive = self.mount("m:")
        self.succeed("fit", "m:/CAST/HERO.glb", "-o", r"M:\cast\out\hero.ragdoll.json")
        self.assertEqual(load(drive / "Cast" / "out" / "hero.ragdoll.json")["source"]["file"], "../hero.glb")
        self.refuse(2, ["overwrite"], "simulate", r"M:\Cast\out\hero.ragdoll.json", "--bake", r"m:\cast\HERO.GLB")

    def test_a_network_share_works(self):
        share = self.mount("unc/server/art")
        self.succeed("batch", r"\\server\art\Cast", "-o", r"\\server\art\out", "--no-trials", "--to", "mjcf")
        self.assertEqual(load(share / "out" / "hero.ragdoll.json")["source"]["file"], "../Cast/hero.glb")
        self.succeed("check", r"\\server\art\out\*.ragdoll.json", "--no-trials")
        self.succeed("check", self.fit(r"\\server\art\Cast\hero.glb"), "--no-trials")

    def test_a_path_may_start_with_a_forward_slash(self):
        call(wine.WINE, BIN / "ragsmith.exe", "inspect", SAMPLE)

    def test_a_batch_from_another_drive_skips_what_is_done_and_keeps_names_apart_that_differ_in_case(self):
        cast = self.mount("m:") / "Cast"
        shutil.copy(SAMPLE, cast / "Hero.vrm")
        for skipped in (False, True):
            report = self.succeed("batch", r"M:\Cast", "-o", self.folder / "out", "--no-trials")
            self.assertEqual(["unchanged" in entry for entry in report["files"]], [skipped] * 2)
        self.assertEqual({file.name for file in (self.folder / "out").glob("*.ragdoll.json")},
                         {"Hero.ragdoll.json", "hero.glb.ragdoll.json"})

    def test_a_batch_passes_over_a_hidden_folder(self):
        self.mount("m:")
        call(wine.WINE, "attrib", "+h", r"M:\Cast")
        self.refuse(3, ["no model"], "batch", "M:\\", "-o", self.folder / "out")

    def test_a_name_that_windows_forbids_is_refused(self):
        for name in ("con.ragdoll.json", "aux.json", "what?.json"):
            self.refuse(4, [name, "Windows allows no"], "fit", SAMPLE, "-o", self.folder / name)

    def test_the_mark_of_a_long_path_changes_nothing(self):
        drive = self.mount("m:")
        self.succeed("fit", r"\\?\M:\Cast\hero.glb", "-o", r"\\?\M:\new\hero.ragdoll.json")
        self.assertEqual(load(drive / "new" / "hero.ragdoll.json")["source"]["file"], "../Cast/hero.glb")

    def test_a_pattern_may_have_backslashes(self):
        self.mount("m:")
        self.refuse(3, ["no model"], "batch", "M:\\", "-o", self.folder / "out", "--exclude", "cast\\*")


class OtherPrograms(CommandTest):
    def hold(self, file, milliseconds):
        holder = self.enterContext(subprocess.Popen(wine.command(STAND_IN, "hold", file, milliseconds),
                                                    stdout=subprocess.PIPE))
        self.addCleanup(holder.kill)
        self.assertEqual(holder.stdout.readline().strip(), b"held")

    def test_a_save_waits_for_a_file_that_is_open_for_a_moment(self):
        file = self.folder / "hero.xml"
        file.write_text("old")
        profile = self.fit()
        self.hold(file, 1500)
        self.succeed("export", profile, "--to", "mjcf", "-o", file)
        self.assertIn("<mujoco", file.read_text())

    def test_a_file_that_stays_open_stays_whole(self):
        profile = self.fit()
        before = profile.read_bytes()
        self.hold(profile, 60000)
        self.refuse(4, [profile, "Close that program"], "fit", SAMPLE, "--mass", 90, "-o", profile)
        self.assertEqual({file: file.read_bytes() for file in self.folder.iterdir()}, {profile: before})

    def test_blender_is_found_where_it_installs_and_gets_its_arguments_whole(self):
        model = install_blender(self)
        (self.folder / "product").write_bytes(b'{"opened": true}\n' + SAMPLE.read_bytes())
        self.fit(model)
        arguments = (self.folder / "arguments").read_text(encoding="utf-8").split("\0")
        self.assertIn((ROOT / "resources" / "blender" / "to_gltf.py").read_text(encoding="utf-8"), arguments)
        self.assertIn(wine.windows_path(model), arguments)

    def test_ffmpeg_gets_whole_frames_and_one_that_fails_is_an_error(self):
        profile, video = self.fit(), self.folder / "death.gif"
        self.refuse(4, ["ffmpeg"], "simulate", profile, "--video", video)
        self.enterContext(mock.patch.dict(os.environ, WINEPATH=wine.windows_path(self.folder)))
        shutil.copy(PREFIX / "drive_c" / "windows" / "system32" / "attrib.exe", self.folder / "ffmpeg.exe")
        self.refuse(4, ["ffmpeg", video.name], "simulate", profile, "--seconds", 1, "--video", video)
        shutil.copy(STAND_IN, self.folder / "ffmpeg.exe")
        self.succeed("simulate", profile, "--seconds", 1, "--video", video)
        first, *_, last = numpy.fromfile(video, numpy.uint8).reshape(-1, 640 * 360 * 4).astype(int)
        self.assertGreater(numpy.abs(first - last).max(), 40)

    def test_a_blender_that_hangs_is_ended_and_leaves_nothing(self):
        before = scratch_folders()
        install_blender(self)
        result = run("batch", self.folder, "-o", self.folder / "out", "--timeout", 4)
        self.assertIn("--timeout", result.stdout)
        self.assertTrue((self.folder / "arguments").exists())
        self.assertEqual((wine.processes("--worker"), scratch_folders()), ([], before))
        self.assertNotIn("blender.exe", call(wine.WINE, "tasklist"))


class Libraries(CommandTest):
    def test_the_c_example_runs_against_the_dll_alone(self):
        example = ROOT / "examples" / "c99"
        shutil.copy(BIN / "ragsmith.dll", self.folder)
        call("x86_64-w64-mingw32-gcc-posix", "-std=c99", example / "fall.c", "-I", wine.FOLDER / "include",
             "-L", wine.FOLDER / "lib", "-lragsmith", "-o", self.folder / "fall.exe")
        last = call(*wine.command(self.folder / "fall.exe", example / "stick.ragdoll.json")).splitlines()[-1]
        self.assertRegex(last, "^at rest")
        height, ahead, shove = map(float, re.findall(r"-?[\d.]+", last))
        self.assertTrue(height < 1 and ahead > 4.2 and shove > 20, last)

    def test_the_dll_exports_the_header_and_nothing_else(self):
        tables = call("x86_64-w64-mingw32-objdump", "-p", BIN / "ragsmith.dll")
        exported = re.findall(r"^\t\[ *\d+\] (\w+)$", tables, re.M)
        declared = re.findall(r"RAGSMITH_API .*?(ragsmith\w+)\(", (wine.FOLDER / "include" / "ragsmith.h").read_text())
        self.assertEqual(sorted(exported), sorted(declared))

    def test_the_add_ons_libraries_load_by_themselves(self):
        for engine in ("godot4", "unity"):
            self.succeed("addon", engine, "-o", self.folder / engine)
            self.assertIn("==== bullet", next((self.folder / engine).rglob("runtime-notices.txt")).read_text("utf-8"))
        named = re.search(r'\nwindows.* = "(.*)"', (self.folder / "godot4" / "ragsmith.gdextension").read_text())[1]
        call(*wine.command(STAND_IN, "load", self.folder / "godot4" / named, "ragsmithGodotEntry"))
        plugins = self.folder / "unity" / "Runtime" / "Plugins"
        call(*wine.command(STAND_IN, "load", plugins / "Windows" / "ragsmith.dll", "ragsmithStep"))
        self.assertEqual({file.name for file in plugins.rglob("*")},
                         {"Windows", "Windows.meta", "ragsmith.dll", "ragsmith.dll.meta"})


class Package(CommandTest):
    def test_the_programs_have_an_icon_and_a_version(self):
        version = call(RAGSMITH, "--version").split()[-1]
        for program in (BIN / "ragsmith.exe", EDITOR):
            self.assertIn("group_icon", call("wrestool", "--list", program))
            self.assertIn(f"ProductVersion\0{version}\0".encode("utf-16-le"), program.read_bytes())
            self.assertIn(version, call(*wine.command(program, "--version")))

    def test_it_has_a_notice_for_each_library(self):
        pinned = set(re.findall(r"^\w+ \w+/([\w-]+)/", (ROOT / "packaging" / "windows" / "sources").read_text(), re.M))
        self.assertIn("qt6-base", pinned)
        for name in pinned:
            self.assertGreater((wine.FOLDER / "share/doc/ragsmith/licences" / f"{name}.txt").stat().st_size, 500, name)

    def test_the_installer_makes_a_start_menu_entry_and_its_uninstaller_spares_other_files(self):
        installer, = (ROOT / "build").glob(wine.FOLDER.name.replace("windows", "setup.exe"))
        call(wine.WINE, installer, "/S")
        uninstaller, = USER.rglob("uninstall-ragsmith.exe")
        self.addCleanup(shutil.rmtree, uninstaller.parent)
        entry, = USER.rglob("Start Menu/Programs/Ragsmith.lnk")
        call(*wine.command(uninstaller.parent / "bin" / "ragsmith.exe", "inspect", SAMPLE))
        self.assertEqual({file.relative_to(uninstaller.parent) for file in uninstaller.parent.rglob("*")},
                         {file.relative_to(wine.FOLDER) for file in wine.FOLDER.rglob("*")} | {Path(uninstaller.name)})
        with subprocess.Popen(wine.command(uninstaller.parent / "bin" / EDITOR.name)) as editor:
            xdotool("search", "--sync", "--onlyvisible", "--name", "Ragsmith")
            refused = subprocess.run([wine.WINE, installer, "/S"]).returncode
            editor.kill()
        self.assertEqual((refused, (uninstaller.parent / "bin" / "ragsmith.exe").exists()), (2, True))
        mine = uninstaller.with_name("hero.ragdoll.json")
        mine.touch()
        call(wine.WINE, uninstaller, "/S")
        self.assertTrue(soon(lambda: not entry.exists()))  # It hands over to a copy of itself.
        self.assertEqual(list(uninstaller.parent.iterdir()), [mine])


class Editor(WindowTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(USER / "AppData" / "Local" / "Ragsmith", ignore_errors=True)
        subprocess.run([wine.WINE, "reg", "delete", r"HKCU\Software\Ragsmith", "/f"], capture_output=True)

    def test_it_opens_a_model_takes_a_drag_simulates_and_saves(self):
        click_save = ("mousemove", 660, 494, "click", 1)  # Wine's dialog gives the keyboard to its list of files.
        self.assert_editor_works("windows", lambda model: wine.command(EDITOR, model), click_save)

    def test_it_saves_a_profile_from_linux_as_the_same_bytes(self):
        profile = self.folder / "勇者.ragdoll.json"
        call(RAGSMITH, "fit", shutil.copy(SAMPLE, self.folder), "-o", profile)
        saved, inode = profile.read_bytes(), profile.stat().st_ino
        _, window = self.start(wine.command(EDITOR, profile), "ragdoll")
        xdotool("windowfocus", window, "sleep", 2, "mousemove", 300, 150, "click", 1, "key", "ctrl+s")
        self.assertTrue(soon(lambda: profile.stat().st_ino != inode))
        self.assertEqual(profile.read_bytes(), saved)

    def test_a_reader_that_crashes_is_an_error_and_the_editor_stays(self):
        model = install_blender(self)  # It hangs, which gives the time to strike its reader.
        process, _ = self.start(wine.command(EDITOR, model), "Ragsmith")
        self.assertTrue(soon((self.folder / "arguments").exists))
        os.kill(wine.processes("--worker")[0], signal.SIGSEGV)
        time.sleep(3)
        screenshot("windows-crashed-reader")
        self.assertEqual((process.poll(), wine.processes("--worker")), (None, []))

    def test_with_no_opengl_3_3_it_says_so_and_names_the_remedy(self):
        old_driver = {**os.environ, "MESA_GL_VERSION_OVERRIDE": "2.1"}
        process, window = self.start(wine.command(EDITOR), "Ragsmith", env=old_driver, text=True,
                                     stderr=subprocess.PIPE)
        screenshot("windows-no-opengl")
        xdotool("windowfocus", window, "key", "Return")
        self.assertRegex(process.communicate(timeout=30)[1], "OpenGL 3.3 is not available.*graphics driver.*opengl32")
        self.assertEqual(process.returncode, 1)
