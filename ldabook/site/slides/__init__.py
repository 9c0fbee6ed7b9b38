"""The lecture slides: Markdown in `book/slides/`, filled from the executed chapters."""
