"""Times `fanout check` on 32 workflows and many tracked paths, beside the git commands that it runs. Prints JSON."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import run
from review import identity

ROUNDS = 11
WORKFLOWS = 32
KINDS = ["rs", "py", "md", "toml", "json"]
# Two patterns match nothing, and one of those has no fixed start, so every path is looked at.
WORKFLOW = """name: Part NUMBER
on:
  pull_request:
    paths: ['partNUMBER/**', '**/*.toml', 'goneNUMBER/**', '**/*.goneNUMBER', '!**/*.md']
jobs:
  scan:
    runs-on: ubuntu-latest
    outputs: {code: '${{ steps.diff.outputs.code }}'}
    steps:
      - id: diff
        uses: dorny/paths-filter@v3
        with:
          filters: |
            code: ['partNUMBER/**/*.{rs,py}', '**/unit1/*.json']
  test:
    needs: scan
    if: needs.scan.outputs.code == 'true'
    strategy: {matrix: {os: [ubuntu-latest, macos-latest, windows-latest], python: ['3.13', '3.14']}}
    runs-on: ${{ matrix.os }}
    steps: [{run: make test}]
  gateNUMBER:
    needs: [scan, test]
    if: always()
    runs-on: ubuntu-latest
    steps: [{run: exit 1, if: "contains(needs.*.result, 'failure')"}]
"""


def git_commands(git: str, command: list[str], scratch: Path) -> list[list[str]]:
    """What one command asks of git, as recorded by a stand-in on PATH.

    A question that git answers by failing, as for an absent file, is left out, so its time counts as Fanout's.
    """
    log, stand_in = scratch / "git.log", scratch / "bin" / "git"
    stand_in.parent.mkdir()
    stand_in.write_text('#!/bin/sh\n"$REAL_GIT" "$@" && printf "%s\\0" "$@" "" >>"$GIT_LOG"\n')
    stand_in.chmod(0o755)
    path = f"{stand_in.parent}{os.pathsep}{os.environ['PATH']}"
    recording = {**os.environ, "PATH": path, "GIT_LOG": str(log), "REAL_GIT": git}
    subprocess.run(command, env=recording, check=True, capture_output=True)
    return [[git, *words.split("\0")] for words in log.read_text().split("\0\0") if words]


def make_repository(git: str, paths: int) -> None:
    """In the working directory. The many files are only in git's index, which is all that `check` asks."""

    def ask(*words: str, given: str = "") -> str:
        done = subprocess.run(
            [git, *words], input=given, text=True, check=True, capture_output=True, env=identity()
        )
        return done.stdout.strip()

    ask("init", "--initial-branch=main")
    # The commit would start packing in the background, during the measurement.
    ask("config", "gc.auto", "0")
    folder = Path(".github/workflows")
    folder.mkdir(parents=True)
    for number in range(WORKFLOWS):
        (folder / f"part{number}.yml").write_text(WORKFLOW.replace("NUMBER", str(number)))
    Path(".github/fanout.yml").write_text("version: 1\nrequired: [gate0, gate1]\n")
    ask("add", ".github")
    empty = ask("hash-object", "-w", "--stdin")
    names = (f"part{at % WORKFLOWS}/unit{at % 499}/file{at}.{KINDS[at % len(KINDS)]}" for at in range(paths))
    ask("update-index", "--index-info", given="".join(f"100644 {empty}\t{name}\n" for name in names))
    ask("commit", "--quiet", "--no-gpg-sign", "-m", "Start")


def measure(fanout: str, paths: int, scratch: Path) -> dict[str, float]:
    git, output = shutil.which("git") or "git", str(scratch / "output")
    (scratch / "checkout").mkdir()
    os.chdir(scratch / "checkout")
    make_repository(git, paths)
    check = [fanout, "check", "--format", "json"]
    commands = git_commands(git, check, scratch)
    wholes, gits = [], []
    for _ in range(ROUNDS):
        # The command asks git its questions side by side, so it waits for the slowest.
        gits.append(max(run(command, output)[0] for command in commands))
        wholes.append(run(check, output)[0])
    codes = [found["code"] for found in json.loads(Path(output).read_text(encoding="utf-8"))["diagnostics"]]
    if sorted(codes) != ["dead-pattern"] * 2 * WORKFLOWS + ["stuck-check"] * 2:
        sys.exit(f"error: the check did not find the planted faults, but {sorted(set(codes))}.")
    return {"ms": statistics.median(wholes), "gitMs": statistics.median(gits)}


if __name__ == "__main__":
    figures = []
    for size in (50_000, 500_000):
        with tempfile.TemporaryDirectory() as temporary:
            figures.append(measure(sys.argv[1], size, Path(temporary)))
    print(json.dumps(figures))
