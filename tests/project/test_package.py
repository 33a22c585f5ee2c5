"""The Debian package and the source, as others get them."""
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import RAGSMITH, ROOT, CommandTest, call


class DebianPackage(CommandTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        call("cpack", "--config", RAGSMITH.parents[1] / "CPackConfig.cmake", "-B", folder.name)
        cls.deb, = Path(folder.name).glob("ragsmith_*.deb")
        call("dpkg-deb", "--extract", cls.deb, Path(folder.name) / "root")
        cls.usr = Path(folder.name) / "root" / "usr"

    def test_it_holds_every_part_and_names_what_it_needs(self):
        for part in ("include/ragsmith/ragdoll.h", "lib/**/libragsmith_runtime.a", "lib/**/RagsmithConfig.cmake",
                     "share/ragsmith/schemas/report.schema.json", "share/applications/ragsmith-editor.desktop",
                     "share/icons/hicolor/scalable/apps/ragsmith.svg", "share/doc/ragsmith/docs/editor.md"):
            self.assertEqual(len(list(self.usr.glob(part))), 1, part)
        for needed in ("libassimp", "libbullet", "libqt6widgets6", "qt6-qpa-plugins"):
            self.assertIn(needed, call("dpkg-deb", "--field", self.deb, "Depends"))

    def test_its_command_line_fits_and_drops_its_sample(self):
        program, profile = self.usr / "bin" / "ragsmith", self.folder / "sample.ragdoll.json"
        call(program, "fit", self.usr / "share" / "ragsmith" / "mannequin.glb", "-o", profile)
        call(program, "simulate", profile, "--picture", self.folder / "fall.png")
        self.assertEqual((self.folder / "fall.png").read_bytes()[1:4], b"PNG")

    def test_its_editor_starts_and_stays(self):
        # The shell says how it ended, since xvfb-run gives a status of its own when it cannot tidy up.
        result = subprocess.run(["xvfb-run", "-a", "env", f"HOME={self.folder}", "sh", "-c",
                                 'timeout 4 "$0"; echo "status $?"', self.usr / "bin" / "ragsmith-editor"],
                                capture_output=True, text=True)
        self.assertIn("status 124", result.stdout, result.stderr)
        self.assertNotIn("ragsmith-editor:", result.stdout + result.stderr)

    def test_the_man_page_and_the_help_have_every_option_and_examples(self):
        page = (self.usr / "share" / "man" / "man1" / "ragsmith.1").read_text(encoding="utf-8").replace("\\-", "-")
        for command in ("inspect", "fit", "simulate", "check", "update", "export", "batch"):
            text = call(RAGSMITH, command, "--help")
            self.assertIn(f"Examples:\n  ragsmith {command} ", text)
            section = page.split(f'.SH "ragsmith {command}"')[1].split(".SH")[0]
            self.assertEqual(re.findall(r"\.TP\n\\fB(-[^ \\]+)", section), re.findall(r"^  (-\S+)", text, re.M))


class Fetched(CommandTest):
    def test_a_game_fetches_the_runtime_and_needs_no_qt_or_assimp(self):
        repository, game = self.folder / "ragsmith", self.folder / "game"
        for part in ("core", "cmake"):
            shutil.copytree(ROOT / part, repository / part)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Source"]):
            call("git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *step)
        game.mkdir()
        shutil.copy(ROOT / "examples" / "game_loop" / "game_loop.cpp", game)
        (game / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.25)
            project(game CXX)
            include(FetchContent)
            FetchContent_Declare(Ragsmith GIT_REPOSITORY {repository.as_uri()} GIT_TAG main)
            FetchContent_MakeAvailable(Ragsmith)
            add_executable(game game_loop.cpp)
            target_link_libraries(game PRIVATE Ragsmith::runtime)""")
        call("cmake", "-G", "Ninja", "-S", game, "-B", game / "build", "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON",
             "-DCMAKE_DISABLE_FIND_PACKAGE_assimp=ON")
        call("cmake", "--build", game / "build", "--parallel", 2)
        self.assertIn("at rest", call(game / "build" / "game", self.fit()))
        self.assertNotRegex(call("ldd", game / "build" / "game"), "Qt|assimp|GL|epoxy")
