#!/usr/bin/env python3
"""Check that the known holes in CCCL's own project map and matrix are found.

usage: blind_spots.py BINARY
"""

import json
import subprocess
import sys
from pathlib import Path

DATA = Path(__file__).resolve().parents[3] / "shared" / "conformance" / "data"
HOLES = [("missing-project", "nvrtcc"), ("no-lite-entry", "python_tsan"), ("no-lite-entry", "tidy")]


def main(binary: str) -> int:
    project_map = str(DATA / "project_files_and_dependencies.yaml")
    options = ["--matrix", str(DATA / "matrix.yaml"), "--blind-spots", "--format", "json"]
    report = json.loads(subprocess.check_output([binary, "changes", project_map, *options]))
    found = sorted((spot["code"], spot["subject"]) for spot in report["blind_spots"] if spot["serious"])
    print(f"holes: {found}" if found == HOLES else f"found {found}, wanted {HOLES}")
    return int(found != HOLES)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
