"""Drops an export in its engine at a game's rate. As a program it prints the sample's figures for the manual."""
import subprocess
import tempfile
from pathlib import Path

import numpy
from scipy.spatial.transform import Rotation

import engines
from ragdolls import Ragdoll
from support import RAGSMITH, SAMPLE

RATE = 60
DROP = 1.5  # Metres.
RESTING_SPEED, RESTING_SPIN = 0.05, 0.3  # A second, in metres and radians, as in the runtime's benchmark.


def drop(ragdoll, seed, substeps):
    """8 s. Its joints are pulled toward a random pose for the first half second."""
    targets = [ragdoll.joint_turn(joint, ragdoll.binds) * Rotation.from_rotvec(turn) for joint, turn
               in zip(ragdoll.joints, numpy.random.default_rng(seed).uniform(-1, 1, (len(ragdoll.joints), 3)))]
    return {"falling": True, "floor": -DROP, "frames": 8 * RATE, "frame_steps": substeps, "kept": 1,
            "springs": engines.springs_toward(ragdoll, targets, 1, 1 / RATE), "spring_frames": RATE // 2}


def widest_gap(ragdoll, film):
    def pivots(joint, end):
        rows = film[:, ragdoll.index[joint[end]]]
        return rows[:, :3] + Rotation.from_quat(rows[:, 3:]).apply(joint[end + "_frame"]["position"])

    return max(numpy.linalg.norm(pivots(joint, "parent") - pivots(joint, "child"), axis=1).max()
               for joint in ragdoll.joints)


def rests(film):
    """For all of the last half second."""
    before, after = film[-RATE // 2 - 1:-1].reshape(-1, 7), film[-RATE // 2:].reshape(-1, 7)
    turns = Rotation.from_quat(after[:, 3:]) * Rotation.from_quat(before[:, 3:]).inv()
    return (numpy.linalg.norm(after[:, :3] - before[:, :3], axis=1).max() * RATE < RESTING_SPEED
            and turns.magnitude().max() * RATE < RESTING_SPIN)


def measure(engine, file, ragdoll, count, substeps=1):
    """The widest gap of any joint in any fall, in metres, and how many of the falls never rest."""
    trials = [drop(ragdoll, seed, substeps) for seed in range(count)]
    films = numpy.array(engines.film_trials(engine, file, ragdoll, trials, 1 / RATE / substeps)[1])
    assert (abs(films[:, -1, 0, 1] + DROP) < ragdoll.size / 2).all(), "it does not lie on the floor"
    return max(widest_gap(ragdoll, film) for film in films), sum(not rests(film) for film in films)


def main():
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder) / "sample.ragdoll.json"
        subprocess.run([RAGSMITH, "fit", SAMPLE, "-o", profile], check=True, capture_output=True)
        for engine in filter(engines.is_present, engines.SUFFIXES):
            file = profile.with_name("sample" + engines.SUFFIXES[engine])
            subprocess.run([RAGSMITH, "export", profile, "--to", engine, "-o", file], check=True, capture_output=True)
            for substeps in {"mjcf": [8], "jolt": [1, 4]}.get(engine, [1]):  # MuJoCo's is near its file's step.
                gap, restless = measure(engine, file, Ragdoll(profile), 20, substeps)
                print(f"{engine} at {RATE * substeps} Hz: gap {1000 * gap:.1f} mm, {restless} of 20 never rest")


if __name__ == "__main__":
    main()
