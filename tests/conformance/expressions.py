#!/usr/bin/env python3
"""Run GitHub's own expression tests through `fanout actions`.

Each expression becomes a value of a matrix, which the JSON report gives back with its type.
A workflow cannot define a context, so a test's own contexts are passed as inputs.

usage: expressions.py BINARY
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

CASES = Path(__file__).resolve().parents[3] / "shared" / "conformance" / "data" / "github-expressions"
OPTIONS = ["--started", "--assume-empty", "--format", "json"]

Case = dict[str, Any]


def with_inputs(expression: str, contexts: dict[str, Any]) -> str:
    names = {name.lower(): value for name, value in contexts.items() if name != "github"}

    def renamed(match: re.Match[str]) -> str:
        if match[0].lower() not in names:
            return match[0]
        # The tests of the depth limit index a null, and must not grow by a level.
        is_bare = names[match[0].lower()] is None and expression[match.end() :].lstrip()[:1] in (".", "[")
        return "vars" if is_bare else f"inputs.{match[0]}"

    return re.sub(r"'[^']*'|(?<![.\w-])[A-Za-z_][\w-]*", renamed, expression)


def problem(binary: str, case: Case) -> str | None:
    contexts = case.get("contexts", {})
    expression = with_inputs(case["expr"], contexts)
    # `${{ }}` may not be empty. The one place for an empty expression is a blank `if`.
    job: dict[str, Any] = {"runs-on": "any", "steps": [{"run": "make"}], "if": ""}
    if expression:
        job["strategy"] = {"matrix": {"include": [{"value": "${{ " + expression + " }}"}]}}
    workflow = json.dumps({"on": "push", "jobs": {"test": job}}, ensure_ascii=False)
    with tempfile.NamedTemporaryFile("w", suffix=".json") as context:
        json.dump({"github": contexts.get("github", {}), "inputs": contexts}, context)
        context.flush()
        command = [binary, "actions", "-", "--context", context.name, *OPTIONS]
        done = subprocess.run(command, input=workflow, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1):
        return f"exit {done.returncode}: {done.stderr}"
    report = json.loads(done.stdout)
    codes = [found["code"] for found in report["diagnostics"]]
    if "err" in case:
        code = "limit-exceeded" if "memory" in case["err"]["value"] else "invalid-expression"
        return None if codes == [code] else f"gave {codes}, wanted {case['err']['value'][:80]}"
    if codes:
        return str(report["diagnostics"][0]["message"])
    got, wanted = (report["jobs"][0]["matrix"] or {}).get("value"), case["result"]["value"]
    is_same = got == wanted and isinstance(got, bool) == isinstance(wanted, bool)
    return None if is_same else f"gave {got!r}, wanted {wanted!r}"


def main(binary: str) -> int:
    groups = [
        group for path in sorted(CASES.glob("*.json")) for group in json.loads(path.read_bytes()).values()
    ]
    cases = [case for group in groups for case in group]
    with ThreadPoolExecutor(2) as pool:
        problems = list(pool.map(lambda case: problem(binary, case), cases))
    for case, found in zip(cases, problems):
        if found:
            print(f"FAIL {case['expr'][:100]!r}: {found}")
    print(f"expressions {problems.count(None)}/{len(cases)}")
    return int(any(problems) or not cases)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
