"""Dependencies point one way, each outside library stays in its layers, and no folder is a heap."""
import re
import unittest
from collections import Counter

from support import ROOT

# A file may include those of its own folder and of earlier ones. The longest match is a file's folder.
LAYERS = ["resources", "core/base", "core/platform/disk", "core/platform/process", "core/platform/graphics",
          "core/model", "core/geometry",
          "core/runtime/solver", "core/runtime/rig", "core/runtime/behaviour", "core/runtime/bullet",
          "core/runtime/world", "core/runtime", "core/c",
          "core/character", "core/anatomy", "core/import", "core/authoring",
          "core/simulation", "core/check", "core/export", "core/document",
          "viewport/scene", "viewport/render", "viewport/playback", "viewport/session", "viewport/tools",
          "editor/widgets", "editor/session", "editor/dialogs", "editor/inspector", "editor/panels", "editor/shell",
          "app"]
BULLET = r"bt[A-Z]|Bullet|LinearMath/"
LIBRARIES = {
    r"Q[A-Z]|Qt": ("editor/", "app/editor/"),
    r"assimp/|draco/|meshoptimizer|webp/": ("core/import/",),
    r"epoxy/|GL/|EGL/": ("viewport/render/", "core/platform/graphics/"),
    r"bt[A-Z]|Bullet": ("core/runtime/", "core/c/", "core/authoring/", "core/simulation/", "core/export/"),
    r"LinearMath/": ("core/geometry/", "core/runtime/", "core/authoring/", "core/export/"),
    r"CLI/": ("app/cli/main.cpp", "app/cli/options.h"),
    r"unistd|sys/|fcntl|windows\.h|csignal|epoxy/(egl|wgl)": ("core/platform/",),
}
FILES = {file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
         for top in ("core", "viewport", "editor", "app") for file in (ROOT / top).rglob("*.[ch]*")}
INCLUDES = {file: re.findall(r'^#include [<"](.+)[>"]', text, re.M) for file, text in FILES.items()}


def rank(path):
    return LAYERS.index(max((layer for layer in LAYERS if path.startswith(layer + "/")), key=len))


def reached(*folders):
    """All that the files of these folders include, directly or not."""
    names = [file for file in FILES if file.startswith(folders)]
    assert names
    for name in names:
        names += [each for each in INCLUDES.get(name, []) if each not in names]
    return names


class Layers(unittest.TestCase):
    def test_a_file_includes_only_its_own_layer_and_those_below(self):
        def is_runtime_interface(file, name):
            return file.startswith("core/runtime/") and re.fullmatch(r"core/runtime/\w+\.h", name)

        ours = [(file, name) for file, names in INCLUDES.items() for name in names if name in FILES]
        self.assertGreater(len(ours), 100)
        self.assertEqual([pair for pair in ours if rank(pair[1]) > rank(pair[0]) and not is_runtime_interface(*pair)],
                         [])

    def test_outside_libraries_stay_in_their_layers(self):
        self.assertEqual([(file, name) for file, names in INCLUDES.items() for name in names
                          for pattern, homes in LIBRARIES.items()
                          if re.match(pattern, name) and not file.startswith(homes)], [])

    def test_rig_and_behaviour_know_no_bullet_and_the_solver_knows_no_ragdoll(self):
        self.assertEqual([name for name in reached("core/runtime/rig/", "core/runtime/behaviour/")
                          if re.match(BULLET, name)], [])
        self.assertEqual([name for name in reached("core/runtime/solver/")
                          if re.match(BULLET + "|core/(?!runtime/solver/)", name)], [])

    def test_a_game_links_no_process_code(self):
        game = reached("core/base/", "core/platform/disk/", "core/model/", "core/geometry/", "core/runtime/",
                       "core/c/")
        self.assertEqual([name for name in game if name.startswith("core/platform/process/")], [])

    def test_the_godot_library_uses_the_runtime_through_the_c_interface_alone(self):
        self.assertEqual({name for name in reached("app/godot/") if name.startswith("core/")},
                         {"core/c/ragsmith.h", "core/c/values.h", "core/base/transform.h"})

    def test_no_folder_holds_more_than_twenty_units(self):
        units = Counter(unit.rsplit("/", 1)[0] for unit in {file.rsplit(".", 1)[0] for file in FILES})
        self.assertEqual({folder: count for folder, count in units.items() if count > 20}, {})

    def test_the_manual_lists_every_code_and_no_other(self):
        used = {code for text in FILES.values()
                for code in re.findall(r'\b(?:fail|coded|refuse)\(\s*"([a-z0-9-]+)",', text)}
        manual = (ROOT / "docs" / "codes.md").read_text(encoding="utf-8")
        rows = re.findall(r"^\| (`.*?) \|", manual, re.M)
        self.assertEqual({code for row in rows for code in re.findall("`(.*?)`", row)}, used)
