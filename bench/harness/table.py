"""Prints results as they come, as a Markdown table."""


class Table:
    def __init__(self, columns: dict[str, int]) -> None:
        """`columns` gives each heading's width; a negative width aligns to the left."""
        self._columns = columns
        self.row(dict(zip(columns, columns, strict=True)))
        self.row(
            {
                name: "-" * (abs(width) - 1) + ("-" if width < 0 else ":")
                for name, width in columns.items()
            }
        )

    def row(self, cells: dict[str, str]) -> None:
        padded = (
            f"{cells.get(name, ''):{'<' if width < 0 else '>'}{abs(width)}}"
            for name, width in self._columns.items()
        )
        print("|", " | ".join(padded), "|", flush=True)


def significant(value: float) -> str:
    """Three significant digits, without an exponent for large values."""
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"
