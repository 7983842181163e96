"""Times whole processes: Fanout beside the peer, and Fanout at two sizes. Prints JSON."""

import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 11
# Fanout's runs are short, so each round takes several.
RUNS_A_ROUND = 5


def run(command: list[str], output: str, may_find_faults: bool = False) -> tuple[float, float]:
    """Milliseconds, and peak megabytes."""
    Path(output).unlink(missing_ok=True)
    with open(output, "wb") as out, open(os.devnull, "wb") as nowhere:
        redirect = [(os.POSIX_SPAWN_DUP2, out.fileno(), 1), (os.POSIX_SPAWN_DUP2, nowhere.fileno(), 2)]
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=redirect), 0)
        elapsed = time.perf_counter() - start
    if status and not (may_find_faults and os.waitstatus_to_exitcode(status) == 1):
        sys.exit(f"error: {' '.join(command)} failed. Run it to see why.")
    return elapsed * 1000, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def count_jobs(path: str) -> int:
    with open(path, encoding="utf-8") as lines:
        return sum(line.lstrip().startswith('"command":') for line in lines)


def write_jobs(matrix: str, jobs: int) -> str:
    """The matrix with one more workflow. Each entry gives two builds, six tests and two installs."""
    entry = "    - {{jobs: [test, test_cpu, test_gpu, install], project: cudax, args: '{}', sm: [75, 90]}}\n"
    entries = "".join(entry.format(number) for number in range(jobs // 10))
    text = (
        Path(matrix)
        .read_text(encoding="utf-8")
        .replace("\nworkflows:\n", f"\nworkflows:\n  many:\n{entries}")
    )
    Path(f"{jobs}.yaml").write_text(text, encoding="utf-8")
    return f"{jobs}.yaml"


def measure(fanout: str, peer: str, matrix: str) -> dict[str, dict[str, float]]:
    def expand(path: str, workflow: str) -> list[str]:
        return [fanout, "expand", path, "--workflows", workflow, "--format", "workflow-json"]

    commands = {
        "peer": [sys.executable, peer, matrix, "--workflows", "nightly"],
        # A copy, since in a checkout the command also reads the scripts, which the peer does not.
        "fanout": expand(shutil.copy(matrix, "matrix.yaml"), "nightly"),
        "inPlace": expand(matrix, "nightly"),
        "small": expand(write_jobs(matrix, 5_000), "many"),
        "large": expand(write_jobs(matrix, 50_000), "many"),
    }
    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            runs[name] += [run(command, name) for _ in range(1 if name == "peer" else RUNS_A_ROUND)]
    outputs = {name: "workflow/workflow.json" if name == "peer" else name for name in commands}
    return {
        name: {
            "ms": statistics.median(ms for ms, _ in results),
            "mb": statistics.median(mb for _, mb in results),
            "jobs": count_jobs(outputs[name]),
        }
        for name, results in runs.items()
    }


def measure_workflows(fanout: str, folder: str) -> dict[str, float]:
    """Milliseconds of each command over every workflow of a folder."""
    files = sorted(str(path) for path in Path(folder).glob("*.y*ml"))
    commands = {
        "actionlint": [shutil.which("actionlint") or "actionlint", "-shellcheck=", "-pyflakes=", *files],
        "actions": [fanout, "actions", folder],
        "check": [fanout, "check", *files],
    }
    runs: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            runs[name] += [run(command, name, name == "actionlint")[0] for _ in range(RUNS_A_ROUND)]
    return {"files": len(files), **{name: statistics.median(times) for name, times in runs.items()}}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        copy = shutil.copytree(sys.argv[4], ".github/workflows")
        folders = {"workflows": copy, "workflowsInPlace": sys.argv[4]}
        figures = {name: measure_workflows(sys.argv[1], folder) for name, folder in folders.items()}
        print(json.dumps({**measure(*sys.argv[1:4]), **figures}))
