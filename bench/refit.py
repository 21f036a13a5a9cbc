"""Fits the built-in prior again, and rewrites its source file. Build afterwards to use it."""

import json
import tempfile
import textwrap
from pathlib import Path

from bench.harness.examples import write_examples
from bench.harness.options import make_parser
from bench.harness.running import ROOT, coterie

SOURCE = ROOT / "src" / "groups" / "inference" / "built_in_prior.inc"


def main(argv: list[str]) -> None:
    options = make_parser("refit", __doc__).parse_args(argv)
    with tempfile.TemporaryDirectory() as folder:
        examples = write_examples(options.data, Path(folder))
        prior = json.loads(coterie("learn", "--from-scratch", *examples, *options.flags))
    numbers = " ".join(f"{value:.4f}F," for value in prior["parameters"])
    SOURCE.write_text(
        f'// Written by "./run bench refit".\n{textwrap.fill(numbers, width=100)}\n',
        encoding="utf-8",
    )
