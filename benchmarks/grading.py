"""Time `ldabook grade` against plain `nbgrader autograde` on the same submissions.

Run it on an idle machine: python benchmarks/grading.py [--students N]
"""

import argparse
import gzip
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

ENVIRONMENT = {
    **os.environ,
    "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
}


def measure(command: str, folder: Path) -> tuple[float, float]:
    """The seconds that a command takes, and the peak megabytes of it and its children."""
    start, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command.split(), cwd=folder, env=ENVIRONMENT, **quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.2)
    if process.returncode:
        sys.exit(f"Failed: {command}")
    return time.perf_counter() - start, peak / 1e6


def make_class(folder: Path, size: int) -> None:
    """A course, and everybody's right answers where nbgrader expects them."""
    folder.mkdir()
    (folder / "roster.csv").write_text("\n".join(["student_id", *(f"s{i}" for i in range(size))]))
    # The first edition's hw1, so that the figures of all editions can be compared.
    stored = Path(__file__).parents[1] / "tests/stored/edition-1-hw1.ipynb.gz"
    (folder / "course/source/hw1").mkdir(parents=True)
    (folder / "course/source/hw1/hw1.ipynb").write_bytes(gzip.decompress(stored.read_bytes()))
    measure("ldabook assign hw1 --roster roster.csv --course course", folder)
    source = nbformat.read(folder / "course/source/hw1/hw1.ipynb", 4)
    for path in folder.glob("course/release/hw1/*/hw1.ipynb"):
        notebook = nbformat.read(path, 4)
        for mine, model in zip(notebook.cells, source.cells, strict=True):
            if mine.metadata.get("nbgrader", {}).get("solution"):
                mine.source = re.sub(r" *### \w+ SOLUTION\n?", "", model.source)
        target = folder / "submitted" / path.parent.name / "hw1"
        target.mkdir(parents=True)
        nbformat.write(notebook, target / "hw1.ipynb")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=60)
    students = parser.parse_args().students
    with tempfile.TemporaryDirectory() as scratch:
        for size in (max(2, students // 6), students):
            folder = Path(scratch, f"class-{size}")
            make_class(folder, size)
            ours, memory = measure(
                "ldabook grade hw1 --submissions submitted --course course", folder
            )
            right = (folder / "course/grades/hw1.csv").read_text().count(",15,18,")
            if right != size:
                sys.exit(f"Only {right} of {size} right submissions got their marks.")
            print(f"ldabook, {size} graded: {ours:.0f} s, {memory:.0f} MB", flush=True)
        shutil.copytree(folder / "course/source", folder / "source")
        measure("nbgrader generate_assignment hw1 --CourseDirectory.course_id=c", folder)
        theirs, memory = measure("nbgrader autograde hw1 --CourseDirectory.course_id=c", folder)
        graded = len(list(folder.glob("autograded/*/hw1/hw1.ipynb")))
        print(f"nbgrader, {graded} graded: {theirs:.0f} s, {memory:.0f} MB")
        print(f"ratio: {theirs / ours:.2f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
