"""The add-on in Godot 4. The trials are in tests/engines/godot4_addon.gd."""
import re
import shutil
import subprocess

import numpy
from numpy.linalg import norm

from equipped import BRAID, FORE_GRIP, GRIP, equip
from godot4 import ENGINES, GODOT, JOLT, GodotTest, run_godot, run_trial
from support import ROOT, SAMPLE, call, linux_only, load, needs_real_rigs, real_rigs

SCRIPT = "godot4_addon.gd"
FLOOR = -1.5


@linux_only("the add-on's library is for the system that wrote it")
class Godot4Addon(GodotTest):
    def setUp(self):
        super().setUp()
        self.succeed("addon", "godot4", "-o", self.folder / "addons" / "ragsmith")

    def trial(self, name, engine=JOLT, **job):
        return self.play(SCRIPT, name, engine, **job)

    def complaining(self, name, **job):
        """Gives what the trial returns, and the first line of each error and warning."""
        job = {"trial": name, "model": str(self.model), "profile": str(self.ragdoll.file), **job}
        result, errors = run_trial(self.folder, SCRIPT, JOLT, job)
        return result, re.findall(r"^(?:SCRIPT )?(?:ERROR|WARNING): (.*)", errors, re.M)

    def in_both(self, name, **job):
        return [self.trial(name, engine, **job) for engine in ENGINES]

    def check_falls(self, engines=ENGINES):
        jointed = list(self.ragdoll.parents)
        for fall in (fall for engine in engines for fall in self.trial("fall_down_stairs", engine)):
            at, parents = numpy.array(fall["poses"]), numpy.array(fall["parents"])
            self.assertEqual(len(fall["bones"]), len(self.ragdoll.index))
            bones = numpy.array(fall["bones"])[jointed]
            lengths = norm(at[:, bones] - at[:, parents[bones]], axis=2)
            self.assertLess(abs(lengths - lengths[0]).max(), 0.003)
            self.assertTrue(fall["rests"])
            self.assertGreater(at[:, bones, 1].min(), FLOOR)
            self.assertGreater(at[0, bones, 1].mean() - at[-1, bones, 1].mean(), 0.5)

    def test_it_falls_down_stairs_whole_and_rests(self):
        self.check_falls()

    @needs_real_rigs
    def test_so_do_real_rigs(self):
        for name in ("ual-rigify", "cesium-man"):
            self.use(real_rigs()[name]["path"])
            self.check_falls()

    def test_a_bone_is_told_from_a_mesh_of_its_name(self):
        self.use_edited_sample(lambda file: next(node for node in file["nodes"] if "skin" in node).update(name="head"))
        self.check_falls([JOLT])

    def test_a_runner_is_not_thrown_and_dies_with_its_momentum_and_no_hitch(self):
        for life in range(3):
            for run in self.in_both("run_and_die", life=life):
                self.assertAlmostEqual(run["ran"], 5, delta=0.1)
                self.assertLess(abs(run["behind"]), 0.15)
                self.assertAlmostEqual(run["velocity"][0], 5, delta=0.25)
                numpy.testing.assert_allclose(numpy.diff(run["track"]) * 60, 5, atol=1.5)
                self.assertTrue(run["rests"] and run["slid"] > 1, run)

    def test_a_character_goes_along_with_its_stagger_and_hears_of_its_fall(self):
        led, standing, down = 0, 1, 4
        for life, posture in ((0, led), (2, standing)):
            run = self.trial("stagger_and_fall", life=life)
            self.assertTrue(run["alive"] and run["went"] > 0.1 and run["apart"] < 0.2 and run["widest"] < 0.1, run)
            self.assertEqual((run["posture"], run["falls"], run["last"]), (posture, [False], down))
            self.assertTrue(run["rests"] and run["rises"], run)

    def test_it_warns_once_of_a_behaviour_that_it_has_no_limbs_for(self):
        headless = self.folder / "headless.ragdoll.json"
        headless.write_text(self.ragdoll.file.read_text().replace('"role": "head"', '"role": "other"'))
        warning, = self.complaining("ask_too_much", profile=str(headless))[1]
        self.assertIn("no head", warning)

    def test_it_is_drawn_smoothly_between_ticks_with_physics_interpolation(self):
        steps = numpy.diff(self.trial("move_smoothly", fps=144, settings="common/physics_interpolation=true"))
        numpy.testing.assert_allclose(steps * 144, 6, atol=1.5)

    def test_a_corpse_rides_a_platform_that_rises_and_turns(self):
        for ride in self.in_both("ride_a_platform"):
            self.assertGreater(ride["travel"], 7)
            self.assertLess(ride["slid"], 0.05)
            self.assertLess(ride["lifted"], 0.005)

    def test_a_corpse_shoves_a_crate(self):
        for shove in self.in_both("shove_a_crate"):
            self.assertGreater(shove["shift"][0], 0.3)
            self.assertTrue(1 < shove["fastest"] < 6 and shove["rests"] and shove["named"], shove)

    def test_a_thrown_crate_moves_a_sleeping_corpse(self):
        for shift in self.in_both("throw_a_crate"):
            self.assertTrue(0.05 < shift < 5, shift)

    def test_it_lies_on_every_kind_of_ground_and_falls_when_that_goes(self):
        for grounds in self.in_both("lie_on_every_ground"):
            self.assertEqual(len(grounds), 7)
            for height, rests, later in grounds.values():
                self.assertTrue(0.05 < height < 0.3 and rests and later < -2, grounds)

    def test_it_meets_only_the_layers_of_its_mask(self):
        rests, height = self.trial("meet_layers")
        self.assertTrue(rests and -2 < height < -1.7, height)

    def test_a_pooled_character_dies_100_times_with_no_leak(self):
        pool = self.trial("pool")
        (*early, early_pages), (*late, late_pages) = pool["counts"]
        self.assertEqual(early, late)
        self.assertLess(late_pages - early_pages, 90 * 2, "pages of 4 KiB: a ragdoll holds about 10")
        standing, fallen, strayed = numpy.array(pool["falls"]).T
        self.assertTrue(len(standing) == 100 and standing.min() > 0.85 and fallen.max() < 0.5 and strayed.max() < 1.5)

    def test_it_gets_up_with_the_clip_that_suits_and_no_pop(self):
        for push, clip in ((-200, "get_up_face_up"), (200, "get_up_face_down")):
            rise = self.trial("get_up", push=push)
            self.assertEqual(rise["said"], [clip, "up"])
            self.assertTrue(rise["began"] and rise["alive"] and rise["height"] > 0.85 and rise["moved"] < 1, rise)
            self.assertAlmostEqual(rise["floor"], -0.5, delta=0.005)
            self.assertLess(rise["pop"], 0.02)

    def test_the_living_flinch_and_an_arm_goes_limp(self):
        shot = self.trial("shoot")
        self.assertEqual((shot["met"], shot["missed"]), ("head", {}))
        self.assertTrue(shot["bent"] > 0.005 and abs(shot["left"]) < 1e-4, shot)
        self.assertLess(shot["hands"][0], shot["hands"][1] - 0.3)

    def dash(self, life=0, sets_bones=False, **job):
        return self.trial("dash_equipped", equipped=str(equip(self.ragdoll.file)), braid=list(BRAID.items()), life=life,
                          sets_bones=sets_bones, **job)

    def test_the_living_hold_their_props_swing_their_strands_and_have_hit_zones(self):
        for life in range(3):
            dash = self.dash(life)
            self.assertTrue(max(dash["swings"]) > 0.1 and dash["left"] < 0.01, dash)
            self.assertAlmostEqual(dash["gripped"], norm(GRIP), delta=0.01)
            numpy.testing.assert_allclose(dash["hand"], FORE_GRIP, atol=0.02)
            self.assertEqual((dash["met"]["zone"], dash["met"]["damage"]), ("skull", 5))

    def test_strands_swing_once_a_frame_and_smoothly_between_ticks(self):
        numpy.testing.assert_allclose(self.dash(sets_bones=True)["swings"], self.dash()["swings"], atol=0.001)
        swings = self.dash(fps=144, settings="common/physics_interpolation=true")["swings"]
        self.assertGreater(max(swings), 0.1)
        self.assertLess(abs(numpy.diff(swings[20:], 2)).max(), 0.005)

    def check_parts(self, size=1):
        loss = self.trial("lose_limbs", size=size)
        self.assertTrue(loss["alive"] and loss["arm"] < 0.3, loss)
        self.assertCountEqual(loss["broken"], ["upper_arm_l", "head", "forearm_l"] + 3 * ["shin_r"])
        # Metres. Bent joints stretch the skin too, but its ribbons would be 0.5 m and 2 m long.
        numpy.testing.assert_array_less(loss["grown"], [0.03, 0.25])
        self.assertEqual(loss["whole"], [False, True, True, True])

    def test_the_skin_parts_at_each_cut_and_is_whole_in_the_next_life(self):
        for size in (1, 2):
            self.check_parts(size)

    @needs_real_rigs
    def test_so_does_a_real_rigs(self):
        self.use(real_rigs()["ual-rigify"]["path"])
        self.check_parts()

    def test_a_resized_character_has_a_ragdoll_of_its_size(self):
        for scale in ([0.3] * 3, [3] * 3, [-1, 1, 1]):
            (fall, said), size = self.complaining("resize", scale=scale), scale[1]
            self.assertEqual(said, [])
            self.assertTrue(fall["rests"] and fall["pop"] < 0.15 * size ** 0.5, (scale, fall))
            self.assertTrue(0.05 < fall["height"] / size < 0.25 and fall["lowest"] > -0.03 * size, (scale, fall))

    def test_a_mirrored_character_gets_up_upright(self):
        up, height = self.trial("get_up_mirrored")
        self.assertTrue(up > 0.999 and height > 0.85, (up, height))

    def test_a_character_may_grow_from_nothing_and_shrink_to_it(self):
        rests, height, alive = self.trial("grow_and_shrink")
        self.assertTrue(rests and 0.05 < height < 0.25 and not alive, height)

    def test_a_hidden_bone_stays_hidden(self):
        rests, height, size = self.trial("hide_a_bone", bone="forearm_l")
        self.assertTrue(rests and 0.05 < height < 0.25 and size == 0, (height, size))

    def test_it_does_not_die_with_the_velocity_of_an_old_slide(self):
        numpy.testing.assert_allclose(self.trial("die_unslid"), [0, -3], atol=0.3)

    def test_a_new_mask_waits_for_a_corpses_next_life(self):
        alive, height, next_height = self.trial("change_a_corpses_mask")
        self.assertTrue(not alive and 0.05 < height < 0.25 and next_height < -2, (height, next_height))

    def test_it_stands_still_in_a_pause_that_a_living_character_ignores(self):
        self.assertEqual(self.trial("pause"), [0, 0])

    def test_it_gets_up_with_an_animation_tree(self):
        for with_player in (True, False):
            rise = self.trial("get_up_by_tree", with_player=with_player)
            self.assertTrue(rise["clip"].startswith("get_up") and rise["pop"] < 0.02 and rise["height"] > 0.85, rise)

    def test_it_has_got_up_when_a_hurried_clip_ends(self):
        self.assertLess(self.trial("get_up_fast"), 3)

    def test_a_teleport_adds_no_speed(self):
        strayed, speeds = numpy.array(self.trial("teleport")).T
        self.assertTrue(strayed.max() < 0.05 and speeds.max() < 1, (strayed, speeds))

    def test_a_powered_character_goes_along_with_its_node_to_a_far_place(self):
        numpy.testing.assert_allclose(self.trial("respawn_powered"), [0, 0.96, 0], atol=0.1)

    def test_it_waits_for_its_own_model_and_takes_no_other(self):
        (killed_another, alive), said = self.complaining("add_the_model_late")
        self.assertFalse(killed_another or alive)
        self.assertTrue(len(said) == 1 and "no Skeleton3D" in said[0], said)

    def test_a_new_node_saves_nothing_of_its_own(self):
        self.assertEqual(self.trial("save"), ["script"])

    def test_misuse_is_told_once_and_breaks_nothing(self):
        survived, said = self.complaining("misuse")
        self.assertFalse(survived)
        wanted = ['no body "tail"', 'no drive "wobbly"', 'no joint "wing"', "not finite", "there is no profile",
                  "gone.json is not there", "job.json: "]
        self.assertEqual(len(said), len(wanted), said)
        for line, words in zip(said, wanted):
            self.assertIn(words, line)

    def test_the_demo_opens_in_the_editor_and_its_character_can_be_shot(self):
        demo = shutil.copytree(ROOT / "examples" / "godot_demo", self.folder / "demo")
        self.succeed("addon", "godot4", "-o", demo / "addons" / "ragsmith")
        self.succeed("fit", shutil.copy(SAMPLE, demo), "-o", demo / "mannequin.ragdoll.json")
        self.assertNotIn("SCRIPT ERROR", run_godot(demo, "--import").stderr)
        shutil.copy(ROOT / "tests" / "engines" / "godot4_demo.gd", demo)
        played = run_godot(demo, "-s", "godot4_demo.gd")
        self.assertEqual((played.stdout.splitlines()[2:], played.stderr), (["alive", "alive", "dead", "up"], ""))

    def test_our_declarations_are_those_that_the_engine_dumps(self):
        subprocess.run([GODOT, "--headless", "--dump-gdextension-interface", "--dump-extension-api"], cwd=self.folder,
                       capture_output=True, check=True, timeout=60)
        ours = (ROOT / "app" / "godot" / "engine.h").read_text()
        theirs = (self.folder / "gdextension_interface.h").read_text()
        api = load(self.folder / "extension_api.json")

        def snake(name):
            return re.sub("(?<=[a-z0-9])([A-Z])", r"_\1", name).lower()

        def fields(struct):
            body = re.sub(r"\)\(.*?\);", ");", re.search(rf"struct {struct} {{(.*?)\n}};", ours, re.S)[1], flags=re.S)
            return [name for name in re.findall(r"(\w+)[)\]\[\d]*;", body) if not name.startswith("unused")]

        checks = [f"int(Type::{name}) == GDEXTENSION_VARIANT_TYPE_{snake(name).upper().replace('3_D', '3D')}"
                  for name in re.findall(r"^    (\w+) = \d+,", ours, re.M)]
        checks += ["sceneLevel == GDEXTENSION_INITIALIZATION_SCENE",
                   "varargMethod == (GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG)"]
        for struct in ("CallError", "Initialization", "ClassCreationInfo4", "PropertyInfo", "ClassMethodInfo"):
            checks.append(f"sizeof({struct}) == sizeof(GDExtension{struct})")
            for field in fields(struct):
                other = f"GDExtension{struct}", snake(field)
                checks.append(f"offsetof({struct}, {field}) == offsetof({', '.join(other)})")
                if field != "ptrcallFunc":
                    checks.append(f"alike(decltype({struct}::{field})(), decltype({'::'.join(other)})())")
        extension = (ROOT / "app" / "godot" / "extension.cpp").read_text()
        loaded = dict(re.findall(r'load\(engine\.(\w+), "(\w+)"', extension))
        self.assertEqual(loaded, {field: snake(field) for field in fields("Engine")})
        for field, name in loaded.items():
            self.assertIn(f"@name {name}\n", theirs)
            checks.append(f"alike(Engine().{field}, GDExtensionInterface{field[0].upper()}{field[1:]}())")
        self.assertGreater(len(checks), 90)
        source = self.folder / "check.cpp"
        source.write_text(ALIKE + "".join(f"static_assert({check});\n" for check in checks))
        call("c++", "-std=c++20", "-fsyntax-only", "-I", ROOT, source)

        hashes = {(each["name"], method["name"], str(method.get("hash"))) for each in api["classes"]
                  for method in each.get("methods", [])}
        methods = set(re.findall(r'MethodName \w+{"(\w+)", "(\w+)", (\d+)}', ours))
        self.assertTrue(len(methods) == 3 and methods <= hashes, methods)
        sizes = {each["name"]: each["size"] for build in api["builtin_class_sizes"]
                 if build["build_configuration"] == "float_64" for each in build["sizes"]}
        self.assertIn(f"variantBytes = {sizes['Variant']};", ours)
        self.assertIn(f"packedArrayBytes = {sizes['PackedVector3Array']};", ours)
        self.assertEqual([sizes[name] for name in ("String", "StringName", "Transform3D")], [8, 8, 48])
        usage = {each["name"]: each["value"] for enum in api["global_enums"] for each in enum["values"]}
        self.assertIn(f"anyTypeUsage = {usage['PROPERTY_USAGE_NIL_IS_VARIANT']};", ours)


# Two types are alike if they are passed in the same way.
ALIKE = """
#include "app/godot/engine.h"
#include "gdextension_interface.h"
#include <cstddef>
#include <type_traits>
using namespace ragsmith::godot;
template <class T> constexpr int kind = std::is_pointer_v<T> ? 0 : sizeof(T) + 16 * std::is_floating_point_v<T>;
template <> constexpr int kind<void> = -1;
template <class A, class B> constexpr bool alike(A, B) { return kind<A> == kind<B>; }
template <class R, class... A, class S, class... B> constexpr bool alike(R (*)(A...), S (*)(B...)) {
    return kind<R> == kind<S> && (alike(A(), B()) && ...);
}
"""
