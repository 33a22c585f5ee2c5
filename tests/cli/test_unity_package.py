"""The Unity package: its core under Mono against the library, and the rest against stubs of Unity."""
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy
from scipy.spatial.transform import Rotation

from equipped import BRAID, equip
from glb import Glb
from ragdolls import matrix
from support import RAGSMITH, ROOT, SAMPLE, call, linux_only, load

PACKAGE = ROOT / "resources" / "addons" / "unity"
CASES = ROOT / "tests" / "engines" / "unity_package"
STUBS = CASES / "UnityStubs.cs"
HEADER = ROOT / "core" / "c" / "ragsmith.h"
CLIP_SECONDS = {"idle": 0.5, "run": 0.6, "get_up_face_up": 3.5, "get_up_face_down": 3.5}


def compile_sharp(output, sources, *options):
    call("mcs", f"-out:{output}", *options, *sources)
    return output


def words(matrices):
    """Positions and quaternions, with any scale left out."""
    axes = matrices[:, :3, :3] / numpy.linalg.norm(matrices[:, :3, :3], axis=1, keepdims=True)
    return " ".join(f"{n:.7g}" for n in numpy.hstack([matrices[:, :3, 3], Rotation.from_matrix(axes).as_quat()]).flat)


def write_model(file, mirror, foreign=False, braided=False):
    """The sample as an importer gives it. A foreign one has other axes for each bone, and a skin that is bound in
    centimetres with Z up and leaves out bones."""
    glb = Glb(SAMPLE)
    skin, = glb.document["skins"]
    names = [glb.nodes[joint]["name"] for joint in skin["joints"]]
    parents = [skin["joints"].index(glb.parents[joint]) if joint in glb.parents else -1 for joint in skin["joints"]]
    bound = numpy.linalg.inv(glb.floats(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1))
    head, on_head = names.index("head"), {}
    for link, place in BRAID.items() if braided else ():
        parents.append(len(names) - 1 if on_head else head)
        names.append(link)
        bound = numpy.vstack([bound, [matrix(place)]])
        on_head[link] = numpy.linalg.inv(bound[head]) @ bound[-1]
    mirror = numpy.diag([*mirror, 1])
    turns, space = numpy.tile(numpy.eye(4), (len(names), 1, 1)), numpy.eye(4)
    if foreign:
        turns[:, :3, :3] = Rotation.random(len(names), random_state=1).as_matrix()
        space[:3, :3] = 100 * Rotation.from_euler("x", 90, degrees=True).as_matrix()

    def imported(pose):
        return mirror @ pose @ mirror @ turns

    def local(pose):
        return numpy.linalg.inv(numpy.vstack([pose, [numpy.eye(4)]])[parents]) @ pose

    rest = imported(bound)
    lines = ["names " + " ".join(names), "parents " + " ".join(map(str, parents)), "bound " + words(space @ rest),
             "unskinned" + " root pelvis shin_l rifle" * foreign, "clip rest " + words(local(rest))]
    for clip, seconds in CLIP_SECONDS.items():
        frames = glb.frames(clip, numpy.arange(0, seconds, 1 / 60))
        frames.update({link: frames["head"] @ offset for link, offset in on_head.items()})
        lines += [f"clip {clip} {words(local(imported(pose)))}" for pose in numpy.stack([frames[n] for n in names], 1)]
    file.write_text("\n".join(lines))


def header_declarations(folder):
    """What `Program.PrintDeclarations` should print. A C compiler gives the sizes, offsets and values."""
    text = re.sub(r"/\*.*?\*/", "", HEADER.read_text(encoding="utf-8"), flags=re.S)
    kinds = {"float": "Single", "int32_t": "Int32", "uint32_t": "UInt32", "char": "Byte", "Status": "Int32",
             **dict.fromkeys(re.findall(r"typedef (?:uint64_t|RagsmithHandle) Ragsmith(\w+);", text), "UInt64")}

    def kind(c_type, pointer_is_opaque):
        name = re.sub(r"const |Ragsmith|\*", "", c_type).strip()
        return "IntPtr" if "*" in c_type and pointer_is_opaque else kinds.get(name, name) + "*" * c_type.count("*")

    prints = [f'"{name} = %d\\n", Ragsmith{name}' for name in re.findall(r"Ragsmith(\w+) = -?\d", text)]
    for struct, body in re.findall(r"typedef struct Ragsmith(\w+) \{(.*?)\}", text, re.S):
        prints.append(f'"{struct} %zu\\n", sizeof(Ragsmith{struct})')
        prints += [f'"{struct}.{field} %zu {kind(c_type, True)}\\n", offsetof(Ragsmith{struct}, {field})'
                   for c_type, fields in re.findall(r"\s*([^;,]+) ((?:\w+, )*\w+);", body)
                   for field in fields.split(", ")]
    source = folder / "layout.c"
    source.write_text(f'#include "{HEADER}"\n#include <stddef.h>\n#include <stdio.h>\n'
                      f'int main(void) {{ {"".join(f"printf({each});" for each in prints)} }}')
    call("cc", source, "-o", folder / "layout")
    lines = call(folder / "layout").splitlines()
    for result, name, parameters in re.findall(r"^RAGSMITH_API ([\w *]+) (\w+)\((.*?)\);", text, re.S | re.M):
        listed = [f"{kind(c_type, False)} {each}" for c_type, each in re.findall(r"([^,]+) (\w+)", parameters)]
        lines.append(f"{kind(result, True)} {name}({', '.join(listed)})")
    return lines


class Files(unittest.TestCase):
    def test_each_file_and_folder_has_a_meta_with_a_guid_of_its_own(self):
        metas = set(PACKAGE.rglob("*.meta"))
        libraries = {PACKAGE / "Runtime/Plugins" / name for name in ("Linux/libragsmith.so", "Windows/ragsmith.dll")}
        assets = set(PACKAGE.rglob("*")) - metas | libraries
        self.assertEqual({Path(f"{asset}.meta") for asset in assets}, metas)
        guids = {re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.M)[1] for meta in metas}
        self.assertEqual(len(guids), len(metas))

    def test_the_package_has_the_products_version(self):
        self.assertIn(f"Ragsmith VERSION {load(PACKAGE / 'package.json')['version']} ",
                      (ROOT / "CMakeLists.txt").read_text())

    def test_both_assemblies_compile_against_stubs(self):
        runtime, editor = (load(next((PACKAGE / name).glob("*.asmdef"))) for name in ("Runtime", "Editor"))
        self.assertEqual(editor["references"], [runtime["name"]])
        with tempfile.TemporaryDirectory() as folder:
            built = [compile_sharp(f"{folder}/Unity.dll", [STUBS], "-t:library")]
            for name in ("Runtime", "Editor"):
                built.append(compile_sharp(f"{folder}/{name}.dll", (PACKAGE / name).rglob("*.cs"), "-t:library",
                                           "-warnaserror", f"-r:{','.join(built)}"))


@linux_only("it runs the Linux library")
class Core(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        sources = [*(PACKAGE / "Runtime" / "Core").glob("*.cs"), *set(CASES.glob("*.cs")) - {STUBS}]
        cls.program = compile_sharp(cls.folder / "cases.exe", sources)
        call(RAGSMITH, "fit", SAMPLE, "-o", cls.folder / "sample.ragdoll.json")
        write_model(cls.folder / "x.txt", [-1, 1, 1])
        write_model(cls.folder / "z.txt", [1, 1, -1])
        write_model(cls.folder / "foreign.txt", [-1, 1, 1], foreign=True)
        equip(cls.folder / "sample.ragdoll.json")
        write_model(cls.folder / "braided.txt", [1, 1, -1], braided=True)

    def mono(self, *arguments):
        result = subprocess.run(["mono", self.program, *arguments], capture_output=True, text=True, timeout=120,
                                env={**os.environ, "LD_LIBRARY_PATH": str(RAGSMITH.parent.parent / "lib")})
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def play(self, case, importers=("x",)):
        """Each case also checks that it leaves no handle."""
        for importer in importers:
            with self.subTest(importer):
                print(f"\n{case}, {importer}\n{self.mono(self.folder, case, importer)}", end="")

    def test_the_declarations_are_the_headers(self):
        self.assertCountEqual(self.mono().splitlines(), header_declarations(self.folder))

    def test_each_importers_character_falls_down_a_slope_and_its_knees_bend_the_right_way(self):
        self.play("Slope", ("x", "z", "foreign"))

    def test_a_terrains_cells_keep_their_cut_and_their_holes(self):
        self.play("TerrainCells")

    def test_scaled_and_turned_colliders_are_met_at_their_surfaces(self):
        self.play("Shapes")

    def test_a_crate_is_shoved_and_spun(self):
        self.play("Shove")

    def test_a_corpse_weighs_on_a_crate_of_any_mass_and_stays_there(self):
        self.play("Weight")

    def test_a_corpse_rides_a_turning_platform_and_falls_when_it_goes(self):
        self.play("Platform")

    def test_a_ragdoll_meets_only_its_layers(self):
        self.play("Masks")

    def test_only_near_colliders_are_mirrored_and_a_mesh_is_read_once(self):
        self.play("Bookkeeping")

    def test_a_runner_keeps_its_momentum(self):
        self.play("Runner")

    def test_rays_flinches_reaches_blows_and_blasts(self):
        self.play("Shots", ("x", "z"))

    def test_grips_extra_joints_strands_and_hit_zones(self):
        self.play("Equipped", ("braided",))

    def test_a_severed_character_gives_the_pieces_of_its_skin(self):
        self.play("Severed", ("x", "z", "foreign"))

    def test_powered_and_partial_ragdolls(self):
        self.play("Powered", ("x", "z"))

    def test_one_with_behaviours_staggers_along_with_its_object_and_falls(self):
        self.play("Stagger", ("x", "z"))

    def test_getting_up_starts_from_the_fallen_pose(self):
        self.play("GetUp", ("x", "z"))

    def test_a_pooled_character_comes_back_whole(self):
        self.play("Pool")

    def test_errors_are_exceptions_with_the_librarys_message(self):
        self.play("Errors")
