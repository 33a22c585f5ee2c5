"""What the command line's tests share."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RAGSMITH = Path(os.environ.get("RAGSMITH_BIN", ROOT / "build" / "bin")) / "ragsmith"
SAMPLE = ROOT / "resources" / "sample" / "mannequin.glb"
SHARED = ROOT.parent / "shared"

needs_real_rigs = unittest.skipUnless((SHARED / "rigs").exists(), "the real rigs are not beside the checkout")


def run(*arguments):
    """With no display, as on a build machine."""
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return subprocess.run([RAGSMITH, *map(str, arguments)], capture_output=True, text=True, env=environment)


def load(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def real_rigs():
    """The manifest's entries by name, each with its `path`."""
    rigs = load(SHARED / "rigs" / "manifest.json")
    return {r["name"]: {**r, "path": SHARED / "rigs" / r["file"]} for r in rigs if r["body_plan"] != "2d"}


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="ragsmith tést ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def succeed(self, *arguments):
        result = run(*arguments, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def refuse(self, code, words, *arguments):
        result = run(*arguments, "--json")
        self.assertEqual(result.returncode, code, result.stderr)
        for word in words:
            self.assertIn(str(word), result.stderr)
        return json.loads(result.stdout)["error"]

    def fit(self, model=SAMPLE, *options, name="fitted"):
        profile = self.folder / f"{name}.ragdoll.json"
        self.report = self.succeed("fit", model, "-o", profile, *options)
        return profile
