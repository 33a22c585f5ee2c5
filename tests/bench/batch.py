#!/usr/bin/python3
"""How `ragsmith batch` scales with jobs and with files, and what a rerun costs.

usage: tests/bench/batch.py [FOLDER [--times]]    (the folder is for the times; otherwise 24 copies of the sample)
"""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RAGSMITH = ROOT / "build" / "bin" / "ragsmith"
SAMPLE = ROOT / "resources" / "sample" / "mannequin.glb"


def copies(folder, count):
    folder.mkdir()
    for number in range(count):
        (folder / f"figure{number}.glb").write_bytes(SAMPLE.read_bytes())
    return folder


def own_peak_megabytes(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), 0)


def batch(folder, output, jobs):
    """Seconds; the peak of the largest process; and the batch's own peak before it writes its reports."""
    start, own = time.perf_counter(), 0
    process = subprocess.Popen([RAGSMITH, "batch", folder, "-o", output, "--jobs", str(jobs)],
                               stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    for line in process.stderr:
        own = own_peak_megabytes(process) if " left] " in line else own
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"the batch over {folder} failed"
    return time.perf_counter() - start, usage.ru_maxrss / 1024, own


def main():
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        cast = sys.argv[1] if sys.argv[1:] else copies(work / "cast", 24)
        batch(cast, work / "warm", 2)
        rounds = [[batch(cast, work / f"{turn}-{jobs}", jobs)[0] for jobs in (1, 2, 2)] for turn in range(5)]
        one, two, again = map(statistics.median, zip(*rounds))
        print(f"one job {one:.1f} s, two jobs {two:.1f} s: {one / two:.2f} times as fast")
        print(f"unchanged rerun {again:.2f} s: {again / two:.1%} of the first")
        for count in () if sys.argv[2:] == ["--times"] else (50, 500):
            _, largest, own = batch(copies(work / f"cast{count}", count), work / f"out{count}", 2)
            print(f"{count} files: largest process {largest:.0f} MB, the batch itself {own:.1f} MB")


if __name__ == "__main__":
    main()
