"""Blender's working files, which Blender itself reads for us."""
import json
import math
import os
import shutil
import unittest
from pathlib import Path
from unittest import mock

from support import HELPERS, SAMPLE, CommandTest, call, linux_only, load

needs_blender = unittest.skipUnless(shutil.which("blender"), "Blender is not installed")


@linux_only("test_windows has a stand-in for its Blender")
class BlendFiles(CommandTest):
    def setUp(self):
        super().setUp()
        self.model, self.temporary = self.folder / "cast" / "hero.blend", self.folder / "temporary"
        self.model.parent.mkdir()
        self.temporary.mkdir()
        self.enterContext(mock.patch.dict(os.environ, TMPDIR=str(self.temporary)))

    def use_stand_in(self, script):
        program = self.folder / "blender"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        os.environ["PATH"] = str(self.folder)

    @needs_blender
    def test_it_fits_as_its_export_does_and_its_scripts_do_not_run(self):
        mark = self.folder / "mark"
        call("blender", "--background", "--python-exit-code", 1, "--python",
             HELPERS / "blender_save.py", "--", SAMPLE, self.model, mark)
        usual = {body["role"]: body["bind"]["position"] for body in load(self.fit())["bodies"]}
        before = set(self.temporary.iterdir())
        bodies = load(self.fit(self.model, name="blend"))["bodies"]
        self.assertEqual({body["role"] for body in bodies}, usual.keys())
        for body in bodies:
            self.assertLess(math.dist(body["bind"]["position"], usual[body["role"]]), 0.005, body["role"])
        self.assertIn("lost.png", json.dumps(self.report["notices"]))
        found = json.dumps(self.succeed("inspect", self.model))
        self.assertIn("get_up_face_up", found)
        self.assertNotIn("Cage", found)
        self.assertEqual(set(self.temporary.iterdir()), before)
        self.assertEqual(list(self.model.parent.iterdir()), [self.model])

        self.assertFalse(mark.exists())
        call("blender", "--background", "--enable-autoexec", self.model)
        self.assertTrue(mark.exists())

    @needs_blender
    def test_a_damaged_file_is_refused(self):
        self.model.write_bytes(b"Buy milk.")
        self.refuse(3, [self.model, "Blender cannot open the file"], "inspect", self.model)

    def test_without_blender_it_is_refused_and_a_batch_passes_it_over(self):
        self.model.write_bytes(b"BLENDER-v304")
        os.environ["PATH"] = str(self.folder)
        self.refuse(3, [self.model, "working file", "glTF 2.0"], "inspect", self.model)
        self.refuse(3, ["no model"], "batch", self.model.parent, "-o", self.folder / "out")

    def test_a_blender_that_fails_gives_an_error_and_leaves_nothing(self):
        self.model.write_bytes(b"BLENDER-v304")
        self.use_stand_in("echo half > litter; exit 1")
        self.refuse(3, [self.model, "Blender crashed"], "inspect", self.model)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_in_a_batch_the_export_keeps_the_plain_name(self):
        self.model.write_bytes(b"BLENDER-v304")
        shutil.copy(SAMPLE, self.model.with_suffix(".glb"))
        self.use_stand_in(f"""echo '{{"opened": true}}' > product; /bin/cat "{SAMPLE}" >> product""")
        out = self.folder / "out"
        self.succeed("batch", self.model.parent, "-o", out, "--no-trials")
        self.assertEqual({file.name: Path(load(file)["source"]["file"]).name for file in out.glob("*.ragdoll.json")},
                         {"hero.ragdoll.json": "hero.glb", "hero.blend.ragdoll.json": "hero.blend"})
