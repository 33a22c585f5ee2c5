"""Exports in their engines: Bullet, MuJoCo, Godot 3, Jolt and Havok. RAGSMITH_RIGS=all takes every real rig."""
import itertools
import os
import re

import numpy
from scipy.spatial.transform import Rotation

import engines
import falls
from engines import OVERSHOOT_DEG, SUFFIXES
from glb import Glb
from limits import Cone, Ranges
from ragdolls import Ragdoll, add_extras, awkward_ragdoll, degrees_of, matrix, turn_of
from support import SAMPLE, CommandTest, editing, joint_of, load, needs_real_rigs, real_rigs

MOST_MISS_DEG = 2
SLOP = {"jolt": 0.02, "gltf": 0.01}  # Metres by which these engines let a body rest in the floor.

# Which way each push turns a joint about X, Y and Z. The second row goes between the axes.
PUSHES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1),
          (0, 1, 1), (0, -1, 1), (1, 1, 1), (1, 1, -1), (-1, -1, -1), (-1, -1, 1)]


def reported(losses, pattern):
    """The number in the sentence that matches, or None."""
    found = re.search(pattern, "\n".join(losses))
    return found and float(found[1])


def suits_bullet(cone):
    return min(cone.swings) >= max(3, max(cone.swings) / 2.2)


def pairs_apart(bodies):
    return {frozenset((i, other)) for i, facts in enumerate(bodies)
            for other, collides in enumerate(facts["collides"]) if not collides}


class Engines(CommandTest):
    def export(self, ragdoll, engine):
        if not engines.is_present(engine):
            self.skipTest(f"scripts/test has not fetched the engine for {engine}")
        file = self.folder / f"out{SUFFIXES[engine]}"
        return file, self.succeed("export", ragdoll.file, "--to", engine, "-o", file)["losses"]

    def check(self, name, ragdoll, engine):
        file, losses = self.export(ragdoll, engine)
        ways = PUSHES[:6] if engine == "gltf" else PUSHES  # glTF does not say where a joint stops between its axes.
        widest_minor = reported(losses, r"narrower swing .* stops at (\d+)°") or 180
        cones = [Cone(joint) for joint in ragdoll.joints]
        limits = [cone if engine in ("jolt", "gltf") or engine == "bullet" and suits_bullet(cone)
                  else Ranges(joint, widest_minor) for joint, cone in zip(ragdoll.joints, cones)]
        pushes = [engines.push(ragdoll, [limit.stop(way, OVERSHOOT_DEG) for limit in limits]) for way in ways]
        bodies, (fallen, *poses) = engines.run_trials(engine, file, ragdoll, [engines.fall(ragdoll), *pushes])
        misses = [(limit.miss(way, ragdoll.joint_turn(joint, pose)), joint["name"], way)
                  for way, pose in zip(ways, poses) for joint, limit in zip(ragdoll.joints, limits)]
        print(f"{name} in {engine}: {len(ragdoll.joints)} joints stop within {max(misses)[0]:.2f}°")
        self.assertLess(max(misses)[0], MOST_MISS_DEG, sorted(misses)[-5:])

        excess = max(cone.past(limit.stop(way)) for cone, limit in zip(cones, limits) for way in PUSHES)
        self.assertAlmostEqual(reported(losses, r"pass its limit by up to (\d+)°") or 0, excess, delta=1.1)
        self.check_bodies(ragdoll, bodies)
        self.check_fall(ragdoll, fallen, SLOP.get(engine, 0))

    def check_bodies(self, ragdoll, found):
        for i, (body, facts) in enumerate(zip(ragdoll.bodies, found)):
            self.assertAlmostEqual(facts["mass"] / body["mass"], 1, places=3)
            if "center_of_mass" in body:
                numpy.testing.assert_allclose(facts["center"], (ragdoll.binds[i] @ [*body["center_of_mass"], 1])[:3],
                                              atol=1e-4)
        self.assertEqual(pairs_apart(found), ragdoll.apart)

    def check_fall(self, ragdoll, pose, slop):
        """It lies whole on the floor, by the profile's own shapes."""
        drops = [bind[1, 3] - frame[1, 3] for bind, frame in zip(ragdoll.binds, pose)]
        self.assertGreater(max(drops), 0.1 * ragdoll.reach(ragdoll.binds, [[0, 1, 0]])[0])
        self.assertAlmostEqual(ragdoll.reach(pose, [[0, -1, 0]])[0], slop / 2, delta=slop / 2 + 0.003 * ragdoll.size)
        for joint in ragdoll.joints:
            parent, child = ragdoll.joint_frames(joint, pose)
            self.assertLess(numpy.linalg.norm(parent[:3, 3] - child[:3, 3]) / ragdoll.size, 0.003, joint["name"])

    def check_all(self, name, ragdoll):
        for engine in SUFFIXES:
            with self.subTest(name, engine=engine):
                self.check(name, ragdoll, engine)

    def test_the_sample(self):
        self.check_all("sample", Ragdoll(self.fit()))

    def test_every_kind_of_shape_and_joint_with_odd_names(self):
        self.check_all("awkward", awkward_ragdoll(self))

    def test_a_shape_for_queries_holds_nothing_off_the_floor(self):
        file = self.fit()
        add_extras(file)
        with editing(file) as profile:
            del profile["extra_joints"]
        ragdoll = Ragdoll(file)
        for engine in SUFFIXES:
            with self.subTest(engine):
                exported = self.export(ragdoll, engine)[0]
                _, (pose,) = engines.run_trials(engine, exported, ragdoll, [engines.fall(ragdoll)])
                self.assertLess(pose[ragdoll.index["head"]][1, 3], 0.4)

    def test_extra_joints_hold_legs_that_are_pulled_apart(self):
        file = self.fit()
        add_extras(file)
        strap, ball = load(file)["extra_joints"]
        for joint, holders in (strap, {"mjcf", "jolt"}), (ball, {"bullet", "mjcf", "jolt", "gltf"}):
            with editing(file) as profile:
                profile["extra_joints"] = [joint]
            ragdoll = Ragdoll(file)
            outward = {"thigh_l": 0.6, "thigh_r": -0.6}
            targets = [ragdoll.joint_turn(each, [bind if name != each["child"] else matrix(
                rotation=Rotation.from_rotvec([0, 0, outward.get(name, 0)]).as_quat()) @ bind
                for name, bind in zip(ragdoll.index, ragdoll.binds)]) for each in ragdoll.joints]
            for engine in holders | {"bullet", "godot3"}:
                with self.subTest(joint["type"], engine=engine):
                    exported, losses = self.export(ragdoll, engine)
                    _, (pose,) = engines.run_trials(engine, exported, ragdoll, [engines.push(ragdoll, targets)])
                    ends = [pose[ragdoll.index[joint[end]]] @ [*joint[end + "_point"], 1]
                            for end in ("first", "second")]
                    excess = numpy.linalg.norm(ends[0] - ends[1]) - joint.get("length", 0)
                    self.assertEqual(abs(excess) < 0.01, engine in holders, excess)
                    self.assertEqual(joint["name"] in "".join(losses), engine not in holders)

    def test_at_a_games_rate_jolt_and_havok_hold_together(self):
        ragdoll = Ragdoll(self.fit())
        for engine, widest_gap, most_restless in ("jolt", 0.06, 1), ("gltf", 0.13, 4):
            with self.subTest(engine):
                gap, restless = falls.measure(engine, self.export(ragdoll, engine)[0], ragdoll, 6)
                self.assertLess(gap, widest_gap)
                self.assertLessEqual(restless, most_restless)

    def test_loose_bodies_turn_as_in_mujoco(self):
        """So they have the same inertia. The first body takes the opposite torques."""
        file = awkward_ragdoll(self).file
        with editing(file) as profile:
            profile["joints"] = []
        ragdoll = Ragdoll(file)
        target = Rotation.from_rotvec([0.5, 0.7, 0.9]).as_quat()
        springs = [[0, i, 1e3, 0.1 * body["mass"], *target] for i, body in enumerate(ragdoll.bodies) if i]

        def turns(engine):
            _, (pose,) = engines.run_trials(engine, self.export(ragdoll, engine)[0], ragdoll,
                                            [engines.trial(ragdoll, 0.1, springs=springs)])
            return [(turn_of(now) * turn_of(bind).inv()).as_rotvec() for now, bind in zip(pose, ragdoll.binds)]

        expected = turns("mjcf")
        for engine in "jolt", "gltf":
            with self.subTest(engine):
                misses = numpy.linalg.norm(numpy.subtract(turns(engine), expected), axis=1)
                self.assertLess(max(misses / numpy.linalg.norm(expected, axis=1)), 0.05)

    def test_in_jolt_friction_holds_a_joint_against_less_than_its_share_of_the_limbs_weight(self):
        file = self.fit()
        with editing(file) as profile:
            for joint in profile["joints"]:
                joint["friction"] = 0.4
        ragdoll = Ragdoll(file)
        exported = self.export(ragdoll, "jolt")[0]
        for name in "elbow_l", "wrist_r":  # A hinge and a cone.
            index, joint = next(each for each in enumerate(ragdoll.joints) if each[1]["name"] == name)
            start = ragdoll.joint_turn(joint, ragdoll.binds)
            targets = [start * Rotation.from_rotvec([1, 0, 0])] * len(ragdoll.joints)
            springs = [engines.springs_toward(ragdoll, targets, share)[index] for share in (0.3, 0.6)]
            # In free fall, where nothing else loads the joint.
            trials = [{**engines.trial(ragdoll, 0.3, falling=True, springs=[each]), "floor": -10} for each in springs]
            held, moved = (degrees_of(start.inv() * ragdoll.joint_turn(joint, pose))
                           for pose in engines.run_trials("jolt", exported, ragdoll, trials)[1])
            self.assertLess(held, 1, name)
            self.assertGreater(moved, 10, name)

    def test_jolt_says_how_far_short_a_long_oval_stops(self):
        file = self.fit()
        with editing(file) as profile:
            joint_of(profile, "hand_l")["swing_deg"] = [150, 40]
        ragdoll = Ragdoll(file)
        exported, losses = self.export(ragdoll, "jolt")
        index = [joint["child"] for joint in ragdoll.joints].index("hand_l")
        cones = [Cone(joint) for joint in ragdoll.joints]
        pushes = [engines.push(ragdoll, [cone.stop((0, 1, z), OVERSHOOT_DEG) for cone in cones]) for z in (0.5, 1, 2)]
        short = max(-cones[index].split(ragdoll.joint_turn(ragdoll.joints[index], pose))[1]
                    for pose in engines.run_trials("jolt", exported, ragdoll, pushes)[1])
        self.assertAlmostEqual(reported(losses, r'"wrist_l" stops up to (\d+)° short'), short, delta=1.1)

    def test_gltf_keeps_the_pairs_of_more_bodies_than_a_mask_has_bits(self):
        file = self.fit()
        with editing(file) as profile:
            used = {body["bone"] for body in profile["bodies"]}
            bones = [node["name"] for node in Glb(SAMPLE).nodes if "mesh" not in node and node["name"] not in used]
            profile["bodies"] += [{**profile["bodies"][0], "name": bone + "!", "bone": bone, "role": ""}
                                  for bone in bones]
            names = [body["name"] for body in profile["bodies"]]
            profile["followers"] = []
            profile["no_collide"] += list(zip(names[-30:-2:2], names[-29:-2:2]))
        self.assertGreater(len(names), 40)
        self.assertEqual(self.pairs_in_havok(file), (Ragdoll(file).apart, False))

        with editing(file) as profile:
            profile["no_collide"] = [pair for i, pair in enumerate(itertools.combinations(names, 2)) if i % 3]
        apart, is_reported = self.pairs_in_havok(file)
        self.assertTrue(is_reported)
        self.assertGreater(apart, Ragdoll(file).apart)
        self.assertLessEqual(len(set().union(*apart - Ragdoll(file).apart)), len(names) - 30)

    def test_gltf_keeps_a_body_that_collides_with_all(self):
        file = self.fit()
        with editing(file) as profile:
            profile["no_collide"] = [pair for pair in profile["no_collide"] if "head" not in pair]
        self.assertEqual(self.pairs_in_havok(file), (Ragdoll(file).apart, False))

    def pairs_in_havok(self, profile):
        """Those that do not collide, and whether the export says that they are too many."""
        ragdoll = Ragdoll(profile)
        file, losses = self.export(ragdoll, "gltf")
        return pairs_apart(engines.run_trials("gltf", file, ragdoll, [])[0]), "32 collision" in "".join(losses)

    def test_godot_takes_the_skeleton_that_it_is_told(self):
        ragdoll, file = Ragdoll(self.fit()), self.folder / "hero.tscn"
        self.succeed("export", ragdoll.file, "--to", "godot3", "-o", file, "--skeleton-path", "Rig")
        _, (fallen,) = engines.run_trials("godot3", file, ragdoll, [engines.fall(ragdoll)])
        self.assertLess(fallen[0][1, 3], 0.6)
        self.succeed("export", ragdoll.file, "--to", "godot3", "-o", file, "--skeleton-path", "Elsewhere")
        with self.assertRaisesRegex(AssertionError, "Elsewhere"):
            engines.run_trials("godot3", file, ragdoll, [engines.fall(ragdoll)])

    @needs_real_rigs
    def test_real_rigs(self):
        names = os.environ.get("RAGSMITH_RIGS", "robot-expressive arnaud fox")
        for name in real_rigs() if names == "all" else names.split():
            self.check_all(name, Ragdoll(self.fit(real_rigs()[name]["path"])))
