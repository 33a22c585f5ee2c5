"""Strands from the command line, and from a VRM's spring bones."""
import json
import struct

from support import SAMPLE, CommandTest, load, needs_real_rigs, real_rigs, run


def with_extension(glb, name, make):
    """The file with one more extension, which `make` builds from the nodes' indices by name."""
    size = struct.unpack_from("<I", glb, 12)[0]
    document = json.loads(glb[20:20 + size])
    document["extensions"] = {name: make({node["name"]: index for index, node in enumerate(document["nodes"])})}
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    rest = struct.pack("<I4s", len(text), b"JSON") + text + glb[20 + size:]
    return glb[:8] + struct.pack("<I", 12 + len(rest)) + rest


class Strands(CommandTest):
    def test_a_bone_swings_with_a_preset_and_a_wrong_one_is_refused(self):
        profile = self.folder / "hero.ragdoll.json"
        report = self.succeed("fit", SAMPLE, "-o", profile, "--swing", "index_01_l=Tail")
        self.assertEqual(report["strands"], [{"name": "index_01_l", "links": 3}])
        self.assertEqual(load(profile)["strands"][0]["hertz"], 2.5)
        self.succeed("check", profile)
        for choice, status, words in [("index_01_l=rope", 2, "hair, cape"), ("neck=hair", 3, "cannot swing"),
                                      ("index_1_l=hair", 3, "index_01_l")]:
            result = run("fit", SAMPLE, "-o", self.folder / "other.json", "--swing", choice)
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertIn(words, result.stderr)

    @needs_real_rigs
    def test_a_large_tail_that_swings_is_no_skin_without_a_body(self):
        self.succeed("check", self.fit(real_rigs()["fox"]["path"], "--swing", "b_Tail01_012=tail"))

    def test_spring_bones_of_both_vrm_versions_become_strands(self):
        settings = {"dragForce": 0.1, "gravityPower": 0.1}
        versions = {
            "VRM": lambda nodes: {"secondaryAnimation": {"boneGroups": [
                {"bones": [nodes["index_01_l"], nodes["head"], -1, 9999], "stiffiness": 0.5, **settings}]}},
            "VRMC_springBone": lambda nodes: {"springs": [{"joints": []}, {"joints": [
                {"node": nodes[f"index_0{link}_l"], "stiffness": 0.5, **settings} for link in (1, 2, 3)]}]}}
        for name, make in versions.items():
            model = self.folder / f"{name}.vrm"
            model.write_bytes(with_extension(SAMPLE.read_bytes(), name, make))
            (strand,) = load(self.fit(model))["strands"]
            self.assertEqual([link["bone"] for link in strand["links"]], [f"index_0{link}_l" for link in (1, 2, 3)])
            self.assertEqual(strand["sag"], 0.61)
            self.assertAlmostEqual(strand["damping"], 6.32, delta=0.15)
            self.assertAlmostEqual(strand["hertz"], 4.2, delta=0.6)
