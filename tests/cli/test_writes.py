"""No command loses what an artist made."""
import json
import shutil
import signal
import subprocess
import xml.etree.ElementTree as xml

import numpy

from glb import Glb
from rigs import Rig
from support import (CUTOUT, SAMPLE, SHARED, CommandTest, body_of, children_of, command_line, editing, linux_only, load,
                     real_rigs, run)

FORMATS = {"bullet": ".bullet", "mjcf": ".xml", "gltf": ".glb", "godot4": ".tscn", "godot3": ".tscn", "unity": ".json",
           "jolt": ".tof", "unreal": ".py"}


def with_side_files(rig, file, extension):
    """Saves it as .gltf, with its buffer in a file of that extension. Returns both."""
    buffer = file.with_name(file.stem + "_data" + extension)
    buffer.write_bytes(rig.buffer)
    rig.document["buffers"] = [{"uri": buffer.name, "byteLength": len(rig.buffer)}]
    file.write_text(json.dumps(rig.document), encoding="utf-8")
    return file, buffer


class Writes(CommandTest):
    def snapshot(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_refused(self, *arguments):
        before, result = self.snapshot(), run(*arguments)
        self.assertIn(result.returncode, (2, 4), arguments)
        self.assertIn(arguments[-1].name, result.stderr)
        self.assertEqual(self.snapshot(), before, arguments)

    def test_no_option_writes_over_any_input_of_its_command(self):
        # Each input has a side file with the extension of the output, so that no rule about names can save it.
        for extension in {".json", ".glb", ".png", ".xml", *FORMATS.values()}:
            model, clips, prop, stage = (with_side_files(Rig(), self.folder / f"{name}.gltf", extension)
                                         for name in ("hero", "clips", "prop", "stage"))
            donor, scenario = self.fit(name="donor"), self.folder / "fall.json"
            self.succeed("simulate", donor, "--seconds", 0.1, "--save-scenario", scenario)
            options = model[0], "--clips", clips[0], "--prop-file", f"hand_l={prop[0]}"
            profile = self.fit(*options)
            read = [*model, *clips, *prop]
            simulate = "simulate", profile, "--seconds", 0.1, "--scenario", scenario, "--stage", stage[0]
            commands = {("fit", *options, "--from", donor, "-o"): (".json", read + [donor]),
                        ("check", donor, profile, "--no-trials", "--junit"): (".xml", read + [donor, profile])}
            for option, ending in (("--bake", ".glb"), ("--picture", ".png"), ("--save-scenario", ".json")):
                commands[(*simulate, option)] = ending, read + [*stage, profile, scenario]
            for name, ending in FORMATS.items():
                commands["export", profile, "--to", name, "-o"] = ending, read + [profile]
            for command, (ending, inputs) in commands.items():
                for file in inputs if ending == extension else ():
                    with self.subTest(command=command[0], option=command[-1], file=file.name):
                        self.assert_refused(*command, file)

    def test_a_damaged_profile_does_not_expose_its_model_and_no_other_model_is_replaced(self):
        model, buffer = with_side_files(Rig(), self.folder / "hero.gltf", ".xml")
        profile, other = self.fit(model), shutil.copy(SAMPLE, self.folder / "other.glb")
        self.assert_refused("simulate", profile, "--seconds", 0.1, "--bake", other)
        self.assert_refused("export", profile, "--to", "gltf", "-o", other)
        profile.write_text("<<<<<<< ours\n" + profile.read_text(encoding="utf-8"), encoding="utf-8")
        self.assert_refused("check", profile, "--junit", buffer)

    def test_what_cannot_be_read_as_a_profile_and_an_edited_script_are_kept(self):
        profile, script = self.fit(), self.folder / "RagsmithRagdoll.cs"
        for _ in range(2):
            self.succeed("export", profile, "--to", "unity", "-o", self.folder / "unity.json")
        self.assertEqual(list(self.folder.glob("*.bak")), [])
        script.write_text("// Mine.", encoding="utf-8")
        self.succeed("export", profile, "--to", "unity", "-o", self.folder / "unity.json")
        self.assertEqual(script.with_suffix(".cs.bak").read_text(encoding="utf-8"), "// Mine.")
        wide = profile.read_text(encoding="utf-8").encode("utf-16")
        profile.write_bytes(wide)
        self.succeed("fit", SAMPLE, "-o", profile)
        self.assertEqual(profile.with_suffix(".json.bak").read_bytes(), wide)
        self.succeed("check", profile, "--no-trials", "--ignore", "OVERLAP:head")

    def test_a_link_or_another_spelling_is_the_same_file(self):
        model = self.folder / "hero.glb"
        shutil.copy(SAMPLE, model)
        profile, link = self.fit(model), self.folder / "link.glb"
        link.symlink_to(model)
        for file in (link, self.folder / "none" / ".." / "hero.glb"):
            self.assert_refused("simulate", profile, "--bake", file)

    def test_real_art_is_spared(self):
        if not SHARED.exists():
            self.skipTest("the real rigs are not beside the checkout")
        shutil.copytree(SHARED / "rigs" / "spineboy", self.folder / "art", copy_function=shutil.copyfile)
        profile = self.fit(self.folder / "art" / "spineboy-pro.json")
        self.assert_refused("simulate", profile, "--picture", next((self.folder / "art").glob("*.png")))

    def test_no_document_replaces_one_of_another_kind(self):
        profile, other = self.fit(), self.fit(name="other")
        scenario, unity, spine = (self.folder / name for name in ("fall.json", "unity.json", "spine.json"))
        shutil.copy(CUTOUT, spine)
        commands = {other: ("fit", SAMPLE, "-o"), scenario: ("simulate", profile, "--seconds", 0.1, "--save-scenario"),
                    unity: ("export", profile, "--to", "unity", "-o")}
        for own, command in commands.items():
            self.succeed(*command, own)
        for own, command in commands.items():
            self.succeed(*command, own)
            for file in {*commands, spine} - {own}:
                self.assert_refused(*command, file)

    def test_a_batch_spares_a_profile_that_has_the_name_of_an_output(self):
        shutil.copy(SAMPLE, self.folder / "hero.glb")
        for name in ("hero.unity.json", "report.json"):
            shutil.copy(self.fit(name="kept"), self.folder / name)
            result = run("batch", self.folder, "-o", self.folder, "--to", "unity", "--no-trials")
            self.assertNotEqual(result.returncode, 0)
            self.assertEqual(load(self.folder / name)["format"], "ragsmith-profile")

    def test_a_fit_over_hand_edits_keeps_a_backup(self):
        def backups():
            return sorted(path.name.removeprefix(profile.name) for path in self.folder.glob("*.bak*"))

        for options in ((), ("--mass", 90), ("--mass", 90)):
            profile = self.fit(SAMPLE, *options)
        self.assertEqual(backups(), [])
        for expected in ([".bak"], [".bak", ".bak.2"]):
            with editing(profile) as edited:
                body_of(edited, "head")["mass"] = 9
            tuned = profile.read_bytes()
            self.fit(SAMPLE, "--mass", 90)
            self.assertEqual(backups(), expected)
            self.assertEqual(profile.with_name(profile.name + expected[-1]).read_bytes(), tuned)
            self.assertIn(expected[-1], self.report["notices"][-1]["cause"])
            self.assertIn("update", self.report["notices"][-1]["remedy"])
        profile.write_text("<<<<<<< ours\n" + profile.read_text(encoding="utf-8"), encoding="utf-8")
        self.fit()
        self.fit(SAMPLE, "--exclude", "Rifle")
        self.fit()
        self.assertEqual(len(backups()), 4)

    def test_an_edit_that_is_saved_meanwhile_is_not_lost(self):
        model = Rig().save(self.folder / "hero.glb")
        for command in (("update",), ("check", "--fix")):
            profile = self.fit(Rig().save(model))
            Rig().rename(shin_l="calf").save(model)
            with subprocess.Popen(command_line(*command, profile), stderr=subprocess.PIPE, stdout=subprocess.DEVNULL,
                                  text=True) as process:
                # It has read the profile once it starts the child that reads the model.
                while process.poll() is None and not children_of(process):
                    pass
                process.send_signal(signal.SIGSTOP)
                with editing(profile) as edited:
                    body_of(edited, "head")["mass"] = 9
                process.send_signal(signal.SIGCONT)
                self.assertIn("changed by something else", process.communicate()[1])
            self.assertEqual((process.returncode, body_of(load(profile), "head")["mass"]), (4, 9))

    def test_what_a_kill_left_behind_is_cleared(self):
        left, foreign = self.folder / ".ragsmith-0badf00d.tmp", self.folder / "notes.tmp"
        left.touch()
        foreign.touch()
        self.fit()
        self.assertEqual((left.exists(), foreign.exists()), (False, True))


class Results(CommandTest):
    def test_a_trimmed_clip_starts_over_the_origin(self):
        profile, bake = self.fit(), self.folder / "death.glb"

        def start(*options):
            self.succeed("simulate", profile, "--scenario", "sprint-trip", "--trim-start", 1, "--bake", bake, *options)
            return numpy.linalg.norm(Glb(bake).play("death", [0])["pelvis"][0][[0, 2]])

        for options in ((), ("--animation-only",), ("--root-motion", "root"), ("--root-motion", "none")):
            self.assertLess(start(*options), 0.05, options)
        self.assertGreater(start("--keep-place"), 1.5)

    def test_a_chosen_mass_carries_over_in_proportion(self):
        models = [Rig().scale(0.7).lengthen_arms(1.6).save(self.folder / "ape.glb")]
        models += [real_rigs()[name]["path"] for name in ("kaykit-knight", "arnaud", "fox") if SHARED.exists()]
        donor = self.fit(SAMPLE, "--mass", 3.8 * 75, name="donor")
        for model in models:
            usual, carried = (sum(body["mass"] for body in load(self.fit(model, *options))["bodies"]
                                  if body["role"] != "prop") for options in ((), ("--from", donor)))
            self.assertAlmostEqual(carried / usual, 3.8, delta=0.1, msg=model.name)


class Messages(CommandTest):
    @linux_only("Windows has no such file names")
    def test_names_reach_neither_the_terminal_nor_xml_as_commands(self):
        odd = "a\x1b[2J\x07\r\nb\x7f\x9b\uffff"
        rig = Rig().rename(head=odd)
        rig.document["animations"][0]["name"] = odd
        model = rig.save(self.folder / "he\x1b[1mro.glb")
        profile, junit, mjcf = self.fit(model, name="p\x1b"), self.folder / "junit.xml", self.folder / "out.xml"
        with editing(profile) as edited:
            body_of(edited, "prop_r").update(name=odd, role="other")
            edited["no_collide"] = [pair for pair in edited["no_collide"] if "prop_r" not in pair]
        for command in (("inspect", model), ("inspect", profile), ("inspect", model, "--json"),
                        ("check", profile, "--no-trials", "--junit", junit), ("simulate", profile, "--clip", "none"),
                        ("export", profile, "--to", "mjcf", "-o", mjcf),
                        ("batch", self.folder, "-o", self.folder / "o")):
            result = run(*command)
            self.assertNotRegex(result.stdout + result.stderr, "[\x00-\x09\x0b-\x1f\x7f-\x9f]|\nb", command[0])
        for file in (junit, mjcf):
            self.assertIn("a\ufffd[2J", xml.tostring(xml.parse(file).getroot(), "unicode"))

    def test_a_profile_that_is_not_json_is_named_for_what_it_is(self):
        profile = self.fit()
        lines = profile.read_text(encoding="utf-8").splitlines()
        gltf, _ = with_side_files(Rig(), self.folder / "hero.gltf", ".bin")
        for text, words in (("\n".join([*lines[:3], "<<<<<<< HEAD", *lines[3:]]),
                             ["line 4", "conflict", "<<<<<<< HEAD"]),
                            ("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", ["git lfs pull"]),
                            ("\n".join([*lines[:2], '  "version": one,', *lines[3:]]), ["line 3", '"version": one,'])):
            profile.write_text(text, encoding="utf-8")
            self.refuse(3, words, "simulate", profile)
        for model in (SAMPLE, gltf, CUTOUT):
            self.refuse(3, ["is a model", "ragsmith fit"], "simulate", model)

    def test_names_of_choices_work_in_any_case(self):
        profile = self.fit()
        falls = [self.succeed("simulate", profile, "--seconds", 0.5, "--scenario", scenario, "--stage", stage)
                 for scenario, stage in (("shotgun", "stairs"), ("Shotgun", "STAIRS"))]
        self.assertEqual(*falls)
