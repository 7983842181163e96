"""Times `fanout review` in a copy of a checkout, beside the git commands that it runs. Prints JSON."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import run

ROUNDS = 21
# The usual change, which takes every part of the review: jobs that only a scheduled workflow has.
ENTRY = "    - {jobs: ['test'], ctk: ['12.X', '13.X'], cxx: ['gcc13', 'clang19'], std: 'all', args: '-v'}\n"


def git_commands(git: str, review: list[str], scratch: Path) -> list[list[str]]:
    """What one review asks of git, as recorded by a stand-in on PATH.

    A question that git answers by failing, as for an absent file, is left out, so its time counts as Fanout's.
    """
    log, stand_in = scratch / "git.log", scratch / "bin" / "git"
    stand_in.parent.mkdir()
    stand_in.write_text('#!/bin/sh\n"$REAL_GIT" "$@" && printf "%s\\0" "$@" "" >>"$GIT_LOG"\n')
    stand_in.chmod(0o755)
    path = f"{stand_in.parent}{os.pathsep}{os.environ['PATH']}"
    recording = {**os.environ, "PATH": path, "GIT_LOG": str(log), "REAL_GIT": git}
    subprocess.run(review, env=recording, check=True, capture_output=True)
    return [[git, *words.split("\0")] for words in log.read_text().split("\0\0") if words]


def measure(fanout: str, clone: str, scratch: Path) -> dict[str, float]:
    git, output = shutil.which("git") or "git", str(scratch / "output")
    subprocess.run([git, "clone", "--quiet", "--shared", clone, scratch / "checkout"], check=True)
    os.chdir(scratch / "checkout")
    subprocess.run([git, "commit", "--quiet", "--allow-empty", "-m", "Change"], check=True, env=identity())
    matrix = Path("ci/matrix.yaml")
    text = matrix.read_text(encoding="utf-8")
    matrix.write_text(text.replace("\n  nightly:\n", f"\n  nightly:\n{ENTRY}"), encoding="utf-8")
    review = [fanout, "review", "--base", "HEAD^"]
    commands = git_commands(git, review, scratch)
    wholes, gits = [], []
    for _ in range(ROUNDS):
        gits.append(sum(run(command, output)[0] for command in commands))
        wholes.append(run(review, output)[0])
    if "Not tested by this pull request" not in Path(output).read_text(encoding="utf-8"):
        sys.exit("error: the review did not find the jobs that were added to `nightly`.")
    return {"ms": statistics.median(wholes), "gitMs": statistics.median(gits)}


def identity() -> dict[str, str]:
    names = [f"GIT_{role}_{part}" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")]
    return {**os.environ, **dict.fromkeys(names, "bench")}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(measure(sys.argv[1], sys.argv[2], Path(folder))))
