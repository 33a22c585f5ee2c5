"""Runs trials in the Godot 4 that RAGSMITH_GODOT4 names."""
import json
import os
import shutil
import struct
import subprocess
import unittest

from ragdolls import Ragdoll
from support import ROOT, SAMPLE, CommandTest, load

GODOT = os.environ.get("RAGSMITH_GODOT4")
JOLT, GODOT_PHYSICS = ENGINES = "Jolt Physics", "GodotPhysics3D"


def run_godot(folder, *arguments, fps=60):
    return subprocess.run([GODOT, "--headless", "--path", folder, "--fixed-fps", str(fps), "--quit-after", "20000",
                           *arguments], capture_output=True, text=True, timeout=120)


def run_trial(folder, script, engine, job, fps=60, settings=""):
    """Gives what the trial returns, and Godot's errors and warnings."""
    for name in (script, "godot4_stage.gd"):
        shutil.copy(ROOT / "tests" / "engines" / name, folder)
    (folder / "project.godot").write_text(f'config_version=5\n[physics]\n3d/physics_engine="{engine}"\n{settings}')
    (folder / "job.json").write_text(json.dumps(job))
    (folder / "out.json").unlink(missing_ok=True)
    done = run_godot(folder, "-s", script, fps=fps)
    assert done.returncode == 0 and (folder / "out.json").exists(), done.stderr[:2000]
    return load(folder / "out.json"), done.stderr


@unittest.skipUnless(GODOT, "RAGSMITH_GODOT4 does not name Godot 4")
class GodotTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.use(SAMPLE)

    def use(self, model):
        self.model, self.ragdoll = model, Ragdoll(self.fit(model))

    def use_edited_sample(self, edit):
        data = SAMPLE.read_bytes()
        length, = struct.unpack_from("<I", data, 12)
        document, rest = json.loads(data[20:20 + length]), data[20 + length:]
        edit(document)
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % 4)
        model = self.folder / "edited.glb"
        model.write_bytes(data[:8] + struct.pack("<II", 20 + len(text) + len(rest), len(text)) + b"JSON" + text + rest)
        self.use(model)

    def play(self, script, trial, engine, fps=60, settings="", **job):
        """Any error or warning of Godot's fails it, such as that of a missing bone or a leak."""
        job = {"trial": trial, "model": str(self.model), "profile": str(self.ragdoll.file), **job}
        result, errors = run_trial(self.folder, script, engine, job, fps, settings)
        self.assertFalse(errors, errors[:2000])
        return result
