"""Compares Fanout's YAML reader with PyYAML: the verdict, the values, and how they print."""

import argparse
import io
import json
import random
import subprocess
import sys
from collections import Counter
from typing import Any

import yaml
from yaml_texts import generate

STANDARD = "tag:yaml.org,2002:"


def load(text: str) -> Any:
    """As CI does, from a file opened in text mode."""
    return yaml.safe_load(io.StringIO(text, newline=None))


def misuses_a_tag(text: str) -> bool:
    """PyYAML reads `!!str {=: a}` as `a`, and `!!int 0x 1F` as 31. Fanout refuses both."""
    events = list(yaml.parse(io.StringIO(text, newline=None)))
    mappings = {event.tag for event in events if isinstance(event, yaml.MappingStartEvent)}
    scalars = [event for event in events if isinstance(event, yaml.ScalarEvent)]
    if any(scalar.value == "=" for scalar in scalars) and mappings - {None, "!", STANDARD + "map"}:
        return True
    return any(scalar.tag == STANDARD + "int" and " " in scalar.value for scalar in scalars)


def compare(text: str, ours: dict[str, Any]) -> str:
    outcome = judge(text, ours)
    # Fanout does not follow `<<` into a list or mapping that is still being read.
    if outcome.startswith("DIFFERENT") and "<<" in text and "<a recursive alias>" in ours.get("str", ""):
        return "known: a merge that holds itself"
    return outcome


def judge(text: str, ours: dict[str, Any]) -> str:
    try:
        value = load(text)
    except Exception:  # noqa: BLE001 (PyYAML lets Python's own errors through, and any one stops CI)
        return "both refuse" if "error" in ours else "DIFFERENT: only PyYAML refuses"
    if "error" in ours:
        return "known: a misused tag" if misuses_a_tag(text) else "DIFFERENT: only Fanout refuses"
    try:
        expected = json.dumps(value)
    except (TypeError, ValueError):
        return "both read, not as JSON" if ours["json"] is None else "DIFFERENT: only Fanout writes JSON"
    if ours["json"] != expected:
        return "DIFFERENT: values"
    # Python prints the pairs of an ordered mapping as tuples, and Fanout as lists.
    if ours["str"] != str(value) and "!!omap" not in text:
        return "DIFFERENT: str()"
    return "both read" if json.dumps(load(ours["flow"])) == expected else "DIFFERENT: written back"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", help="the built `read_yaml` example")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    rng = random.Random(args.seed)
    texts = sorted({generate(rng) for _ in range(args.count)}, key=lambda text: (len(text), text))
    lines = "".join(json.dumps(text) + "\n" for text in texts).encode()
    output = subprocess.run(
        [args.reader], input=lines, stdout=subprocess.PIPE, check=True
    ).stdout.splitlines()
    outcomes: Counter[str] = Counter()
    for index, text in enumerate(texts):
        ours = json.loads(output[index])
        outcome = compare(text, ours)
        outcomes[outcome] += 1
        if outcome.startswith("DIFFERENT") and outcomes[outcome] <= 12:
            print(f"{outcome}: {text!r} -> {ours}")
    print(f"{len(texts)} distinct texts: {dict(outcomes)}")
    return any(outcome.startswith("DIFFERENT") for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
