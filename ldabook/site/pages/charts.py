"""Carry the figures to play with into the page, beside their still pictures."""

import json
from html import escape
from pathlib import Path

import vl_convert
from docutils import nodes
from myst_nb.core.render import MimeData, NbElementRenderer
from sphinx.application import Sphinx

from lib.explore.parts import MIME_TYPE

VEGA_LITE = "5.21"


class ChartRenderer:
    """A MyST-NB plug-in. The page shows the still picture until its script has drawn the chart."""

    mime_priority_overrides = ()

    @staticmethod
    def handle_mime(
        renderer: NbElementRenderer, data: MimeData, inline: bool
    ) -> list[nodes.Element] | None:
        if data.mime_type != MIME_TYPE:
            return None
        markup = f'<div class="chart" data-spec="{escape(json.dumps(data.content))}"></div>'
        return [nodes.raw("", markup, format="html", chart=True)]


def keep_charts(app: Sphinx, doctree: nodes.document) -> None:
    """MyST-NB shows one form of each output, so move the chart out from among them."""
    for chart in [raw for raw in doctree.findall(nodes.raw) if raw.get("chart")]:
        form = chart.parent
        bundle = form.parent
        bundle.remove(form)
        bundle.parent.insert(bundle.parent.index(bundle), chart)


def write_vega(app: Sphinx, error: Exception | None) -> None:
    """vl-convert carries Vega's scripts, so the site needs no network for them."""
    if app.builder.format != "html":
        return
    script = Path(app.outdir, "_static/vendor/vega.js")
    script.parent.mkdir(parents=True, exist_ok=True)
    bundle = vl_convert.javascript_bundle(vl_version=VEGA_LITE)  # type: ignore[call-arg]
    # A page opened as a file may not load a module, so the bundle gets a scope of its own.
    script.write_text(f'(() => {{"use strict";\n{bundle}\n}})();', encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", keep_charts)
    app.connect("build-finished", write_vega)
