"""How often SASC's guarantees hold as points gain dimensions: builds and runs lemma2.cpp."""

import argparse
import subprocess
import sys

from bench.harness.running import ROOT


def main(argv: list[str]) -> None:
    argparse.ArgumentParser(prog="./run bench lemma2", description=__doc__).parse_args(argv)
    build = ROOT / "build"
    subprocess.run(["cmake", "--build", build, "--target", "lemma2"], stdout=sys.stderr, check=True)
    subprocess.run([build / "bin" / "lemma2"], check=True)
