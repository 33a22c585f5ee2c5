#!/usr/bin/python3
"""How long `ragsmith fit` takes beside `assimp info -r`, and how time and memory grow with the vertices.

usage: tests/bench/fit.py [MODEL...]      (needs assimp-utils and python3-numpy; the sample if no model is given)
"""
import json
import os
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
RAGSMITH = ROOT / "build" / "bin" / "ragsmith"
SAMPLE = ROOT / "resources" / "sample" / "mannequin.glb"
REPEATS = 5


def run(*command):
    """Wall seconds, or None if the command fails."""
    start = time.perf_counter()
    failed = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
    return None if failed else time.perf_counter() - start


def peak_megabytes(*command):
    """Twice the larger peak of the program and its reader process: a bound on the two together."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return 2 * os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def write_dense_sample(path, vertices):
    """The sample, with its largest primitive stored again and again until there are so many vertices."""
    data = SAMPLE.read_bytes()
    size = struct.unpack_from("<I", data, 12)[0]
    document, binary = json.loads(data[20:20 + size]), bytearray(data[28 + size:])
    accessors, views = document["accessors"], document["bufferViews"]
    primitive = max((p for mesh in document["meshes"] for p in mesh["primitives"]),
                    key=lambda p: accessors[p["attributes"]["POSITION"]]["count"])
    count = accessors[primitive["attributes"]["POSITION"]]["count"]
    copies = round(vertices / count)
    for index in [*primitive["attributes"].values(), primitive["indices"]]:
        accessor = accessors[index]
        view = views[accessor["bufferView"]]
        block = bytes(binary[view.get("byteOffset", 0):][:view["byteLength"]])
        if index == primitive["indices"]:
            indices = np.frombuffer(block, "<u2" if accessor["componentType"] == 5123 else "<u4", accessor["count"])
            block = (indices + count * np.arange(copies)[:, None]).astype("<u4").tobytes()
            accessor["componentType"] = 5125
        else:
            block *= copies
        view.update(byteOffset=len(binary), byteLength=len(block))
        accessor["count"] *= copies
        binary += block + bytes(-len(block) % 4)
    document["buffers"][0]["byteLength"] = len(binary)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(binary), len(text), b"JSON") + text
                     + struct.pack("<I4s", len(binary), b"BIN\0") + binary)


def main():
    with tempfile.TemporaryDirectory() as folder:
        def fit(model):
            return RAGSMITH, "fit", model, "-o", Path(folder) / "out.json"

        ours = theirs = 0
        for model in sys.argv[1:] or [SAMPLE]:
            pairs = [(run(*fit(model)), run("assimp", "info", model, "-r")) for _ in range(REPEATS)]
            if None not in pairs[0]:
                best = np.min(pairs, axis=0)
                ours, theirs = ours + best[0], theirs + best[1]
                print(f"{Path(model).name:45} fit {best[0] * 1000:6.1f} ms   assimp {best[1] * 1000:6.1f} ms")
        print(f"fit / assimp info -r, summed: {ours / theirs:.2f}")

        dense, seconds = Path(folder) / "dense.glb", []
        for vertices in (100_000, 1_000_000):
            # In a process of its own: a child's peak memory starts from its parent's.
            if os.fork() == 0:
                write_dense_sample(dense, vertices)
                os._exit(0)
            os.wait()
            seconds.append(min(run(*fit(dense)) for _ in range(REPEATS)))
        print(f"1,000,000 / 100,000 vertices: {seconds[1] / seconds[0]:.1f} times the time ({seconds[1]:.2f} s), "
              f"at most {peak_megabytes(*fit(dense)):.0f} MB")


if __name__ == "__main__":
    main()
