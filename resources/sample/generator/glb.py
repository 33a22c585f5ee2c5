"""A binary glTF 2.0 container: the JSON document and the one buffer behind its accessors."""

import json
import struct
from typing import Any, Optional

import numpy as np

from vectors import Array

Json = dict[str, Any]

VERTICES, INDICES = 34962, 34963
COMPONENT_TYPES = {"u1": 5121, "<u2": 5123, "<f4": 5126}
ELEMENT_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Glb:
    def __init__(self) -> None:
        self.document: Json = {"asset": {"version": "2.0", "generator": "Ragsmith sample generator"}, "scene": 0}
        self.buffer = bytearray()

    def add(self, collection: str, item: Json) -> int:
        items = self.document.setdefault(collection, [])
        items.append(item)
        return len(items) - 1

    def accessor(self, values: Array, dtype: str = "<f4", target: Optional[int] = None, bounds: bool = False) -> int:
        rows = np.ascontiguousarray(values, dtype=dtype).reshape(len(values), -1)
        view: Json = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": rows.nbytes}
        if target is not None:
            view["target"] = target
        self.buffer += rows.tobytes() + bytes(-rows.nbytes % 4)
        accessor: Json = {"bufferView": self.add("bufferViews", view), "componentType": COMPONENT_TYPES[dtype],
                          "count": len(rows), "type": ELEMENT_TYPES[rows.shape[1]]}
        if bounds:
            accessor.update(min=rows.min(axis=0).tolist(), max=rows.max(axis=0).tolist())
        return self.add("accessors", accessor)

    def to_bytes(self) -> bytes:
        document = {**self.document, "buffers": [{"byteLength": len(self.buffer)}]}
        text = json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.buffer), b"BIN") + self.buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
