"""How often SASC's guarantees hold as points gain dimensions: builds and runs lemma2.cpp."""

import argparse
import subprocess

from bench.harness.running import build_program


def main(argv: list[str]) -> None:
    argparse.ArgumentParser(prog="./run bench lemma2", description=__doc__).parse_args(argv)
    subprocess.run([build_program("lemma2")], check=True)
