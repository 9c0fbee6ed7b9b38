"""Turn the "Check yourself" cells into questions that `questions.js` can mark and redraw."""

import json
from html import escape
from pathlib import Path

import nbformat
from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from ldabook.questions import markdown
from ldabook.questions.in_chapters import HEADING, TAG, check_cells, questions_of
from ldabook.questions.kinds import Picture, Question
from ldabook.questions.pictures import Inches, drawn

PICTURES = "_build/questions"


def _html(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


class CheckYourself(SphinxDirective):
    """On paper a question has one draw. A page keeps the others in templates."""

    required_arguments = 1

    @property
    def on_screen(self) -> bool:
        return self.env.app.builder.format == "html"

    def run(self) -> list[nodes.Node]:
        box = nodes.container("", nodes.rubric("", HEADING), classes=[TAG])
        for label, source in questions_of(self.arguments[0]).items():
            question = nodes.container(classes=["question"], label=label)
            if self.on_screen:
                for number, draw in enumerate(source.published):
                    parts = self._foldable(label, draw)
                    question += (
                        [_html("<template>"), *parts, _html("</template>")] if number else parts
                    )
            else:
                question += self._parts(label, source.published[0])
            box += question
        return [box]

    def _foldable(self, label: str, question: Question) -> list[nodes.Node]:
        *asked, answer = self._parts(label, question)
        right, wrong = markdown.right_answer(question)[0], markdown.wrong_answers(question, "")
        opening = _html(f'<div class="draw" data-answers="{escape(json.dumps([right, *wrong]))}">')
        fold = _html('<details class="hint"><summary>Answer</summary>')
        return [opening, *asked, fold, answer, _html("</details></div>")]

    def _parts(self, label: str, question: Question) -> list[nodes.Node]:
        stem = f"**Question {label}.** {markdown.stem(question, self._store)}"
        parts = self._parsed(stem, nodes.container()).children
        if options := markdown.options(question, self._store).values():
            items = (self._parsed(option, nodes.list_item()) for option in options)
            style = {"enumtype": "upperalpha", "prefix": "", "suffix": ".", "classes": ["options"]}
            parts.append(nodes.enumerated_list("", *items, **style))
        answer = markdown.answer(question, self.arguments[0])
        return [*parts, self._parsed(answer, nodes.container(classes=["answer"]))]

    def _parsed(self, text: str, parent: nodes.Element) -> nodes.Element:
        self.state.nested_parse(StringList(text.splitlines()), 0, parent)
        return parent

    def _store(self, picture: Picture, inches: Inches) -> str:
        kind = "png" if self.on_screen else "pdf"
        name = f"{PICTURES}/{self.arguments[0]}-{self.env.new_serialno(TAG)}.{kind}"
        file = Path(self.env.srcdir, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(drawn(picture, inches, kind))
        return f"/{name}"


def use_directive(app: Sphinx, page: str, source: list[str]) -> None:
    if str(app.env.doc2path(page)).endswith(".ipynb"):
        notebook = nbformat.reads(source[0], as_version=4)
        for cell, section in check_cells(notebook):
            cell.source = f"```{{{TAG}}} {section}\n```" if section else ""
        source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> None:
    app.add_directive(TAG, CheckYourself)
    app.connect("source-read", use_directive)
