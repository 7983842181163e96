"""Puts the built site into the wheel: the one that FANOUT_DIST names, or else a new build."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        given = os.environ.get("FANOUT_DIST")
        if not given:
            subprocess.run([checkout / "scripts" / "build", "site"], check=True)
        site = checkout / (given or "dist")
        if not (site / "embed.js").is_file():
            raise FileNotFoundError(f"{site} has no embed.js. Set FANOUT_DIST to a built site, or unset it.")
        build_data["force_include"][str(site)] = "sphinx_fanout/site"
