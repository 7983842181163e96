"""YAML texts that probe a reader: sound ones in every style, and small mutations of them."""

import random
from typing import Any

import yaml

SCALARS = [
    *["a", "b", "c", "jobs", "a b", "é", "🏃", "a:b", "a#b", "-a", "?a", ":a", "<<", "="],
    *["1", "0", "017", "08", "0x1F", "0b1_0", "0b_", "1_000", "1:30", "1:60", "9" * 20, "-0x" + "F" * 17],
    *["1.0", "-0.0", "3.10", "1e2", "1.0e+16", "1.e-7", ".5", "-.5", "+.inf", ".nan", "0:1.5"],
    *["true", "~", "null", "Yes", "oFF", "2026-08-22", "2026-02-30", "2026-8-2", "2026-8-2 1:02:03.4 +5:30"],
    *["'a'", "''", "'a''b'", "'a\n b'", '"a"', '"\\x41\\u00e9\\n\\_"', '"a\\\n b"'],
]
TAGS = ["!!str ", "!!int ", "!!float ", "!!bool ", "!!null ", "! ", "!!map ", "!!seq ", "!!binary ", "!x "]
PROPERTIES = [*["&a ", "&b ", "*a", "*b"] * 3, "*a ", "!e!str ", *TAGS]
SIGNS = [
    *" \n-:,[]{}?#'\"|>&*!%@`\\\t.=_+0e\r\x85\u2028\xa0\ufeff\x07",
    *[
        "- ",
        ": ",
        "? ",
        ", ",
        " #",
        "  ",
        "\n",
        "\n\n",
        "\n ",
        "\n  ",
        "\n    ",
        "\n- ",
        "\n: ",
        "\r\n",
        "<<: ",
    ],
    *["|\n", ">\n", "|-\n ", ">+\n  ", "|2\n", "---", "\n--- ", "\n...\n", "!!set ", "!!omap "],
    *["%YAML 1.1\n---\n", "%TAG !e! tag:yaml.org,2002:\n---\n", "!<tag:yaml.org,2002:str> "],
]
PIECES = SIGNS * 2 + SCALARS + PROPERTIES


def mutate(rng: random.Random, text: str) -> str:
    """Makes one slip of the hand."""
    at = rng.randint(0, len(text))
    lines = text.split("\n")
    line = rng.randrange(len(lines))
    kind = rng.randrange(7)
    if kind < 3:
        return f"{text[:at]}{rng.choice(PIECES)}{text[at + (kind == 0) :]}"
    if kind == 3:
        return text[:at] + text[at + rng.choice([1, 1, 2, 5]) :]
    if kind == 4:
        lines[line] = rng.choice([" " + lines[line], "  " + lines[line], lines[line].removeprefix(" ")])
    elif kind == 5:
        lines.insert(rng.randrange(len(lines)), lines[line])
    else:
        del lines[line]
    return "\n".join(lines)


def written(rng: random.Random, depth: int, indent: int, in_flow: bool) -> str:
    """A value as a person might write it, with anchors, tags and merges."""
    prefix: str = rng.choice(PROPERTIES) if rng.random() < 0.12 else ""
    if prefix.startswith("*"):
        return prefix
    if depth == 0 or rng.random() < 0.25:
        return prefix + rng.choice(SCALARS)
    in_flow = in_flow or rng.random() < 0.4
    inner = indent + rng.choice([0, 1, 2, 2, 4])
    values = [written(rng, depth - 1, inner + 1, in_flow) for _ in range(rng.randint(0, 3))]
    is_list = rng.random() < 0.4
    if not is_list:
        values = [f"{rng.choice([*SCALARS, *'aabb', '<<', '<<'])}: {value}" for value in values]
    if in_flow:
        return prefix + ("[%s]" if is_list else "{%s}") % rng.choice([", ", ",", ",\n"]).join(values)
    return prefix + "".join(f"\n{' ' * inner}{'- ' * is_list}{value}" for value in values)


def data(rng: random.Random, depth: int) -> Any:
    if depth == 0 or rng.random() < 0.3:
        return "".join(rng.choices(PIECES, k=rng.randint(0, 5)))
    if rng.random() < 0.5:
        return [data(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return {data(rng, 0): data(rng, depth - 1) for _ in range(rng.randint(0, 3))}


def dumped(rng: random.Random) -> str:
    style: Any = rng.choice([None, None, "'", '"', "|", ">"])
    flow = rng.choice([None, True, False])
    return str(
        yaml.safe_dump(
            data(rng, 3), default_style=style, default_flow_style=flow, width=20, allow_unicode=True
        )
    )


def generate(rng: random.Random) -> str:
    kind = rng.randrange(10)
    if kind < 3:
        return "".join(rng.choices(PIECES, k=rng.randint(1, 8)))
    if kind == 3:
        return "".join(rng.choices("0011256789__..::+-eExb", k=rng.randint(1, 7)))
    text = dumped(rng) if kind < 6 else written(rng, 3, 0, False)
    for _ in range(rng.choice([0, 1, 1, 2])):
        text = mutate(rng, text)
    return text
