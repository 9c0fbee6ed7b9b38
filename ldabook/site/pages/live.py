"""Put the bar that runs a chapter under its title."""

import json
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from ldabook.site.publication import Publication
from ldabook.site.scripts import THEBE

BAR = """
<div class="live-bar" data-notebook="{notebook}" data-thebe="{thebe}">
  <button type="button" class="live-start">Run the code on this page</button>
  <button type="button" class="live-stop" hidden>Stop</button>
  <button type="button" class="live-restart" hidden>Restart Python</button>
  <button type="button" class="live-lab">Open in JupyterLab</button>
  {elsewhere}
  <p class="live-status" role="status"></p>
</div>
"""
LINK = '<a class="live-elsewhere" href="{}" target="_blank" rel="noopener">{}</a>'
NOTE = """<p class="live-elsewhere">The first start downloads Python, which can take a few minutes.
Your work is kept in this browser only: to keep it safe, choose File, then Download.</p>"""


def _elsewhere(notebook: str) -> str:
    """The buttons of a published site."""
    if not (publication := Publication.being_built()):
        return ""
    links = publication.links(notebook)
    return "".join(LINK.format(escape(address), words) for words, address in links.items()) + NOTE


def _name_cells(doctree: nodes.document, notebook: Path) -> None:
    """Edits are saved under the cell's id, which outlasts changes to the chapter."""
    cells = json.loads(notebook.read_bytes())["cells"]
    for box in doctree.findall(nodes.container):
        if box.get("nb_element") == "cell_code":
            index = box["cell_index"]
            box["classes"].append(f"cell-id-{cells[index].get('id', index)}")


def add_bar(app: Sphinx, doctree: nodes.document) -> None:
    source = Path(app.env.doc2path(app.env.docname))
    chapter = doctree.next_node(nodes.section)
    if source.suffix == ".ipynb" and chapter is not None:
        _name_cells(doctree, source)
        thebe = THEBE.address(Path(app.srcdir))
        bar = BAR.format(notebook=source.name, thebe=thebe, elsewhere=_elsewhere(source.name))
        chapter.insert(1, nodes.raw("", bar, format="html", classes=["no-search"]))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", add_bar)
    app.add_js_file("page.js", type="module")
