"""The options that every benchmark takes."""

import argparse
import shlex
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from bench.harness.running import ROOT


def _words(text: str) -> list[str]:
    return [] if text == "none" else text.split(",")


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text}")
    return Path(text)


def make_parser(
    name: str, summary: str | None, peers: Iterable[str] = ()
) -> argparse.ArgumentParser:
    known = list(peers)

    def peer_list(text: str) -> list[str]:
        if unknown := set(_words(text)) - set(known):
            raise argparse.ArgumentTypeError(f"no such peer: {', '.join(unknown)}")
        return _words(text)

    parser = argparse.ArgumentParser(prog=f"./run bench {name}", description=summary)
    add = parser.add_argument
    add(
        "data",
        nargs="?",
        type=_folder,
        default=str(ROOT.parent / "shared" / "data"),
        help="the folder of data sets (default: ../shared/data)",
    )
    add("--sets", type=_words, metavar="A,B", help="only these sets; * matches anything")
    add("--flags", type=shlex.split, default=[], help="for coterie, as in --flags='--threads 1'")
    add(
        "--peers",
        type=peer_list,
        default=known,
        metavar="A,B",
        help=f"none, or of: {', '.join(known)}",
    )
    add("--timeout", type=float, default=300, metavar="SECONDS", help="for each run (default: 300)")
    if "graph-tool" in known:
        add(
            "--graph-tool-python",
            default="/usr/bin/python3",
            metavar="PATH",
            help="a Python that has graph-tool (default: the system's)",
        )
    return parser


def choose_sets(names: Iterable[str], patterns: list[str] | None) -> list[str]:
    """The names that match a pattern, in the patterns' order, or all if there are no patterns."""
    known = sorted(names, key=str.lower)
    chosen: dict[str, None] = {}
    for pattern in patterns or ["*"]:
        matches = [name for name in known if fnmatch(name, pattern)]
        if not matches:
            raise SystemExit(f"no set matches {pattern}; there are: {', '.join(known) or 'none'}")
        chosen |= dict.fromkeys(matches)
    return list(chosen)
