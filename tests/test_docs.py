"""Runs the sh and python blocks of the manual, each page in order in a folder of its own."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^( *)```(sh|python)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def blocks_of(page):
    """Blank lines stand for the text above a block, so that errors name the page's own lines."""
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        indent, language, code = block.groups()
        above = "\n" * text.count("\n", 0, block.start(3))
        yield language, above + re.sub(f"(?m)^{indent}", "", code)


PAGES = [
    page for page in [*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")] if any(blocks_of(page))
]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(ROOT / "build" / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {"__name__": "__main__"}
    for language, code in blocks_of(page):
        if language == "python":
            exec(compile(code, page, "exec"), names)
        else:
            command = ["bash", "-e", "-c", code, page.name]
            subprocess.run(command, stdin=subprocess.DEVNULL, timeout=120, check=True)
