"""Settles a keyed motion on the floor: the smallest smooth change that holds its contacts and keeps its limits.

All frames are solved together by damped Gauss-Newton steps, so the body prepares for a contact and nothing pops.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Sequence

import numpy as np
from scipy import sparse
from scipy.linalg import solveh_banded

import limits
from floor import Flesh, world_transforms
from skeleton import BONE_INDEX, BONES
from vectors import X, Y, Z, Array, rotation_vector


class Hold(Enum):
    REST = 1  # touches the floor
    ROLL = 2  # and rolls on it without slipping
    PLANT = 3  # and is level and still


@dataclass(frozen=True)
class Contact:
    bone: str
    start: float  # seconds
    end: float
    hold: Hold


@dataclass(frozen=True)
class Lift:
    """Raises the floor under some bones in an arch, so that a foot steps and does not drag."""

    bones: Sequence[str]
    start: float  # seconds
    end: float
    height: float  # metres, halfway


# What an error costs, per metre or radian, where leaving a key by a radian costs about 1.
TOUCH, SINK, SLIDE, TILT, LIMIT = 100.0, 150.0, 900.0, 20.0, 30.0
STRAY = 3.0  # of a joint from its keyed place
JOLT, JOLT_OF_KEYS = 12.0, 5.0  # of a second difference between frames: the change's, and the whole motion's
STEPS, NUDGE = 12, 1e-5

# Bone: how firmly it keeps to its keys.
_BALLS = {"pelvis": 1.5, "spine_01": 2.0, "spine_02": 2.5, "spine_03": 2.5, "neck": 2.0, "head": 2.0,
          "clavicle_l": 2.5, "clavicle_r": 2.5, "upper_arm_l": 0.8, "upper_arm_r": 0.8, "hand_l": 0.6, "hand_r": 2.0,
          "thigh_l": 0.8, "thigh_r": 0.8, "foot_l": 0.6, "foot_r": 0.6}
_FREE = [(len(BONES), axis, 3.0) for axis in (X, Y, Z)]
_FREE += [(BONE_INDEX[name], axis, firmness) for name, firmness in _BALLS.items() for axis in (X, Y, Z)]
_FREE += [(BONE_INDEX[name], axis, 0.6) for name, (axis, _) in limits.HINGES.items()]
_ROWS, _AXES, _FIRMNESS = (np.array(column) for column in zip(*_FREE))
_TRACKED = [BONE_INDEX[name] for name in ("head", "hand_l", "hand_r", "shin_l", "shin_r", "foot_l", "foot_r")]


def _rolled(bone: Array) -> Array:
    """How far a joint has come by each frame if its bone rolls like a ball that reaches the floor."""
    turns = np.radians(rotation_vector(bone[1:, :, :3] @ bone[:-1, :, :3].swapaxes(1, 2)))
    steps = np.cross(turns, bone[1:, :, 3] * (0.0, 1.0, 0.0))
    return np.cumsum(np.insert(steps, 0, 0.0, axis=0), axis=0)


def _errors(motion: Array, keyed: Array, times: Array, contacts: Sequence[Contact], lifts: Sequence[Lift],
            flesh: Flesh) -> tuple[Array, Array, Array]:
    """Weighted errors and the values that contacts hold still, both as (frame, variant, value), and when each is held.

    Variant 0 is the motion itself, and each of the others has one free value nudged.
    """
    variants = motion[:, None].repeat(len(_FREE) + 1, axis=1)
    variants[:, np.arange(len(_FREE)) + 1, _ROWS, _AXES] += NUDGE
    rows, shape = variants.reshape(-1, *motion.shape[1:]), variants.shape[:2]
    flat = world_transforms(rows)
    world = flat.reshape(*shape, *flat.shape[1:])
    heights, excess = flesh.lowest(world), limits.excess(rows, flat[..., :3]).reshape(*shape, -1)
    gaps = heights.copy()
    for lift in lifts:
        arch = np.sin(np.pi * np.clip((times - lift.start) / (lift.end - lift.start), 0.0, 1.0))
        gaps[..., [flesh.part_names.index(name) for name in lift.bones]] -= lift.height * arch[:, None, None]
    errors = [SINK * gaps * (gaps[:, :1] < 0.0), LIMIT * excess * (excess[:, :1] > 0.0),
              STRAY * (world[:, :, _TRACKED] - keyed[:, None, _TRACKED])[..., 3].reshape(*shape, -1)]
    still, held = [], []
    for contact in contacts:
        during = (times > contact.start - 1e-6) & (times < contact.end + 1e-6)
        bone, gate = world[:, :, BONE_INDEX[contact.bone]], during[:, None, None]
        errors.append(TOUCH * gate * heights[..., [flesh.part_names.index(contact.bone)]])
        spot = bone[..., 3] - (_rolled(bone[:, 0])[:, None] if contact.hold is Hold.ROLL else 0.0)
        values = [] if contact.hold is Hold.REST else [spot[..., X], spot[..., Z]]
        if contact.hold is Hold.PLANT:
            errors.append(TILT * gate * bone[..., [X, Z], Y])
            values += [0.2 * bone[..., X, Z], 0.2 * bone[..., X, X]]  # the heading, as felt 0.2 m from the joint
        still += values
        held += [during[1:] & during[:-1]] * len(values)
    return np.concatenate(errors, axis=2), np.stack(still, axis=2), np.stack(held, axis=1)


def _slopes(values: Array) -> Array:
    return np.asarray((values[:, 1:] - values[:, :1]).swapaxes(1, 2) / NUDGE)


def _solve(system: sparse.csr_matrix, right: Array) -> Array:
    """The system is symmetric, and banded because only neighbouring frames are coupled."""
    lower = sparse.tril(system)
    bands = np.zeros(((lower.row - lower.col).max() + 1, len(right)))
    bands[lower.row - lower.col, lower.col] = lower.data
    return np.asarray(solveh_banded(bands, right, lower=True))


def settle(draft: Array, times: Array, contacts: Sequence[Contact], lifts: Sequence[Lift], flesh: Flesh) -> Array:
    """`draft` and the result are laid out as `keys.in_between` gives them. The last frame stays as it is."""
    frames, size = len(times), len(_FREE)
    # The first and last frames count twice, so that the motion starts and ends at rest.
    bend = np.diff(np.eye(frames)[[0, *range(frames), -1]], 2, axis=0)
    smooth = sparse.kron(sparse.csr_matrix(bend.T @ bend), sparse.diags(np.maximum(_FIRMNESS, 1.0) ** 2))
    keep = sparse.diags(np.tile(_FIRMNESS ** 2, frames)) + JOLT ** 2 * smooth
    motion, keyed = draft.copy(), world_transforms(draft)
    for step in range(STEPS):
        errors, still, held = _errors(motion, keyed, times, contacts, lifts, flesh)
        slopes = _slopes(errors)
        moves = sparse.diags(SLIDE * held.ravel()) @ sparse.kron(
            sparse.csr_matrix(np.diff(np.eye(frames), axis=0)), sparse.identity(held.shape[1]))
        slides = moves @ sparse.block_diag(list(_slopes(still)), "csr")
        slides.eliminate_zeros()
        free = motion[:, _ROWS, _AXES].ravel()
        gradient = (np.einsum("fev,fe->fv", slopes, errors[:, 0]).ravel() + slides.T @ (moves @ still[:, 0].ravel())
                    + keep @ (free - draft[:, _ROWS, _AXES].ravel()) + JOLT_OF_KEYS ** 2 * smooth @ free)
        # Damping grows as the steps go, or a vertex that only just touches would hop on and off the floor.
        damping = 2.0 * 1.7 ** step * sparse.identity(frames * size)
        system = (sparse.block_diag(list(slopes.swapaxes(1, 2) @ slopes)) + slides.T @ slides + keep
                  + JOLT_OF_KEYS ** 2 * smooth + damping).tocsr()
        change = _solve(system[:-size, :-size], gradient[:-size])
        motion[:-1, _ROWS, _AXES] -= change.reshape(-1, size)
    return motion
