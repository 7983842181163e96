"""A small Sphinx site that embeds Fanout. Build the playground first, with `scripts/build site`."""

import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "_ext"))

project = "CI handbook"
extensions = ["sphinx_fanout"]

# The built playground, to copy into this site; or the address at which it is already served.
fanout_site = os.environ.get("FANOUT_DIST", "../../dist")

html_theme = "pydata_sphinx_theme"
html_title = project
html_context = {"default_mode": "auto"}
html_show_copyright = False
html_show_sourcelink = False
html_sidebars: dict[str, list[str]] = {"**": []}
