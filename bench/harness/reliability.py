"""How often groups of each confidence are true."""

from collections.abc import Iterable, Sequence

import numpy as np

BINS = 10
FEWEST_DRAWN = 30
SIDE, LEFT, TOP = 320, 64, 36


class Reliability:
    """For each bin of confidence: its groups, the sum of their confidences, and the true ones."""

    def __init__(self, verdicts: Iterable[tuple[float, bool]]) -> None:
        self.bins = np.zeros((BINS, 3))
        for confidence, true in verdicts:
            self.bins[min(int(BINS * confidence), BINS - 1)] += (1, confidence, true)

    def error(self) -> float:
        groups, expected, true = self.bins.T
        return float(abs(expected - true).sum() / groups.sum())


def _place(confidence: float, share: float) -> str:
    return f"{LEFT + SIDE * confidence:.1f},{TOP + SIDE * (1 - share):.1f}"


def _line(bins: Iterable[Sequence[float]], style: str) -> str:
    points = " ".join(_place(expected / groups, true / groups) for groups, expected, true in bins)
    return f'<polyline points="{points}" fill="none" stroke-linejoin="round" {style}/>'


def _text(x: float, y: float, text: str, style: str = 'text-anchor="middle"') -> str:
    return f'<text transform="translate({_place(x, y)})" {style}>{text}</text>'


def draw(curves: Sequence[Reliability]) -> str:
    """An SVG with a thin line for each set, and a thick one for all with equal say."""
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for tick in np.linspace(0, 1, 6):
        ends = f"M{_place(tick, 0)} {_place(tick, 1)} M{_place(0, tick)} {_place(1, tick)}"
        parts.append(f'<path d="{ends}" stroke="#e4e4e4"/>')
        parts.append(_text(tick, -0.06, f"{tick:.1f}"))
        parts.append(_text(-0.06, tick - 0.012, f"{tick:.1f}"))
    parts.append(_line([(1, 0, 0), (1, 1, 1)], 'stroke="#555" stroke-dasharray="4 4"'))
    for curve in curves:
        parts.append(_line(curve.bins[curve.bins[:, 0] >= FEWEST_DRAWN], 'stroke="#9dbbd8"'))
    pooled = np.sum([curve.bins / curve.bins[:, 0].sum() for curve in curves], axis=0)
    parts.append(_line(pooled[pooled[:, 0] > 0], 'stroke="#14508c" stroke-width="3"'))
    parts.append(_text(0.5, -0.13, "Confidence"))
    parts.append(_text(-0.12, 1.05, "Share of groups that are true", 'text-anchor="start"'))
    size = f'width="{LEFT + SIDE + 24}" height="{TOP + SIDE + 56}"'
    font = 'font-family="sans-serif" font-size="13"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>', *parts, "</svg>\n"]
    )
