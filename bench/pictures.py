"""Draws the pictures of docs/examples.md again."""

import random
from collections.abc import Sequence
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

import coterie
from bench.harness.options import make_parser
from bench.harness.running import ROOT

RUNS = 100
TEAMS = [set(range(5)), set(range(5, 10))]


def new_axes(width: float, height: float) -> Axes:
    return plt.subplots(figsize=(width, height), layout="constrained")[1]


def save(name: str) -> None:
    plt.savefig(ROOT / "docs" / "images" / f"{name}.png", dpi=90)
    plt.close()


def basketball_weights(noise: float, rng: random.Random) -> tuple[float, float, float]:
    """The raw weights of the two teams, and the heaviest of any other five players."""
    passes = {
        (a, b): 1 if a // 5 == b // 5 else rng.uniform(0, noise)
        for a, b in combinations(range(10), 2)
    }
    found = coterie.groups(passes, noise=noise, sizes=[5], all_subsets=True, signed=True, raw=True)
    first, second = (sum(g.weight for g in found if set(g.members) == team) for team in TEAMS)
    return (
        first,
        second,
        max((abs(g.weight) for g in found if set(g.members) not in TEAMS), default=0),
    )


def draw_basketball() -> None:
    rng = random.Random(0)
    levels = [tenths / 10 for tenths in range(10)]
    weights = np.array([[basketball_weights(noise, rng) for _ in range(RUNS)] for noise in levels])
    led = (weights[:, :, :2].min(axis=2) > weights[:, :, 2]).sum(axis=1)
    print(f"runs of {RUNS} in which both teams lead:", dict(zip(levels, led.tolist(), strict=True)))
    ax = new_axes(6, 3.2)
    series = {"first team": "o-", "second team": "x--", "heaviest other set": "s-"}
    for index, (label, style) in enumerate(series.items()):
        values = weights[:, :, index]
        ax.errorbar(levels, values.mean(axis=1), values.std(axis=1), fmt=style, label=label)
    ax.set(xlabel="noise ε", ylabel="raw weight")
    ax.legend(frameon=False)
    save("basketball")


def draw_among(result: coterie.Groups, members: Sequence[str], name: str) -> None:
    """Draws the groups that hold any of the members."""
    near = [group.members for group in result if not set(members).isdisjoint(group.members)]
    coterie.groups(coterie.project(near)).plot(top=len(near), ax=new_axes(8, 4.5))
    save(name)


def draw_ranking() -> None:
    result = coterie.groups(
        ROOT / "examples" / "fruit.soi", order=3, sizes=[4], method="matching", all_subsets=True
    )
    leading = result[5::-1]
    ax = new_axes(6, 2.4)
    ax.barh([", ".join(group.members) for group in leading], [group.weight for group in leading])
    ax.set_xlabel("voters for each three of the four")
    save("ranking")


def main(argv: list[str]) -> None:
    options = make_parser("pictures", __doc__).parse_args(argv)
    draw_basketball()
    scenes = coterie.groups(
        ROOT / "examples" / "les-miserables-33.csv",
        stagewise=True,
        sizes=[3, 4],
        noise=1.5,
        signed=True,
        all_subsets=True,
    )
    scenes.plot(top=5, ax=new_axes(7, 4.5))
    save("triangles")
    papers = coterie.groups(options.data / "graphs" / "netscience.gml")
    draw_among(papers, ["RAGHAVAN, P", "LAWRENCE, S"], "netscience")
    draw_ranking()
