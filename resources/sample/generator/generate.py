"""Writes the sample mannequin as a binary glTF file."""

import argparse
from pathlib import Path

from clips import build_clips
from export import export
from floor import Flesh
from rifle import build_rifle
from skin import build_skin


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the .glb file to write")
    output: Path = parser.parse_args().output
    if not output.parent.is_dir():
        parser.error(f"{output.parent} is not a folder")
    skin, weights = build_skin()
    rifle = build_rifle()
    size = output.write_bytes(export(skin, weights, rifle, build_clips(Flesh(skin, weights, rifle))))
    print(f"{output}: {len(skin.points)} skin vertices, {len(rifle.points)} rifle vertices, {size} bytes")


if __name__ == "__main__":
    main()
