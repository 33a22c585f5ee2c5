"""The command line, as a build machine uses it."""
import json
import shutil
import struct

from support import SAMPLE, CommandTest, load, run

STATIC_MODEL = "o crate\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n"


def glb_document(path):
    data = path.read_bytes()
    return json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])


class Commands(CommandTest):
    def test_inspect_lists_bones_roles_meshes_and_clips(self):
        report = self.succeed("inspect", SAMPLE)
        self.assertEqual((report["body_plan"], report["up"], report["forward"]), ("humanoid", "+y", "+z"))
        self.assertEqual(report["roles"]["shin_l"]["bone"], "shin_l")
        self.assertEqual([clip["name"] for clip in report["clips"]],
                         ["idle", "walk", "run", "get_up_face_up", "get_up_face_down"])
        self.assertEqual({m["name"]: m["skinned"] for m in report["meshes"]}, {"Mannequin": True, "Rifle": False})
        self.assertIn("shin_l  [shin_l", run("inspect", SAMPLE).stdout)

    def test_fit_then_simulate_gives_the_same_bytes_each_time(self):
        model = shutil.copy(SAMPLE, self.folder / "Mon Héros.GLB")
        outputs = []
        for name, seed in (("a", 1), ("b", 1), ("c", 2)):
            profile, bake = self.fit(model, name=f"profiles/{name}"), self.folder / f"{name}.glb"
            report = self.succeed("simulate", profile, "--clip", "run", "--at", 0.3, "--seed", seed, "--bake", bake)
            self.assertLess(report["rest_time"], 6)
            outputs.append((profile.read_bytes(), bake.read_bytes()))
        self.assertEqual(outputs[0], outputs[1])
        self.assertNotEqual(outputs[0][1], outputs[2][1])
        self.assertEqual(load(profile)["source"]["file"], "../Mon Héros.GLB")
        self.assertEqual([clip["name"] for clip in glb_document(bake)["animations"]], ["death"])

    def test_a_picture_needs_no_display(self):
        picture = self.folder / "fall.png"
        report = self.succeed("simulate", self.fit(), "--seconds", 1, "--scenario", "collapse", "--picture", picture)
        self.assertEqual(report["seconds"], 1)
        self.assertEqual(picture.read_bytes()[:4], b"\x89PNG")
        self.assertGreater(picture.stat().st_size, 100_000)

    def test_every_option_of_fit_takes_effect_and_is_recorded(self):
        (self.folder / "crate.obj").write_text(STATIC_MODEL)
        shutil.copy(SAMPLE, self.folder / "moves.glb")
        path = self.fit(SAMPLE, "--height", 0.9, "--mass", 20, "--detail", "low", "--hulls", "--up", "Y",
                        "--forward", "-z", "--floor", 0.1, "--exclude", "Rifle", "--clips", self.folder / "moves.glb",
                        "--pose", "idle 2", "--pose-at", 0.5, "--role", "chest=spine_02", "--add-body", "neck",
                        "--remove-body", "head", "--prop-file", f"hand_l={self.folder / 'crate.obj'}",
                        "--prop", "crate=drop")
        profile = load(path)
        bodies = {body["name"]: body for body in profile["bodies"]}
        self.assertAlmostEqual(self.report["height"], 0.9)
        self.assertAlmostEqual(sum(b["mass"] for b in bodies.values() if b["role"] != "prop"), 20, delta=0.01)
        self.assertEqual({shape["type"] for body in bodies.values() for shape in body["shapes"]}, {"hull"})
        self.assertEqual((bodies["thigh_l"]["bone"], bodies["chest"]["bone"]), ("thigh_r", "spine_02"))
        self.assertEqual((len(bodies), len(profile["joints"])), (12, 10))
        self.assertNotIn("head", bodies)
        self.assertEqual(profile["source"]["reference_pose"], {"clip": "idle 2", "time": 0.5})
        self.assertEqual(profile["source"]["floor"], 0.1)
        self.succeed("simulate", path, "--clip", "walk 2", "--seconds", 0.1)

    def test_a_bad_model_exits_3_and_leaves_the_output(self):
        output = self.folder / "kept.ragdoll.json"
        output.write_text("old")
        for name, content, cause in (("missing.glb", None, "does not exist"), ("empty.fbx", b"", "empty"),
                                     ("cut.glb", SAMPLE.read_bytes()[:300_000], "truncated"),
                                     ("crate.obj", STATIC_MODEL.encode(), "not rigged")):
            if content is not None:
                (self.folder / name).write_bytes(content)
            for command in (("fit", self.folder / name, "-o", output), ("inspect", self.folder / name)):
                error = self.refuse(3, [self.folder / name], *command)
                self.assertIn(cause, error["cause"])
                self.assertTrue(error["remedy"])
        self.assertEqual(output.read_text(), "old")

    def test_a_bad_profile_exits_3_and_leaves_the_output(self):
        profile, bake = self.fit(), self.folder / "kept.glb"
        good = profile.read_text(encoding="utf-8")
        bake.write_text("old")
        for text, place in ((good[:2000], "line "), (good.replace('"mass": ', '"mass": -', 1), "/bodies/0/mass"),
                            (good.replace('"bone": "head"', '"bone": "skull"', 1), "/bodies/3/bone"),
                            (good.replace("mannequin.glb", "moved.glb"), "/source/file")):
            profile.write_text(text, encoding="utf-8")
            self.refuse(3, [profile, place], "simulate", profile, "--bake", bake)
        self.assertEqual(bake.read_text(), "old")

    def test_an_unknown_name_lists_the_near_matches(self):
        profile = self.fit()
        self.refuse(3, ['"run"'], "simulate", profile, "--clip", "rn")
        self.refuse(3, ['"Rifle"'], "fit", SAMPLE, "-o", profile, "--exclude", "rifle")

    def test_wrong_usage_exits_2(self):
        profile = self.fit()
        model = shutil.copy(SAMPLE, self.folder / "model.glb")
        for arguments in (["fit", SAMPLE], ["fit", SAMPLE, "-o", profile, "--mass", "nan"], ["explode"],
                          ["fit", SAMPLE, "-o", profile, "--up", "w"], ["simulate", profile, "--at", 1],
                          ["fit", model, "-o", model], ["simulate", profile, "--bake", profile]):
            self.refuse(2, [], *arguments)
        self.assertEqual(model.read_bytes(), SAMPLE.read_bytes())

    def test_an_output_must_be_named_for_its_format(self):
        profile, other = self.folder / "hero.JSON", shutil.copy(SAMPLE, self.folder / "other.glb")
        self.succeed("fit", SAMPLE, "-o", profile)
        self.refuse(2, [".json"], "fit", SAMPLE, "-o", other)
        self.refuse(2, [".glb"], "simulate", profile, "--bake", self.folder / "death.gltf")
        self.refuse(2, [".png"], "simulate", profile, "--picture", self.folder / "death.jpg")
        self.assertEqual(other.read_bytes(), SAMPLE.read_bytes())

    def test_a_slip_is_named(self):
        output = self.folder / "hero.json"
        self.refuse(2, ['"chek"', '"check"'], "chek", output)
        self.refuse(2, ["--height"], "fit", SAMPLE, "-o", output, "--height", 1000)
        self.refuse(3, [SAMPLE.name, '"idle"'], "fit", SAMPLE, "-o", output, "--pose", "idle", "--pose-at", 999)

    def test_a_model_that_has_changed_since_the_fit_gets_one_notice(self):
        path = self.fit(SAMPLE, "--pose", "idle")
        self.assertEqual(self.succeed("simulate", path, "--seconds", 0.02)["notices"], [])
        posed, grown = load(path), load(path)
        del posed["source"]["reference_pose"]
        grown["source"]["model_from_file"][:12] = [1.1 * x for x in grown["source"]["model_from_file"][:12]]
        for profile in (posed, grown):
            path.write_text(json.dumps(profile))
            notice, = self.succeed("simulate", path, "--seconds", 0.02)["notices"]
            self.assertIn("changed size or pose", notice["cause"])

    def test_an_output_that_cannot_be_written_exits_4(self):
        profile = self.fit()
        self.refuse(4, [profile / "x.json"], "fit", SAMPLE, "-o", profile / "x.json")
        taken = self.folder / "folder.glb"
        taken.mkdir()
        self.refuse(4, [taken], "simulate", profile, "--seconds", 0.1, "--bake", taken)
