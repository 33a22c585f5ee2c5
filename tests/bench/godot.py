"""The cost of the Godot add-on: against the C++ runtime, and in a large level against a small one.

usage: RAGSMITH_GODOT4=GODOT tests/bench/godot.py
"""
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "helpers"))
from godot4 import ENGINES, run_trial  # noqa: E402
from support import RAGSMITH, SAMPLE, call  # noqa: E402

ROUNDS = 7

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    profile = folder / "sample.ragdoll.json"
    call(RAGSMITH, "fit", SAMPLE, "-o", profile)
    call(RAGSMITH, "addon", "godot4", "-o", folder / "addons" / "ragsmith")
    for engine in ENGINES:
        def in_godot(colliders):
            job = {"trial": "time_a_crowd", "model": str(SAMPLE), "profile": str(profile), "colliders": colliders}
            return run_trial(folder, "godot4_addon.gd", engine, job,
                             settings="jolt_physics_3d/limits/max_bodies=20000")[0]

        rounds = [(float(call(RAGSMITH.with_name("crowd_bench"), profile)), *map(in_godot, (0, 100, 10000)))
                  for _ in range(ROUNDS)]
        native, bare, small, large = map(statistics.median, zip(*rounds))
        print(f"{engine}: 20 falling ragdolls take {bare:.0f} µs a frame, {bare / native:.2f} times the C++ runtime's "
              f"{native:.0f}. Among 10,000 colliders they take {large / small:.2f} times what they do among 100.")
