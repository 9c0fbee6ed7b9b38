"""The package away from its checkout."""

import os
import subprocess
import sys

import pytest
from support import CHAPTERS, ROOT, serving, status


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(not os.environ.get("CI"), reason="makes a whole new environment; set CI=true")
def test_the_wheel_lays_out_builds_and_serves_the_book(tmp_path):
    scripts, empty = tmp_path / "env/bin", tmp_path / "empty"
    empty.mkdir()
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, ROOT, cwd=tmp_path)
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    run(scripts / "pip", "install", "-c", ROOT / "requirements.txt", wheel, cwd=tmp_path)

    where = run(
        scripts / "python", "-c", "from lib.datasets import *; wine(); print(FOLDER)", cwd=empty
    )
    assert where.startswith(str(tmp_path))
    first = run(scripts / "ldabook", "build", cwd=empty)
    assert "Laying out the book" in first
    assert "running" not in first
    with serving(empty, "--no-browser", program=[scripts / "ldabook"]) as server:
        assert status(f"{server.origin}/read/book/{CHAPTERS[-1].stem}.html") == 200
        assert status(f"{server.origin}/api/kernels", "POST", server.token) == 201
    run(scripts / "ldabook", "pdf", "--stored", cwd=empty)
    assert (empty / "_build/discriminant-analysis.pdf").read_bytes().startswith(b"%PDF")

    crowded = tmp_path / "crowded"
    (crowded / "book").mkdir(parents=True)
    refusal = subprocess.run([scripts / "ldabook", "build"], cwd=crowded, capture_output=True)
    assert (
        refusal.stderr == b"ldabook: This folder has its own book. Run this in an empty folder.\n"
    )
