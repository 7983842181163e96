"""Small random matrices in the sample's vocabulary: sound ones, and ones with a slip or two."""

import copy
import random
from collections.abc import Iterator
from typing import Any

from matrix_text import Raw, write
from yaml_texts import mutate

ODD_VALUES: list[Any] = [
    *[
        None,
        True,
        False,
        0,
        1,
        17,
        20.0,
        "",
        "17",
        "nope",
        "é ²",
        'a "b" \\',
        "gpu",
        "all",
        "clang",
        "cl",
        "build",
    ],
    *[
        Raw("3.10"),
        Raw("13.0"),
        Raw("075"),
        Raw("2026-08-22"),
        Raw(".nan"),
        "gcc-12",
        "gcc12.",
        "12.X",
        "13.3",
    ],
    *[[], {}, [[]], [None], [17, 20], [20, "17"], ["build"], [["build"]], ["test", "test"], {"build": 1}],
]
FREE_TAGS: dict[str, list[Any]] = {
    "std": [17, 20, 23, "all", "min", "max", "minmax"],
    "cpu": ["amd64", "arm64"],
    "cudacxx": ["nvcc", "nvcc", "nvcc", "clang"],
    "sm": ["gpu", 90, "75;80", "all-cccl", ""],
    "py_version": ["3.10", Raw("3.10"), "3.14"],
    "py_ctk_mode": ["pinned", "latest"],
    "cmake_options": ["-DA=1", "-DA=01", "-da=1", ""],
    "args": ["--x 10", "--x 9", ""],
}
WORKFLOW_ODDS = {"override": 0.2, "pull_request": 1, "pull_request_lite": 0.3, "nightly": 0.3}
ENVIRONMENTS = [[], ["A=1"], ["A=1", "B=é"], ["B=é"], "A=1"]
DEFINITION_KEYS = ["name", "needs", "gpu", "alias", "stds", "default", "required", "job_map", "testing"]
DEFINITION_KEYS += [
    "cuda_ext",
    "force_producer_ctk",
    "invoke",
    "container_tag",
    "version",
    "exe",
    "id",
    "origin",
]


class Case:
    def __init__(self, sample: dict[str, Any], seed: int) -> None:
        self.rng = random.Random(seed)
        self.matrix = copy.deepcopy({**sample, "workflows": {}})
        self.shrink_definitions()
        self.entries: list[dict[str, Any]] = []
        self.add_workflows()
        self.arguments = self.choose_arguments()
        if self.chance(0.15):
            self.slip_in_a_name()
        for _ in range(self.rng.choice([0, 0, 1, 1, 2])):
            self.slip()
        self.text = write(self.matrix)
        if self.chance(0.1):
            self.text = mutate(self.rng, self.text)

    def chance(self, odds: float) -> bool:
        return self.rng.random() < odds

    def some(self, choices: Any, most: int) -> list[Any]:
        return self.rng.choices(list(choices), k=self.rng.randint(1, most))

    def keep(self, table: dict[Any, Any], always: list[Any], more: int) -> None:
        for name in set(table) - {*always, *self.some(table, more)}:
            del table[name]

    def shrink_definitions(self) -> None:
        """A small file is read quickly, and makes a slip likely to land on something in use."""
        matrix = self.matrix
        self.keep(matrix["projects"], ["thrust"], 2)
        matrix["tags"]["project"]["default"] = self.rng.choice(["thrust", list(matrix["projects"])])
        self.keep(matrix["gpus"], ["rtx2080", "h100"], 1)
        self.keep(matrix["ctk_versions"], ["12.9", "13.3"], 1)
        self.keep(matrix["host_compilers"], ["gcc"], 2)
        for family in matrix["host_compilers"].values():
            self.keep(family["versions"], [], 3)
        jobs = ["build", "test", *self.some(matrix["jobs"], 3)]
        for project in matrix["projects"].values():
            jobs += [job for mapped in project.get("job_map", {}).values() for job in mapped]
        self.keep(matrix["jobs"], jobs + [matrix["jobs"][job].get("needs") for job in jobs], 1)

    def names(self, tag: str) -> list[Any]:
        if tag == "ctk":
            toolkits = self.matrix["ctk_versions"]
            return [
                *toolkits,
                *(alias for toolkit in toolkits.values() for alias in toolkit.get("alias", [])),
            ]
        if tag == "cxx":
            return list(self.compilers())
        return FREE_TAGS.get(tag) or list(self.matrix[tag + "s"])

    def compilers(self) -> Iterator[str]:
        for name, family in self.matrix["host_compilers"].items():
            yield name
            for version, details in family["versions"].items():
                yield f"{name}{version}"
                if alias := details.get("alias"):
                    yield name + ("" if alias.isdigit() else "-") + alias

    def entry(self, odds: float, has_jobs: bool) -> dict[str, Any]:
        entry: dict[str, Any] = {}
        if has_jobs:
            entry["jobs"] = self.some(["build", "test"] * 4 + list(self.matrix["jobs"]), 3)
        for tag in ["project", "ctk", "cxx", "gpu", "std"] * 2 + list(FREE_TAGS):
            if self.chance(odds):
                values = self.some(self.names(tag), 3)
                entry[tag] = values if self.chance(0.3) else values[0]
        if self.chance(odds):
            entry["environment"] = copy.copy(self.rng.choice(ENVIRONMENTS))
        if self.entries and self.chance(0.2):
            earlier = self.rng.choice(self.entries)
            shared = self.rng.choice([Raw("<<"), "jobs", "jobs", self.rng.choice(list(earlier))])
            entry[shared] = earlier.get(shared, earlier if shared == "<<" else ["test"])
        entry = dict(self.rng.sample(list(entry.items()), len(entry)))
        if has_jobs:
            self.entries.append(entry)
        return entry

    def add_workflows(self) -> None:
        workflows = self.matrix["workflows"]
        for name, odds in WORKFLOW_ODDS.items():
            if self.chance(odds):
                workflows[name] = [self.entry(0.15, True) for _ in range(self.rng.randint(1, 3))]
                if self.chance(0.04):
                    workflows[name].append(self.rng.choice(self.entries))
        if self.chance(0.03):
            workflows["nightly"] = workflows["pull_request"]
        if self.chance(0.6):
            rules = [self.entry(0.1, self.chance(0.6)) for _ in range(self.rng.randint(1, 3))]
            workflows["exclude"] = [rule for rule in rules if rule or self.chance(0.1)]

    def choose_arguments(self) -> list[str]:
        if self.chance(0.12):
            return ["--devcontainer-info"]
        runnable = [name for name in self.matrix["workflows"] if name != "exclude"]
        names = self.some(runnable, 3) if self.chance(0.25) else ["pull_request"]
        if "exclude" in self.matrix["workflows"] and self.chance(0.01):
            names = ["exclude"]
        arguments = ["--workflows", *names, *["--allow-override"] * self.chance(0.5)]
        for flag, odds in [("--full-build-projects", 0.25), ("--lite-build-projects", 0.15)]:
            if self.chance(odds):
                arguments += [flag, *self.some(self.matrix["projects"], 3)[self.chance(0.2) :]]
        return arguments

    def reuses_entries(self) -> bool:
        names = [name.removesuffix("_lite") for name in self.arguments if name in WORKFLOW_ODDS]
        return "*a" in self.text or len(set(names)) < len(names)

    def slip_in_a_name(self) -> None:
        """An odd value where CI is least strict, which `slip` would seldom reach."""
        matrix = self.matrix
        family = self.rng.choice(list(matrix["host_compilers"].values()))
        project = self.rng.choice(list(matrix["projects"].values()))
        definitions = [
            *matrix["jobs"].values(),
            *matrix["gpus"].values(),
            *matrix["device_compilers"].values(),
        ]
        holders, keys = self.rng.choice(
            [
                ([family, *family["versions"].values()], ["name", "exe", "id", "version", "container_tag"]),
                (self.entries, ["jobs"]),
                ([project.setdefault("job_map", {})], ["build", "test"]),
                (list(matrix["tags"].values()), ["default"]),
                (definitions, ["name", "needs", "exe", "runner"]),
            ]
        )
        self.rng.choice(holders)[self.rng.choice(keys)] = copy.deepcopy(self.rng.choice(ODD_VALUES))

    def slip(self) -> None:
        """Deletes, replaces or adds one value, anywhere in a section."""
        section = self.rng.choice([*self.matrix, *["workflows", "jobs", "projects"] * 3])
        places = list(members(self.matrix, [section] if section in self.matrix else ["workflows"]))
        holder, key = self.rng.choice(places)
        odd = copy.deepcopy(self.rng.choice(ODD_VALUES))
        if self.chance(0.3):
            other, other_key = self.rng.choice(places)
            odd = copy.deepcopy(self.rng.choice([other[other_key], other_key]))
        kind = self.rng.random()
        if kind < 0.2 and key != "workflows":
            del holder[key]
        elif kind < 0.4 and isinstance(holder, dict):
            holder[self.rng.choice([*FREE_TAGS, "origin"] if section == "workflows" else DEFINITION_KEYS)] = (
                odd
            )
        else:
            holder[key] = [holder[key], odd] if kind < 0.5 else odd


def members(holder: Any, keys: Any) -> Iterator[tuple[Any, Any]]:
    for key in keys:
        yield holder, key
        value = holder[key]
        if isinstance(value, (list, dict)):
            yield from members(value, value if isinstance(value, dict) else range(len(value)))
