"""Writes a matrix as people do: sections in block style, with one line for each entry or definition."""

import json
import re
from collections import Counter
from typing import Any


class Raw(str):
    """YAML that is written as it stands, such as `3.10` or `<<`."""


def write(matrix: dict[str, Any]) -> str:
    return Writer(matrix).block(matrix, 0).lstrip("\n") + "\n"


class Writer:
    """A list or mapping that occurs twice gets an anchor."""

    def __init__(self, root: Any) -> None:
        self.uses: Counter[int] = Counter()
        self.anchors: dict[int, str] = {}
        self.count(root)

    def count(self, value: Any) -> None:
        if isinstance(value, (list, dict)):
            self.uses[id(value)] += 1
            if self.uses[id(value)] == 1:
                for member in value.values() if isinstance(value, dict) else value:
                    self.count(member)

    def block(self, value: Any, depth: int) -> str:
        start = "\n" + "  " * depth
        if isinstance(value, (list, dict)) and value and self.uses[id(value)] == 1:
            if isinstance(value, dict) and depth < 2:
                pairs = value.items()
                return "".join(f"{start}{self.key(key)}:{self.block(item, depth + 1)}" for key, item in pairs)
            if isinstance(value, list) and depth == 2:
                return "".join(f"{start}- {self.flow(item)}" for item in value)
        return " " + self.flow(value)

    def key(self, key: Any) -> str:
        is_word = isinstance(key, str) and re.fullmatch(r"[a-z][a-z0-9_]+", key)
        return str(key) if is_word else self.flow(key)

    def flow(self, value: Any) -> str:
        if not isinstance(value, (list, dict)):
            return value if isinstance(value, Raw) else json.dumps(value, ensure_ascii=False)
        if id(value) in self.anchors:
            return "*" + self.anchors[id(value)]
        anchor = ""
        if self.uses[id(value)] > 1:
            self.anchors[id(value)] = f"a{len(self.anchors)}"
            anchor = f"&{self.anchors[id(value)]} "
        if isinstance(value, list):
            return anchor + "[" + ", ".join(map(self.flow, value)) + "]"
        return anchor + "{" + ", ".join(f"{self.key(k)}: {self.flow(v)}" for k, v in value.items()) + "}"
