"""The `fanout` directive: a matrix entry that becomes a live playground in HTML output.

This one file is the whole extension, so that it also works as a copy in a project's own docs.
"""

from __future__ import annotations

import posixpath
import re
import shutil
from logging import LogRecord
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata, OptionSpec
from sphinx.writers.html5 import HTML5Translator

ENTRY_VIEWS = ("jobs", "graph", "coverage", "runners", "dropped", "steps")
WORKFLOW_VIEWS = ("jobs", "graph", "events")
VIEWS = (*ENTRY_VIEWS, "events")
LEAST_HEIGHT = 320
# A GitHub workflow has triggers or a runner, and an entry has neither.
WORKFLOW_SIGN = re.compile(r"""^["']?on["']? *:|runs-on:|\.github/workflows/""", re.MULTILINE)
STRAY_OPTION = re.compile(r":([\w-]+):(.*)")
THEMES = ("auto", "light", "dark")
# The installed package has the built site here. A copy of this file has none.
PACKAGED_SITE = Path(__file__).parent / "site"
# Docutils names the directive in this way in each error about it, and so do the errors below.
THIS_DIRECTIVE = '"fanout" directive'
MISTAKES_KEY = "fanout_mistakes"

logger = logging.getLogger(__name__)


class Playground(nodes.container):
    """Builders that do not know this node treat it as a container, and print the entry inside."""


def is_url(address: str) -> bool:
    return address.startswith(("https://", "http://"))


def pixels(value: str | None) -> str:
    number = (value or "").removesuffix("px").strip()
    if not number.isdecimal() or int(number) < LEAST_HEIGHT:
        raise ValueError(f"give a number of pixels, {LEAST_HEIGHT} or more")
    return str(int(number))


class FanoutDirective(SphinxDirective):
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "matrix": directives.unchanged_required,
        "view": lambda value: directives.choice(value, VIEWS),
        "theme": lambda value: directives.choice(value, THEMES),
        "height": pixels,
    }

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        entry = "\n".join(self.content)
        self.refuse_stray_option()
        self.refuse_foreign_view(entry)
        # `force`, because a page may well show an entry that is not valid YAML.
        listing = nodes.literal_block(entry, entry, language="yaml", force=True)
        self.set_source_info(listing)
        playground = Playground("", listing, options=self.options)
        if "matrix" in self.options and not is_url(self.options["matrix"]):
            playground["download"] = self.publish(self.options["matrix"])
        return [playground]

    def mistake(self, message: str) -> Exception:
        return self.error(f"Error in {THIS_DIRECTIVE}: {message}")

    def refuse_stray_option(self) -> None:
        """Docutils takes an option for content if it lacks its space, or follows a blank line."""
        for line in self.content:
            if stray := STRAY_OPTION.fullmatch(line):
                raise self.mistake(
                    f'"{line}" would be shown as part of the entry. Write ":{stray[1]}: {stray[2].strip()}", '
                    "with that space, directly under the directive and before any blank line."
                )

    def refuse_foreign_view(self, entry: str) -> None:
        is_workflow = WORKFLOW_SIGN.search(entry)
        kind, views = ("a GitHub workflow", WORKFLOW_VIEWS) if is_workflow else ("an entry", ENTRY_VIEWS)
        view = self.options.get("view", "jobs")
        if view not in views:
            raise self.mistake(f'{kind} has no view "{view}". Choose from: {", ".join(views)}.')

    def publish(self, filename: str) -> str:
        """Has Sphinx copy a file among the site's downloads, and returns its name there."""
        relative, absolute = self.env.relfn2path(filename)
        self.env.note_dependency(relative)
        if not Path(absolute).is_file():
            problem = "is a folder" if Path(absolute).is_dir() else "does not exist"
            raise self.mistake(f"the matrix {relative} {problem}. Give a path from this page, or a URL.")
        return str(self.env.dlfiles.add_file(self.env.docname, relative))


class RecordMistakes(SphinxTransform):
    """Docutils drops a directive that has a mistake, and `suppress_warnings` can hide that it did."""

    # Before Sphinx curls the quotes in the errors.
    default_priority = 500

    def apply(self, **kwargs: Any) -> None:
        for error in self.document.findall(nodes.system_message):
            message = error[0].astext() if error.children else ""
            if THIS_DIRECTIVE in message:
                # Sphinx keeps a page's metadata between builds, and gathers it from parallel readers.
                mistakes = self.env.metadata[self.env.docname].setdefault(MISTAKES_KEY, [])
                mistakes.append((f"{error.get('source')}:{error.get('line', '')}", message))


def is_about_something_else(record: LogRecord) -> bool:
    """`fail_on_mistakes` reports this directive's errors, which docutils would otherwise print too."""
    return THIS_DIRECTIVE not in record.getMessage()


def fail_on_mistakes(app: Sphinx, env: BuildEnvironment) -> None:
    """Runs on every build, so a page that was not read again still fails it."""
    for _, metadata in sorted(env.metadata.items()):
        for location, message in metadata.get(MISTAKES_KEY, []):
            app.statuscode = 1
            logger.error("This example is left out. %s", message, location=location)


def visit_playground(translator: HTML5Translator, node: Playground) -> None:
    attributes = dict(node["options"])
    if "download" in node:
        attributes["matrix"] = posixpath.join(translator.builder.dlpath, node["download"])
    translator.body.append(translator.starttag(node, "fanout-playground", **attributes))


def depart_playground(translator: HTML5Translator, node: Playground) -> None:
    translator.body.append("</fanout-playground>\n")


def add_script(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Only the pages that have a playground load the script."""
    if doctree is not None and doctree.next_node(Playground) is not None:
        site = app.config.fanout_site
        if is_url(site):
            # Another server may be slow or down, and must not hold up the page.
            app.add_js_file(posixpath.join(site, "embed.js"), defer="defer")
        else:
            # It runs before the page is first drawn, so the playgrounds have their heights by then.
            app.add_js_file("fanout/embed.js")


def copy_site(app: Sphinx) -> None:
    site = app.config.fanout_site
    if app.builder.format != "html" or is_url(site):
        return
    is_packaged = not site and (PACKAGED_SITE / "embed.js").is_file()
    source = PACKAGED_SITE if is_packaged else Path(app.confdir, site)
    if not (source / "embed.js").is_file():
        raise ConfigError(
            f"{source} has no embed.js. Set fanout_site to a built dist/ of Fanout, or to its URL."
        )
    shutil.copytree(source, Path(app.outdir, "_static", "fanout"), dirs_exist_ok=True)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("fanout_site", "", "html", types=[str])
    app.add_node(Playground, html=(visit_playground, depart_playground))
    app.add_directive("fanout", FanoutDirective)
    app.add_transform(RecordMistakes)
    logging.getLogger("sphinx.util.docutils").logger.addFilter(is_about_something_else)
    app.connect("builder-inited", copy_site)
    app.connect("env-updated", fail_on_mistakes)
    app.connect("html-page-context", add_script)
    return {"version": "1", "env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
