"""Times `fanout review` in a copy of a checkout, beside `git status`. Prints JSON."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from processes import run

ROUNDS = 21
# The usual change, which takes every part of the review: jobs that only a scheduled workflow has.
ENTRY = "    - {jobs: ['test'], ctk: ['12.X', '13.X'], cxx: ['gcc13', 'clang19'], std: 'all', args: '-v'}\n"


def measure(fanout: str, clone: str, scratch: Path) -> dict[str, float]:
    git, output = shutil.which("git") or "git", str(scratch / "output")
    subprocess.run([git, "clone", "--quiet", "--shared", clone, scratch / "checkout"], check=True)
    os.chdir(scratch / "checkout")
    subprocess.run([git, "commit", "--quiet", "--allow-empty", "-m", "Change"], check=True, env=identity())
    matrix = Path("ci/matrix.yaml")
    text = matrix.read_text(encoding="utf-8")
    matrix.write_text(text.replace("\n  nightly:\n", f"\n  nightly:\n{ENTRY}"), encoding="utf-8")
    review = [fanout, "review", "--base", "HEAD^"]
    # git rereads each file that is as new as its index, until a later command writes the index again.
    time.sleep(1)
    wholes, statuses = [], []
    for _ in range(ROUNDS):
        statuses.append(run([git, "status"], output)[0])
        wholes.append(run(review, output)[0])
    if "Not tested by this pull request" not in Path(output).read_text(encoding="utf-8"):
        sys.exit("error: the review did not find the jobs that were added to `nightly`.")
    return {"ms": statistics.median(wholes), "statusMs": statistics.median(statuses)}


def identity() -> dict[str, str]:
    names = [f"GIT_{role}_{part}" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")]
    return {**os.environ, **dict.fromkeys(names, "bench")}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(measure(sys.argv[1], sys.argv[2], Path(folder))))
