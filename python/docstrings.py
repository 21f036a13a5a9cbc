"""Turns the /// comments on structs and fields into the bindings' docstrings.

usage: docstrings.py OUTPUT HEADER...
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

COMMENT = r"(?P<above>(?:^ *///[^<].*\n)*)"
STRUCT = re.compile(COMMENT + r"^struct (?P<name>\w+) \{(?P<body>(?s:.*?))^\};", re.MULTILINE)
FIELD = re.compile(
    COMMENT + r"^  [\w:<>, ]+ (?P<name>\w+)(?: =[^;]+)?;(?: *///<(?P<beside>.*))?", re.MULTILINE
)


def plain(comment: str) -> str:
    return " ".join(re.sub(r"///|RunOptions::", "", comment).split())


def comments(header: str) -> Iterator[tuple[str, str]]:
    for struct in STRUCT.finditer(header):
        yield struct["name"], plain(struct["above"])
        for field in FIELD.finditer(struct["body"]):
            yield f"{struct['name']}.{field['name']}", plain(field["beside"] or field["above"])


def main(output: str, *headers: str) -> None:
    text = "".join(Path(header).read_text(encoding="utf-8") for header in headers)
    entries = (f'{{"{name}", R"doc({doc})doc"}},\n' for name, doc in comments(text) if doc)
    Path(output).write_text("".join(entries), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
