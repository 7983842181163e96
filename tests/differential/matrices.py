"""Compares `fanout` with CCCL's expander on random matrices: the verdict, the jobs and CI's files."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import yaml
from matrix_cases import Case
from peer import Peer

# The earlier sample has the format that CCCL's expander at 571f2fc3bc reads.
SAMPLE = Path(__file__).resolve().parents[2] / "static/samples/807bf5a2.yaml"
MATRIX = "matrix.yaml"
THEIRS, OURS = Path("workflow"), Path("ours")


def read_files(folder: Path) -> dict[str, str]:
    """Without the line of each entry, which CI gets wrong."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}
    return {name: re.sub(r":\d+ \(job", " (job", text) for name, text in texts.items()}


def unordered(value: Any, ignored: set[str]) -> Any:
    """CI takes job types from a set, so the order of consumers and of equal names varies."""
    if isinstance(value, list):
        return sorted((unordered(item, ignored) for item in value), key=json.dumps)
    if isinstance(value, dict):
        return {key: unordered(value[key], ignored) for key in sorted(value) if key not in ignored}
    return value


def sort_keys(workflow: dict[str, Any]) -> list[Any]:
    """The order that CI does fix: of groups, and of names with case and leading zeros set aside."""
    names = []
    for name, group in workflow.items():
        jobs = group.get("standalone", []) + [stage["producers"][0] for stage in group.get("two_stage", [])]
        names += [name, *(re.sub(r"(?<!\d)0+(?=\d)", "", job["name"].lower()) for job in jobs)]
    return names


def compare_files(theirs: dict[str, str], ours: dict[str, str], case: Case) -> tuple[str, str]:
    expected, found = (json.loads(files["workflow.json"]) for files in (theirs, ours))
    # CI edits entries in place, and quotes the edited text for an entry that it meets again.
    quoted = {"original_matrix_job", "workflow_location"} if case.reuses_entries() else set()
    for what, ignored in [("jobs", {"id", "origin"}), ("origins", {"id", *quoted})]:
        left, right = (json.dumps(unordered(workflow, ignored)) for workflow in (expected, found))
        if left != right:
            return f"DIFFERENT: {what}", first_difference(left, right)
    if sort_keys(expected) != sort_keys(found):
        return "DIFFERENT: order", first_difference(str(sort_keys(expected)), str(sort_keys(found)))
    if json.dumps(expected, sort_keys=True) != json.dumps(found, sort_keys=True):
        return "same jobs", ""
    for name in sorted({*theirs, *ours}):
        if theirs.get(name) != ours.get(name):
            return f"DIFFERENT: {name}", first_difference(theirs.get(name, ""), ours.get(name, ""))
    return "same jobs, and files byte for byte", ""


def first_difference(theirs: str, ours: str) -> str:
    at = len(os.path.commonprefix([theirs, ours]))
    return " but ".join(repr(text[max(0, at - 60) : at + 60]) for text in (theirs, ours))


def compare(peer: Peer, fanout: Path, case: Case) -> tuple[str, str]:
    """The outcome, and the evidence for a difference."""
    for folder in THEIRS, OURS:
        shutil.rmtree(folder, ignore_errors=True)
    Path(MATRIX).write_bytes(case.text.encode())
    accepted, output = peer.run([MATRIX, *case.arguments])
    lists_images = case.arguments == ["--devcontainer-info"]
    command = ["devcontainers", MATRIX] if lists_images else ["expand", MATRIX, "--out-dir", OURS.name]
    command += [] if lists_images else case.arguments
    ours = subprocess.run([fanout, *command], capture_output=True, encoding="utf-8", timeout=60, check=False)
    if ours.returncode not in (0, 1):
        return "DIFFERENT: Fanout fails", ours.stderr
    return judge(case, accepted, output, ours)


def judge(
    case: Case, accepted: bool, output: str, ours: "subprocess.CompletedProcess[str]"
) -> tuple[str, str]:
    if not accepted:
        return ("both refuse", "") if ours.returncode else ("DIFFERENT: only CI refuses", output)
    if ours.returncode:
        return "DIFFERENT: only Fanout refuses", ours.stderr[ours.stderr.find("error") :].split("\n")[0]
    if "--workflows" in case.arguments:
        return compare_files(read_files(THEIRS), read_files(OURS), case)
    if output != ours.stdout:
        return "DIFFERENT: devcontainers", first_difference(output, ours.stdout)
    return "same devcontainers", ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path, help="a clone of NVIDIA/cccl")
    parser.add_argument("fanout", type=Path, help="the built command")
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first case; each next case adds one")
    parser.add_argument("--keep", type=Path, help="a folder for the matrices that differ")
    args = parser.parse_args()

    peer, fanout, keep = Peer(args.clone), args.fanout.resolve(), args.keep and args.keep.resolve()
    sample = yaml.safe_load(SAMPLE.read_text(encoding="utf-8"))
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for seed in range(args.seed, args.seed + args.count):
            case = Case(sample, seed)
            outcome, evidence = compare(peer, fanout, case)
            outcomes[outcome] += 1
            if outcome.startswith("DIFFERENT"):
                print(f"{seed} {outcome}: {evidence!r:.300}", flush=True)
                if keep:
                    keep.mkdir(parents=True, exist_ok=True)
                    (keep / f"{seed}.yaml").write_bytes(f"{case.text}# {' '.join(case.arguments)}\n".encode())
    for outcome, count in outcomes.most_common():
        print(f"{count:7} {outcome}")
    return any(outcome.startswith("DIFFERENT") for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
