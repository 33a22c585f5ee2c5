"""The Linux archive, in the root RAGSMITH_ROOT, which holds a graphics driver and nothing else."""
import os
from pathlib import Path

from support import SAMPLE, call
from window import WindowTest

FOLDER, BARE_ROOT = Path(os.environ["RAGSMITH_PORTABLE"]), Path(os.environ["RAGSMITH_ROOT"])


class Portable(WindowTest):
    def inside(self, program, *arguments):
        return ["bwrap", "--die-with-parent", "--ro-bind", BARE_ROOT, "/", "--dev", "/dev", "--proc", "/proc",
                "--bind", "/tmp", "/tmp", "--setenv", "HOME", self.folder, FOLDER / "bin" / program, *arguments]

    def test_the_root_has_none_of_our_libraries_and_no_font(self):
        for name in ("libQt6*", "libassimp*", "libBullet*", "libepoxy*", "*.ttf"):
            self.assertEqual(list((BARE_ROOT / "usr").rglob(name)), [])

    def test_it_fits_as_the_build_does_and_draws_the_fall(self):
        sample = FOLDER / "share" / "ragsmith" / SAMPLE.name
        profile, picture = self.folder / "sample.ragdoll.json", self.folder / "fall.png"
        call(*self.inside("ragsmith", "fit", sample, "-o", profile))
        self.assertEqual(profile.read_bytes(), self.fit(sample).read_bytes())
        call(*self.inside("ragsmith", "check", profile))
        call(*self.inside("ragsmith", "simulate", profile, "--picture", picture))
        self.assertGreater(int(call("identify", "-format", "%k", picture)), 1000, "colours")
        call(*self.inside("ragsmith", "addon", "godot4", "-o", self.folder / "addon"))

    def test_the_editor_opens_a_model_takes_a_drag_simulates_and_saves(self):
        self.assert_editor_works("linux", lambda model: self.inside("ragsmith-editor", model))

    def test_it_has_its_notices(self):
        licences = FOLDER / "share" / "doc" / "ragsmith" / "licences"
        for name in ("qt6-base.txt", "assimp.txt", "bullet.txt", "freetype.txt", "common-licenses/LGPL-3"):
            self.assertGreater((licences / name).stat().st_size, 500, name)
