"""Checks that the sample matrix stands in for CCCL's: same jobs for any entry, same devcontainers.

usage: sample_matrix.py BINARY
"""

from __future__ import annotations

import json
import runpy
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONFORMANCE = ROOT.parent / "shared" / "conformance"
SAMPLE = ROOT / "static" / "sample-matrix.yaml"


def entries_agree(binary: Path) -> bool:
    """Runs the entries of the `latest` suite in the sample. Their expected jobs come from CCCL's file."""
    runner = runpy.run_path(str(CONFORMANCE / "check.py"))
    sample = SAMPLE.read_text(encoding="utf-8")
    cases = runner["load_cases"](CONFORMANCE / "cases" / "latest.jsonl.xz")
    # The other cases edit CCCL's own workflows and definitions.
    entries = [{**case, "text": sample} for case in cases if "override" in case]
    passed, failed = runner["run_cases"](binary, entries)
    print(f"entries against the sample: {passed}/{passed + failed}")
    return bool(passed and not failed)


def devcontainers(binary: Path, matrix: Path) -> set[str]:
    images = json.loads(subprocess.check_output([binary, "devcontainers", matrix]))
    combinations = images.pop("combinations")
    return {json.dumps(item, sort_keys=True) for item in [images, *combinations]}


def devcontainers_agree(binary: Path) -> bool:
    differences = devcontainers(binary, SAMPLE) ^ devcontainers(
        binary, CONFORMANCE / "data" / "matrix-latest.yaml"
    )
    print(f"devcontainers in only one of the two files: {sorted(differences)}")
    return not differences


if __name__ == "__main__":
    fanout = Path(sys.argv[1]).resolve()
    sys.exit(0 if all([entries_agree(fanout), devcontainers_agree(fanout)]) else 1)
