"""What the command line's tests share."""
import json
import os
import subprocess
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path

import jsonschema

import wine

ROOT = Path(__file__).resolve().parents[2]
HELPERS = ROOT / "tests" / "helpers"
RAGSMITH = Path(os.environ.get("RAGSMITH_BIN", ROOT / "build" / "bin")) / "ragsmith"
SAMPLE = ROOT / "resources" / "sample" / "mannequin.glb"
CUTOUT = ROOT / "tests" / "data" / "cutout.json"
SHARED = ROOT.parent / "shared"

needs_real_rigs = unittest.skipUnless((SHARED / "rigs").exists(), "the real rigs are not beside the checkout")


def linux_only(reason):
    return unittest.skipIf(wine.FOLDER, reason)


def command_line(*arguments):
    if wine.FOLDER:
        return wine.command(wine.FOLDER / "bin" / "ragsmith.exe", *arguments)
    return [RAGSMITH, *map(str, arguments)]


def children_of(process):
    if wine.FOLDER:
        return wine.processes("--worker")
    return [int(word) for file in Path(f"/proc/{process.pid}/task").glob("*/children")
            for word in file.read_text().split()]


def run(*arguments):
    """With no display, as on a build machine. Wine needs one to be a Windows with graphics."""
    environment = {k: v for k, v in os.environ.items() if wine.FOLDER or k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    result = subprocess.run(command_line(*arguments), capture_output=True, text=True, env=environment)
    if wine.FOLDER:
        result.stdout, result.stderr = map(wine.with_linux_paths, (result.stdout, result.stderr))
    assert '"code": ""' not in result.stdout, f"a diagnostic of {arguments} has no code:\n{result.stdout}"
    return result


def call(*command):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert result.returncode == 0, f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}"
    return result.stdout


def load(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


@contextmanager
def editing(path):
    """A profile, as if in a text editor."""
    profile = load(path)
    yield profile
    Path(path).write_text(json.dumps(profile, indent=1), encoding="utf-8")


def body_of(profile, name):
    return next(body for body in profile["bodies"] if body["name"] == name)


def joint_of(profile, child):
    return next(joint for joint in profile["joints"] if joint["child"] == child)


def real_rigs():
    """The manifest's entries by name, each with its `path`."""
    rigs = load(SHARED / "rigs" / "manifest.json")
    return {r["name"]: {**r, "path": SHARED / "rigs" / r["file"]} for r in rigs if r["body_plan"] != "2d"}


def cutouts():
    """Our own 2D figure, and the real ones where they are there."""
    rigs = load(SHARED / "rigs" / "manifest.json") if (SHARED / "rigs").exists() else []
    return [CUTOUT] + [SHARED / "rigs" / rig["file"] for rig in rigs if rig["body_plan"] == "2d"]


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

    def assert_is_report(self, report):
        jsonschema.validate(report, load(ROOT / "schemas" / "report.schema.json"))
