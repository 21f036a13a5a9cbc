"""Fits the built-in prior again, and rewrites its source file. Build afterwards to use it."""

import json
import textwrap
from itertools import chain

from bench.harness.examples import fit_prior, simulations, variants
from bench.harness.options import make_parser
from bench.harness.running import ROOT

SOURCE = ROOT / "src" / "groups" / "inference" / "built_in_prior.inc"


def main(argv: list[str]) -> None:
    options = make_parser("refit", __doc__).parse_args(argv)
    prior = json.loads(fit_prior(chain(simulations(), variants(options.data))))
    numbers = " ".join(f"{value:.4f}F," for value in prior["parameters"])
    SOURCE.write_text(
        f'// Written by "./run bench refit".\n{textwrap.fill(numbers, width=100)}\n',
        encoding="utf-8",
    )
