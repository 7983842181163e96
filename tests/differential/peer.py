"""Runs CCCL's own expander in this process, which is many times quicker than starting it."""

import contextlib
import io
import sys
from pathlib import Path
from typing import Any

SCRIPT = ".github/actions/workflow-build/build-workflow.py"


class Peer:
    def __init__(self, clone: Path) -> None:
        path = clone / SCRIPT
        self.code = compile(path.read_text(encoding="utf-8"), path, "exec")

    def run(self, arguments: list[str]) -> tuple[bool, str]:
        """Whether it accepts the matrix, and its output or error. It writes to ./workflow."""
        # The script keeps its caches and its next id in globals, so each run gets new ones.
        scope: dict[str, Any] = {"__name__": "__main__"}
        output = io.StringIO()
        sys.argv = [SCRIPT, *arguments]
        try:
            with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
                exec(self.code, scope)  # noqa: S102
        except Exception as error:  # noqa: BLE001 (any exception stops CI)
            return False, f"{type(error).__name__}: {error}"
        return True, output.getvalue()
