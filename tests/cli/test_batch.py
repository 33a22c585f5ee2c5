"""A folder of models, on a build machine."""
import json
import os
import shutil
import signal
import subprocess
import time
from html.parser import HTMLParser
from xml.etree import ElementTree

import wine
from ragdolls import ODD
from rigs import Rig
from support import (SAMPLE, SHARED, CommandTest, body_of, children_of, command_line, editing, joint_of, load,
                     needs_real_rigs, real_rigs, run)

CONTROL_C_EXIT = 0xC000013A


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def contents(folder):
    return {file.relative_to(folder): (file.read_bytes(), file.stat().st_mtime_ns)
            for file in folder.rglob("*") if file.is_file()}


class BatchTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.cast, self.out = self.folder / "cast", self.folder / "out"
        self.hero = Rig().save(self.cast / "hero.glb")

    def batch(self, *options, code=0):
        result = run("batch", self.cast, "-o", self.out, *options, "--json")
        self.assertEqual(result.returncode, code, result.stderr)
        self.progress = result.stderr
        self.assert_is_report(json.loads(result.stdout))
        report = load(self.out / "report.json")
        self.assert_is_report(report)
        return {entry["model"]: entry for entry in report["files"]}

    def statuses(self, *options, code=0):
        return {name: entry["status"] for name, entry in self.batch(*options, code=code).items()}

    def add_damaged_files(self):
        (self.cast / "cut.glb").write_bytes(SAMPLE.read_bytes()[:40000])
        (self.cast / "empty.fbx").touch()

    def tune(self, profile, friction=1.25):
        with editing(profile) as edited:
            body_of(edited, "head")["friction"] = friction
        return profile

    def friction(self, name="hero"):
        return body_of(load(self.out / f"{name}.ragdoll.json"), "head").get("friction")


class Folder(BatchTest):
    def test_bad_files_cost_only_themselves_and_props_and_clips_are_listed(self):
        self.add_damaged_files()
        Rig().strip_skeleton().save(self.cast / "props" / "rifle.glb")
        Rig().strip_meshes().save(self.cast / "clips.glb")
        Rig().save(self.cast / "foes" / "Örc one.GLB")
        before = contents(self.cast)
        self.assertEqual(self.statuses("--to", "mjcf", "--to", "gltf", "--scenario", "shotgun", code=1),
                         {"hero.glb": "passed", "foes/Örc one.GLB": "passed", "cut.glb": "error", "empty.fbx": "error",
                          "props/rifle.glb": "skipped", "clips.glb": "skipped"})
        self.assertRegex(self.progress, r"\[1/6, \d+ s left\]")
        self.assertEqual(contents(self.cast), before)
        self.assertEqual(sorted(file.name for file in (self.out / "foes").iterdir()),
                         ["Örc one." + end for end in ("deaths.glb", "mjcf.xml", "physics.glb", "ragdoll.json")])
        suite = ElementTree.parse(self.out / "report.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors", "skipped")], ["6", "0", "2", "2"])
        self.assertEqual([link[:27] for link in Page(self.out / "report.html").links],
                         ["data:image/jpeg;base64,/9j/"] * 2)

    @needs_real_rigs
    def test_so_it_goes_with_the_real_rigs(self):
        shutil.copytree(SHARED / "rigs", self.cast / "rigs", copy_function=shutil.copyfile)
        self.add_damaged_files()
        found = self.statuses(code=1)
        self.assertEqual([name for name in found if found[name] not in ("passed", "skipped")], ["cut.glb", "empty.fbx"])
        for name, rig in real_rigs().items():
            clips_only = name in ("cmu-bvh", "pab-walk")
            self.assertEqual(found["rigs/" + rig["file"]], "skipped" if clips_only else "passed", name)

    def test_patterns_choose_the_models(self):
        for name in ("foes/orc.glb", "foes/wip/imp.glb"):
            Rig().save(self.cast / name)
        self.assertEqual(list(self.batch("--no-trials", "--include", "foes/*", "--exclude", "wip/*")), ["foes/orc.glb"])

    def test_a_pattern_that_matches_nothing_does_not_pass(self):
        self.refuse(3, ["no model"], "batch", self.cast, "-o", self.out, "--include", "heor*")

    def test_a_tuned_profile_whose_model_was_moved_fails_the_batch(self):
        self.batch("--no-trials")
        self.tune(self.out / "hero.ragdoll.json")
        self.hero.rename(self.cast / "paladin.glb")
        self.assertEqual(self.statuses("--no-trials", code=1), {"paladin.glb": "passed", "hero.glb": "error"})
        self.assertEqual(self.friction(), 1.25)

    def test_clips_saved_over_a_model_leave_its_profile_alone(self):
        self.batch("--no-trials")
        before = self.tune(self.out / "hero.ragdoll.json").read_bytes()
        Rig().strip_meshes().save(self.hero)
        self.assertEqual(self.statuses("--no-trials", code=1), {"hero.glb": "error"})
        self.assertEqual((self.out / "hero.ragdoll.json").read_bytes(), before)

    def test_any_edit_makes_the_copy_of_a_tuned_profile_count(self):
        self.tune(self.fit(self.hero, name="cast/hero"))
        self.batch("--no-trials")
        with editing(self.out / "hero.ragdoll.json") as copy:
            copy["check"] = {"ignore": ["asymmetry"]}
        self.assertIn("passed over", run("batch", self.cast, "-o", self.out, "--no-trials").stdout)
        self.assertIn("check", load(self.out / "hero.ragdoll.json"))

    def test_a_newcomer_whose_name_is_taken_keeps_its_extension(self):
        self.batch("--no-trials")
        Rig().save(self.cast / "hero.GLB")
        self.assertEqual({name: entry["profile"] for name, entry in self.batch("--no-trials").items()},
                         {"hero.glb": "hero.ragdoll.json", "hero.GLB": "hero.GLB.ragdoll.json"})

    def test_its_own_outputs_are_no_models(self):
        self.out = self.cast
        for _ in range(2):
            self.assertEqual(list(self.batch("--to", "gltf", "--scenario", "collapse")), ["hero.glb"])

    def test_odd_names_stay_text_in_every_report(self):
        name = "&lt; & '骨'.glb" if wine.FOLDER else '<script> & "骨".glb'  # Windows forbids the others.
        rig = Rig().rename(foot_l=ODD + "foot")
        with editing(self.fit(rig.save(self.cast / name), name="cast/odd")) as profile:
            joint_of(profile, "shin_l").update(name=ODD + "knee", angle_deg=[-120, 0])
        rig.rename(**{ODD + "foot": ODD + "paw"}).save(self.cast / name)
        self.assertEqual(self.batch("--no-trials", code=1)[name]["findings"][0]["joint"], ODD + "knee")
        case, = ElementTree.parse(self.out / "report.xml").findall(".//testcase[failure]")
        self.assertEqual(case.get("name"), name)
        self.assertIn(ODD + "knee", case[0].get("message"))
        page = Page(self.out / "report.html")
        for text in (name, ODD + "knee", ODD + "paw"):
            self.assertIn(text, page.text)
        self.assertFalse({"a", "script"} & set(page.tags))

    def test_wrong_arguments_are_refused_before_any_work(self):
        self.refuse(2, ["collada", "mjcf"], "batch", self.cast, "-o", self.out, "--to", "collada")
        self.refuse(3, ["nowhere"], "batch", self.folder / "nowhere", "-o", self.out)
        self.refuse(3, ["shotgn"], "batch", self.cast, "-o", self.out, "--scenario", "shotgn")
        self.refuse(4, ["hero.glb"], "batch", self.cast, "-o", self.hero / "out")
        self.assertFalse(self.out.exists())


class Profiles(BatchTest):
    def test_only_what_changed_is_done_again(self):
        Rig().save(self.cast / "orc.glb")

        def redone(*options):
            return [name for name, entry in self.batch("--no-trials", *options).items() if "unchanged" not in entry]
        self.assertEqual(redone(), ["hero.glb", "orc.glb"])
        os.utime(self.hero)
        self.assertEqual(redone(), [])
        Rig().lengthen_arms(1.1).save(self.hero)
        self.assertEqual(redone(), ["hero.glb"])
        self.tune(self.out / "orc.ragdoll.json")
        self.assertEqual(redone(), ["orc.glb"])
        self.assertEqual(redone("--to", "mjcf"), ["hero.glb", "orc.glb"])
        (self.out / "orc.mjcf.xml").unlink()
        self.assertEqual(redone("--to", "mjcf"), ["orc.glb"])
        self.assertEqual(redone("--to", "mjcf", "--force"), ["hero.glb", "orc.glb"])

    def test_a_tuned_profile_is_updated_and_never_replaced(self):
        self.batch("--no-trials")
        self.tune(self.out / "hero.ragdoll.json")
        self.fit(self.hero, name="cast/hero")
        Rig().rename(head="skull").save(self.hero)
        self.assertEqual(self.batch("--no-trials", "--force")["hero.glb"]["action"], "updated")
        self.assertEqual(self.friction(), 1.25)

    def test_a_profile_among_the_models_is_followed_whatever_its_name(self):
        tuned = self.fit(self.hero, name="cast/final")
        for friction in (1.25, 1.5):
            before = self.tune(tuned, friction).read_bytes()
            self.batch("--no-trials")
            self.assertEqual((self.friction(), tuned.read_bytes()), (friction, before))

    def test_a_profile_that_cannot_be_read_is_not_replaced(self):
        self.out.mkdir()
        (self.out / "hero.ragdoll.json").write_text("<<<<<<< HEAD")
        self.assertEqual(self.statuses(code=1), {"hero.glb": "error"})
        self.assertEqual((self.out / "hero.ragdoll.json").read_text(), "<<<<<<< HEAD")

    def test_a_donor_tunes_new_models_alone(self):
        self.batch("--no-trials")
        Rig().save(self.cast / "orc.glb")
        self.batch("--no-trials", "--from", self.tune(self.fit()))
        self.assertEqual((self.friction(), self.friction("orc")), (None, 1.25))

    def test_an_export_alone_changes_no_profile(self):
        self.batch("--no-trials")
        before = (self.out / "hero.ragdoll.json").read_bytes()
        Rig().lengthen_arms(1.05).save(self.hero)
        Rig().save(self.cast / "orc.glb")
        self.assertEqual(self.statuses("--no-trials", "--export-only", "--to", "bullet"),
                         {"hero.glb": "passed", "orc.glb": "skipped"})
        self.assertEqual([file.read_bytes() for file in self.out.glob("*.ragdoll.json")], [before])
        self.assertTrue((self.out / "hero.bullet").exists())


class Workers(BatchTest):
    def start(self):
        for number in range(4):
            shutil.copy(self.hero, self.cast / f"orc{number}.glb")
        process = subprocess.Popen(command_line("batch", self.cast, "-o", self.out, "-j", 1, "--to", "gltf"), text=True,
                                   stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, start_new_session=True)
        self.addCleanup(process.stderr.close)
        self.addCleanup(process.kill)
        next(line for line in process.stderr if line.startswith("[1/5"))
        return process

    def test_a_time_out_is_that_files_error_and_is_tried_again(self):
        self.assertIn("--timeout", self.batch("--timeout", 0.001, code=1)["hero.glb"]["error"]["remedy"])
        self.assertEqual(self.statuses(), {"hero.glb": "passed"})

    def test_a_crash_costs_one_file(self):
        process, workers = self.start(), []
        while not workers and process.poll() is None:
            time.sleep(0.01)
            workers = children_of(process)
        os.kill(workers[0], signal.SIGKILL if wine.FOLDER else signal.SIGSEGV)  # Wine may swallow the other.
        self.assertEqual(process.wait(), 1)
        self.assertEqual(load(self.out / "report.json")["summary"],
                         {"passed": 4, "failed": 0, "error": 1, "skipped": 0})

    def test_ctrl_c_leaves_whole_files_and_a_rerun_carries_on(self):
        process = self.start()
        os.killpg(process.pid, signal.SIGINT)
        self.assertEqual(process.wait(), CONTROL_C_EXIT % 256 if wine.FOLDER else -signal.SIGINT)
        left = contents(self.out)
        entries = self.batch("--to", "gltf")
        self.assertEqual(("unchanged" in entries["hero.glb"], "unchanged" in entries["orc3.glb"]), (True, False))
        self.assertLess(left.items(), contents(self.out).items())
        self.assertEqual({file.suffix for file in left}, {".json", ".glb", ".txt", ".jpg"})
