"""JSON, for other programs to read."""

import json

from drill.render.formats.base import DataFormat


class Json(DataFormat):
    extensions = ("json",)

    def encode(self, data: object, *, ascii_only: bool = False) -> bytes:
        return f"{json.dumps(data, indent=2, ensure_ascii=ascii_only)}\n".encode()


FORMAT = Json()
