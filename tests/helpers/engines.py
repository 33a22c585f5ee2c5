"""Runs trials on an export in its engine, through the programs of tests/engines."""
import json
import math
import os
import re
import shutil
import subprocess

import numpy
from scipy.spatial.transform import Rotation

from ragdolls import matrix, reach, rounded_hull
from support import RAGSMITH, ROOT

STEP = 0.002  # Seconds, as in the exported MJCF.
OVERSHOOT_DEG = 8
SUFFIXES = {"bullet": ".bullet", "mjcf": ".xml", "godot3": ".tscn", "jolt": ".tof", "gltf": ".glb"}
DRIVER = RAGSMITH.with_name("engine_driver")
HAVOK_MODULES = RAGSMITH.parents[1] / "havok" / "node_modules"
GODOT_NOISE = r"At: |free_static|parameter \d+ is deprecated"  # Godot 3.2.3 says these of any physical bone.


def is_present(engine):
    """scripts/test installs Havok, and Jolt where it has micromamba."""
    if engine == "jolt":
        return engine in subprocess.check_output([DRIVER], text=True).split()
    return engine != "gltf" or HAVOK_MODULES.exists()


def limb_torque(ragdoll, joint):
    """N·m: of the limb's weight, held out level."""
    pivot = ragdoll.joint_frames(joint, ragdoll.binds)[1][:3, 3]
    torque = 0
    for body in ragdoll.limb(ragdoll.index[joint["child"]]):
        middle = numpy.concatenate([rounded_hull(shape)[0] for shape in ragdoll.bodies[body]["shapes"]]).mean(axis=0)
        lever = numpy.linalg.norm((ragdoll.binds[body] @ [*middle, 1])[:3] - pivot)
        torque += 9.81 * ragdoll.bodies[body]["mass"] * max(lever, 0.05 * ragdoll.size)
    return torque


def stiffest_spring(body, step):
    """N·m per radian: what the time step can hold on the body's thinnest axis."""
    widths = [numpy.max([reach(shape, sign * numpy.eye(4)) for shape in body["shapes"]], axis=0) for sign in (1, -1)]
    return 0.03 * body["mass"] * (sum(widths).min() / 2) ** 2 / step ** 2


def trial(ragdoll, seconds, falling=False, braking=0, springs=()):
    """`seconds` and `braking`, per second, are for a figure of a person's size."""
    slowness = math.sqrt(ragdoll.size / 1.8)
    return {"falling": falling, "floor": 0, "frames": 1, "frame_steps": round(seconds * slowness / STEP),
            "springs": springs, "spring_frames": 1, "kept": math.exp(-braking / slowness * STEP)}


def fall(ragdoll):
    """The joints are nudged, since a blocky figure can stay standing."""
    targets = [ragdoll.joint_turn(joint, ragdoll.binds) * Rotation.from_rotvec([0, 0.5, 0.5])
               for joint in ragdoll.joints]
    return trial(ragdoll, 4, falling=True, braking=1, springs=springs_toward(ragdoll, targets, 0.25))


def push(ragdoll, targets):
    return trial(ragdoll, 2.5, braking=10, springs=springs_toward(ragdoll, targets, 2))


def springs_toward(ragdoll, targets, most_weights, step=STEP):
    """Each pulls with the weight of its limb where it is OVERSHOOT_DEG short, if the time step allows."""
    springs = []
    for joint, target in zip(ragdoll.joints, targets):
        ends = [ragdoll.index[joint[end]] for end in ("parent", "child")]
        stiffness = min(limb_torque(ragdoll, joint) / math.radians(OVERSHOOT_DEG),
                        *(stiffest_spring(ragdoll.bodies[end], step) for end in ends))
        parent, child = (Rotation.from_quat(joint[frame]["rotation"]) for frame in ("parent_frame", "child_frame"))
        springs.append([*ends, stiffness, most_weights * limb_torque(ragdoll, joint),
                        *(parent * target * child.inv()).as_quat()])
    return springs


def run_driver(engine, file, ragdoll, trials, step):
    words = [step, len(ragdoll.bodies)]
    for body in ragdoll.bodies:
        words += [json.dumps(body["name"], ensure_ascii=False), *body["bind"]["position"], *body["bind"]["rotation"]]
    words.append(len(trials))
    for each in trials:
        settings = [each[key] for key in ("floor", "frames", "frame_steps", "kept", "spring_frames")]
        words += [int(each["falling"]), *settings, len(each["springs"]), *sum(each["springs"], [])]
    return subprocess.run([DRIVER, engine, file], input=" ".join(map(str, words)), cwd=file.parent,
                          capture_output=True, encoding="utf-8", timeout=300)


def run_havok(_engine, file, ragdoll, trials, step):
    job = {"step_seconds": step, "bodies": [body["name"] for body in ragdoll.bodies], "trials": trials}
    return subprocess.run(["node", ROOT / "tests" / "engines" / "havok.js", file], input=json.dumps(job),
                          env={**os.environ, "NODE_PATH": HAVOK_MODULES}, capture_output=True, encoding="utf-8",
                          timeout=300)


def run_godot(_engine, file, ragdoll, trials, step):
    folder = file.with_name("godot")
    folder.mkdir(exist_ok=True)
    shutil.copy(file, folder / "ragdoll.tscn")
    shutil.copy(ROOT / "tests" / "engines" / "godot3.gd", folder)
    (folder / "project.godot").write_text(f"config_version=4\n[physics]\ncommon/physics_fps={round(1 / step)}\n")
    bodies = []
    for i, body in enumerate(ragdoll.bodies):
        namesakes = sum(other["bone"] == body["bone"] for other in ragdoll.bodies[:i])
        # As Godot's importers rename a bone.
        bone = body["bone"].lower().translate(str.maketrans(" .:/", "____")) + ("_2" if namesakes else "")
        bodies.append({"bone": bone, "bind": body["bind"], "parent": ragdoll.parents.get(i, -1)})
    (folder / "job.json").write_text(json.dumps({"step_seconds": step, "bodies": bodies, "trials": trials}))
    return subprocess.run(["godot3-server", "--path", folder, "--fixed-fps", str(round(1 / step)), "-s", "godot3.gd"],
                          env={"HOME": folder, "PATH": "/usr/bin:/usr/local/bin"}, capture_output=True,
                          encoding="utf-8", timeout=300)


def film_trials(engine, file, ragdoll, trials, step):
    """What the engine says of each body, and for each trial the positions and quaternions after each frame."""
    done = {"godot3": run_godot, "gltf": run_havok}.get(engine, run_driver)(engine, file, ragdoll, trials, step)
    # Godot reports a faulty scene or script, and carries on.
    complaints = [line for line in done.stderr.splitlines() if not re.search(GODOT_NOISE, line)]
    assert done.returncode == 0 and not complaints, "\n".join(complaints[:20])
    result = json.loads(next(line for line in done.stdout.splitlines() if line.startswith("{")))
    return result["bodies"], result["films"]


def run_trials(engine, file, ragdoll, trials):
    """What the engine says of each body, and the pose at the end of each trial."""
    bodies, films = film_trials(engine, file, ragdoll, trials, STEP)
    return bodies, [[matrix(row[:3], row[3:]) for row in film[-1]] for film in films]
