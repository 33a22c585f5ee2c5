"""The rifle, in the frame of its bone: the origin in the grip, +Z to the muzzle, +Y to the sights. Millimetres."""

from typing import Sequence

import numpy as np

from vectors import Array, Surface, dot, face_normals, unit

Outline = Sequence[tuple[float, float]]

BORE_HEIGHT = 88.0
TUBE_SIDES = 12


def _skin_rings(material: str, rings: Sequence[Array], normals: Sequence[Array]) -> Surface:
    """Joins equally long convex rings in order and closes both ends."""
    size = len(rings[0])
    here = np.arange(size * (len(rings) - 1))
    beside = here - here % size + (here + 1) % size
    fan = np.array([(0, i + 1, i) for i in range(1, size - 1)])
    faces = np.concatenate([np.stack([here, beside, beside + size], 1), np.stack([here, beside + size, here + size], 1),
                            fan, fan[:, ::-1] + len(here)])
    corners = np.concatenate([np.concatenate(rings) / 1000.0, unit(np.concatenate(normals))], axis=1)
    corners, merged = np.unique(corners.round(7), axis=0, return_inverse=True)
    faces = merged[faces]
    areas = face_normals(corners[faces, :3])
    backwards = dot(areas, corners[faces, 3:].sum(axis=1)) < 0.0
    faces = np.where(backwards[:, None], faces[:, ::-1], faces)[dot(areas, areas) > 1e-17]
    return Surface(corners[:, :3], unit(corners[:, 3:]), faces, np.full(len(faces), material))


def _slab(material: str, width: float, chamfer: float, outline: Outline) -> Surface:
    """A convex side view, given as (z, y) corners, extruded across the rifle with softened edges."""
    corners = np.array([(0.0, y, z) for z, y in outline])
    sideways = np.array([1.0, 0.0, 0.0])
    after = unit(np.cross(np.roll(corners, -1, axis=0) - corners, sideways))
    after *= np.sign(dot(after, corners - corners.mean(axis=0)))[:, None]
    before = np.roll(after, 1, axis=0)
    inset = (corners - chamfer * (before + after) / (1.0 + dot(before, after))[:, None]).repeat(2, axis=0)
    edge_normals = np.stack([before, after], 1).reshape(-1, 3)
    edge = inset + chamfer * edge_normals
    side, shoulder = sideways * width / 2, sideways * (width / 2 - chamfer)
    flat = np.tile(sideways, (len(edge), 1))
    return _skin_rings(material, [inset - side, edge - shoulder, edge + shoulder, inset + side],
                       [-flat, edge_normals, edge_normals, flat])


def _tube(material: str, height: float, profile: Outline) -> Surface:
    """A (z, radius) profile turned about a line along the rifle."""
    angles = np.linspace(0.0, 2.0 * np.pi, TUBE_SIDES, endpoint=False)
    radial = np.stack([np.cos(angles), np.sin(angles), np.zeros(TUBE_SIDES)], 1)
    forward = np.tile((0.0, 0.0, 1.0), (TUBE_SIDES, 1))
    circles = [radial * radius + (0.0, height, z) for z, radius in profile]
    normals = [radial * (z1 - z0) + forward * (r0 - r1) for (z0, r0), (z1, r1) in zip(profile, profile[1:])]
    return _skin_rings(material, [circle for circle in circles for _ in range(2)],
                       [-forward, *(normal for normal in normals for _ in range(2)), forward])


def _parts() -> dict[str, Surface]:
    metal, trim = "Gunmetal", "Underlayer"
    return {
        "grip": _slab(trim, 28, 8, [(-34, -48), (6, -58), (32, 50), (-8, 50)]),
        "lower receiver": _slab(trim, 32, 3, [(-40, 72), (-14, 46), (160, 46), (170, 72)]),
        "upper receiver": _slab(metal, 40, 6, [(-52, 68), (180, 68), (180, 114), (-26, 114), (-52, 100)]),
        "trigger": _slab(metal, 6, 1, [(52, 48), (62, 48), (63, 26), (59, 26)]),
        "trigger guard": _slab(trim, 12, 1.5, [(18, 12), (96, 12), (96, 18), (18, 18)]),
        "magazine well": _slab(trim, 34, 4, [(90, 8), (162, 20), (162, 52), (90, 52)]),
        "magazine": _slab(metal, 24, 4, [(96, 20), (156, 24), (176, -66), (118, -82)]),
        "magazine base": _slab("Accent", 28, 3, [(114, -80), (179, -63), (182, -75), (117, -92)]),
        "handguard": _slab(metal, 46, 10, [(168, 56), (352, 62), (392, 84), (392, 114), (184, 114), (168, 90)]),
        "handguard stripe": _slab("Accent", 50, 1, [(204, 80), (318, 80), (330, 92), (216, 92)]),
        "ejection port": _slab(trim, 43, 1, [(60, 84), (130, 84), (136, 100), (66, 100)]),
        "rail": _slab(trim, 20, 2, [(-14, 112), (376, 112), (372, 121), (-8, 121)]),
        "front sight": _slab(metal, 8, 1.5, [(340, 119), (368, 119), (366, 144), (358, 144)]),
        "scope mount": _slab(trim, 18, 2, [(30, 119), (96, 119), (88, 138), (38, 138)]),
        "scope": _tube(metal, 150, [(4, 16), (26, 16), (36, 12), (88, 12), (104, 19), (126, 19)]),
        "lens": _tube("Accent", 150, [(2.5, 12), (20, 10), (100, 10), (127.5, 15)]),
        "barrel": _tube(metal, BORE_HEIGHT, [(380, 13), (412, 13), (418, 9), (505, 9)]),
        "muzzle brake": _tube(trim, BORE_HEIGHT, [(496, 10), (502, 14), (544, 14), (550, 11)]),
        "stock tube": _tube(trim, BORE_HEIGHT + 2, [(-130, 13), (-48, 13)]),
        "stock": _slab(metal, 34, 8, [(-232, 112), (-108, 112), (-96, 100), (-104, 72), (-208, 36), (-232, 36)]),
        "butt pad": _slab(trim, 37, 5, [(-246, 114), (-230, 114), (-230, 32), (-243, 32)]),
    }


def build_rifle() -> Surface:
    parts = list(_parts().values())
    firsts = np.cumsum([0] + [len(part.points) for part in parts])
    return Surface(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.faces + first for part, first in zip(parts, firsts)]),
        np.concatenate([part.materials for part in parts]),
    )
