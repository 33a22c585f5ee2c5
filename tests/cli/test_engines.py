"""Exports in their engines: Bullet's importer, MuJoCo and Godot 3. RAGSMITH_RIGS=all takes every real rig."""
import os
import re

import numpy

import engines
from engines import OVERSHOOT_DEG
from limits import Cone, Ranges
from ragdolls import Ragdoll, awkward_ragdoll
from support import CommandTest, needs_real_rigs, real_rigs

SUFFIXES = {"bullet": ".bullet", "mjcf": ".xml", "godot3": ".tscn"}
MOST_MISS_DEG = 2

# Which way each push turns a joint about X, Y and Z. The second row goes between the axes.
PUSHES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1),
          (0, 1, 1), (0, -1, 1), (1, 1, 1), (1, 1, -1), (-1, -1, -1), (-1, -1, 1)]


def reported(losses, pattern):
    """The number in the sentence that matches, or None."""
    found = re.search(pattern, "\n".join(losses))
    return found and float(found[1])


def suits_bullet(cone):
    return min(cone.swings) >= max(3, max(cone.swings) / 2.2)


class Engines(CommandTest):
    def check(self, name, ragdoll, engine, *options):
        file = self.folder / f"{name}{SUFFIXES[engine]}"
        losses = self.succeed("export", ragdoll.file, "--to", engine, "-o", file, *options)["losses"]
        widest_minor = reported(losses, r"narrower swing .* stops at (\d+)°") or 180
        cones = [Cone(joint) for joint in ragdoll.joints]
        limits = [cone if engine == "bullet" and suits_bullet(cone) else Ranges(joint, widest_minor)
                  for joint, cone in zip(ragdoll.joints, cones)]
        pushes = [engines.push(ragdoll, [limit.stop(way, OVERSHOOT_DEG) for limit in limits]) for way in PUSHES]
        bodies, (fallen, *poses) = engines.run_trials(engine, file, ragdoll, [engines.fall(ragdoll), *pushes])
        misses = [(limit.miss(way, ragdoll.joint_turn(joint, pose)), joint["name"], way)
                  for way, pose in zip(PUSHES, poses) for joint, limit in zip(ragdoll.joints, limits)]
        print(f"{name} in {engine}: {len(ragdoll.joints)} joints stop within {max(misses)[0]:.2f}°")
        self.assertLess(max(misses)[0], MOST_MISS_DEG, sorted(misses)[-5:])

        excess = max(cone.past(limit.stop(way)) for cone, limit in zip(cones, limits) for way in PUSHES)
        self.assertAlmostEqual(reported(losses, r"pass its limit by up to (\d+)°") or 0, excess, delta=1.1)
        self.check_bodies(ragdoll, bodies)
        self.check_fall(ragdoll, fallen)

    def check_bodies(self, ragdoll, found):
        for i, (body, facts) in enumerate(zip(ragdoll.bodies, found)):
            self.assertAlmostEqual(facts["mass"] / body["mass"], 1, places=3)
            if "center_of_mass" in body:
                numpy.testing.assert_allclose(facts["center"], (ragdoll.binds[i] @ [*body["center_of_mass"], 1])[:3],
                                              atol=1e-4)
        self.assertEqual({frozenset((i, other)) for i, facts in enumerate(found)
                          for other, collides in enumerate(facts["collides"]) if not collides}, ragdoll.apart)

    def check_fall(self, ragdoll, pose):
        """It lies whole on the floor, by the profile's own shapes."""
        drops = [bind[1, 3] - frame[1, 3] for bind, frame in zip(ragdoll.binds, pose)]
        self.assertGreater(max(drops), 0.1 * ragdoll.reach(ragdoll.binds, [[0, 1, 0]])[0])
        self.assertAlmostEqual(ragdoll.reach(pose, [[0, -1, 0]])[0] / ragdoll.size, 0, delta=0.003)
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
