"""Times `fanout results` on made-up runs of 1,500 and 15,000 jobs with their steps. Prints JSON."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import run, write_jobs

ROUNDS = 21
STEPS = 18
JOBS_A_PAGE = 100
START, END = "2026-10-01T00:00:00Z", "2026-10-01T00:30:00Z"
OUTCOME = {"status": "completed", "conclusion": "success", "started_at": START, "completed_at": END}


def listed(number: int, job: dict[str, str]) -> dict[str, object]:
    steps = [{"name": f"Step {step} of the job", "number": step, **OUTCOME} for step in range(STEPS)]
    return {
        "id": number,
        "run_id": 1,
        "run_attempt": 1,
        "name": f"{job['group']} / {job['name']}",
        "html_url": f"https://github.com/NVIDIA/cccl/actions/runs/1/job/{number}",
        "labels": [job["runner"]],
        "created_at": START,
        "steps": steps,
        **OUTCOME,
    }


def prepare(fanout: str, matrix: str, jobs: int) -> list[str]:
    """Writes the run as `gh api --paginate` does, and gives the command that reads it."""
    path = write_jobs(matrix, jobs)
    expand = [fanout, "expand", path, "--workflows", "many", "--format", "json"]
    planned = json.loads(subprocess.run(expand, check=True, capture_output=True).stdout)["jobs"]
    items = [listed(number, job) for number, job in enumerate(planned)]
    starts = range(0, len(items), JOBS_A_PAGE)
    pages = ({"total_count": len(items), "jobs": items[at : at + JOBS_A_PAGE]} for at in starts)
    Path(f"{jobs}.json").write_text("".join(map(json.dumps, pages)), encoding="utf-8")
    return [fanout, "results", f"{jobs}.json", "--matrix", path, "--format", "json"]


def measure(fanout: str, matrix: str) -> list[dict[str, float]]:
    commands = {jobs: prepare(fanout, matrix, jobs) for jobs in (1_500, 15_000)}
    times: dict[int, list[float]] = {jobs: [] for jobs in commands}
    for _ in range(ROUNDS):
        for jobs, command in commands.items():
            times[jobs].append(run(command, f"{jobs}.out")[0])
    return [
        {
            "ms": statistics.median(times[jobs]),
            "jobs": len(json.loads(Path(f"{jobs}.out").read_text(encoding="utf-8"))["jobs"]),
            "bytes": Path(f"{jobs}.json").stat().st_size,
        }
        for jobs in commands
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        print(json.dumps(measure(*sys.argv[1:])))
