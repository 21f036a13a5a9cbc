"""How results are shown in a terminal and in a notebook."""

from collections.abc import Sequence
from html import escape

from coterie._group_lists import Group

SHOWN_GROUPS = 15
_SHOWN_MEMBERS = 12


class Page:
    """A report, which a notebook shows in a frame of its own."""

    def __init__(self, html: str) -> None:
        self.html = html

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 800px; border: 0"
        page = escape(self.html)
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


def _cells(groups: Sequence[Group]) -> list[list[str]]:
    rows = [["size", "weight", "confidence", "members"]]
    for members, weight, confidence in groups:
        names = [*map(str, members[:_SHOWN_MEMBERS]), *["…"][: len(members) > _SHOWN_MEMBERS]]
        sure = "" if confidence is None else f"{confidence:.2f}"
        rows.append([str(len(members)), f"{weight:.4g}", sure, ", ".join(names)])
    return rows


def as_text(summary: str, groups: Sequence[Group], total: int) -> str:
    rows = ["{:>4}  {:>8}  {:>10}  {}".format(*row) for row in _cells(groups)]
    more = [f"… and {total - len(groups)} more"] if total > len(groups) else []
    return "\n".join([summary, "", *rows, *more])


def as_html(summary: str, groups: Sequence[Group], total: int) -> str:
    def line(tag: str, cells: list[str]) -> str:
        *numbers, members = map(escape, cells)
        left = f'<{tag} style="text-align: left">{members}</{tag}>'
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in numbers) + left + "</tr>"

    head, *rows = _cells(groups)
    body = "".join(line("td", row) for row in rows)
    more = f"<p>… and {total - len(groups)} more</p>" if total > len(groups) else ""
    # The classes keep a notebook from reading text between dollar signs as mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(summary)}</p>'
        f"<table><thead>{line('th', head)}</thead><tbody>{body}</tbody></table>{more}</div>"
    )
