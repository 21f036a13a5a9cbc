import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


class Coterie:
    """Runs the built program in a test's own folder."""

    program = Path(os.environ.get("COTERIE_PROGRAM", ROOT / "build" / "bin" / "coterie"))

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, stdin="", status=0, **options):
        """Returns the finished process, after checking its exit status."""
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            input=stdin,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            **options,
        )
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments, stdin=""):
        return json.loads(self(*arguments, "--format", "json", stdin=stdin).stdout)

    def error(self, *arguments, stdin=""):
        """Returns the message with which bad input is refused."""
        done = self(*arguments, stdin=stdin, status=2)
        assert done.stdout == ""
        return done.stderr


@pytest.fixture
def coterie(tmp_path):
    return Coterie(tmp_path)


@pytest.fixture
def examples():
    return ROOT / "examples"
