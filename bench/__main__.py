"""Runs one benchmark. To add one, write bench/NAME.py with a docstring and `main(argv)`."""

import ast
import importlib
import sys
from pathlib import Path

DEFAULT = "groups"


def main(argv: list[str]) -> None:
    scripts = {path.stem: path for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))}
    if argv in (["-h"], ["--help"]):
        print(f"usage: ./run bench [NAME] [DATA] [OPTIONS]    NAME is {DEFAULT} by default\n")
        for name, path in scripts.items():
            summary = ast.get_docstring(ast.parse(path.read_text(encoding="utf-8"))) or ""
            print(f"  {name:<12}{summary.partition(chr(10))[0]}")
        print("\n./run bench NAME --help lists the options.")
        return
    name = argv.pop(0) if argv and argv[0] in scripts else DEFAULT
    importlib.import_module(f"bench.{name}").main(argv)


if __name__ == "__main__":
    main(sys.argv[1:])
