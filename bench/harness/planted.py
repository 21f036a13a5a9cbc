"""Seeded problems whose groups are known, and ways to spoil their counts."""

import random
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, combinations
from pathlib import Path

Groups = list[list[int]]
Counts = dict[tuple[int, ...], float]


def uniform_groups(rng: random.Random, count: int, sizes: range, members: int) -> Groups:
    return [sorted(rng.sample(range(members), rng.choice(sizes))) for _ in range(count)]


def coauthorship(rng: random.Random, pairs: int) -> Groups:
    """Papers in one connected network, until they hold this many distinct pairs.

    A paper starts from part of an earlier one, and adds newcomers, former coauthors of its
    authors, and strangers in proportion to their papers. Sizes and degrees have heavy tails.
    """
    sizes = range(2, 41)
    size_odds = list(accumulate(size / (size + 2) ** 4.5 for size in sizes))
    papers = [[0, 1]]
    papers_of: list[list[int]] = [[0], [0]]
    seen = {(0, 1)}
    while len(seen) < pairs:
        size = rng.choices(sizes, cum_weights=size_odds)[0]
        model = rng.choice(papers)
        authors = set(rng.sample(model, min(len(model), size - 1, rng.choice([1, 1, 1, 2, 3]))))
        while len(authors) < size:
            draw = rng.random()
            if draw < 0.55:
                authors.add(len(papers_of))
                papers_of.append([])
            elif draw < 0.85 and (known := papers_of[rng.choice(sorted(authors))]):
                authors.add(rng.choice(papers[rng.choice(known)]))
            else:
                authors.add(rng.choice(rng.choice(papers)))
        for author in authors:
            papers_of[author].append(len(papers))
        papers.append(sorted(authors))
        seen.update(combinations(papers[-1], 2))
    return papers


def read_groups(path: Path) -> Groups:
    index: dict[str, int] = {}
    lines = path.read_text(encoding="utf-8").splitlines()
    return [sorted({index.setdefault(name, len(index)) for name in line.split()}) for line in lines]


def project(groups: Groups) -> Counts:
    return dict(Counter(pair for group in groups for pair in combinations(group, 2)))


def with_spurious(
    rng: random.Random, counts: Counts, share: float, weights: range | float
) -> Counts:
    """Adds random pairs, with weights from a range of whole numbers or up to a real one."""
    members = 1 + max(pair[1] for pair in counts)
    spoiled = dict(counts)
    while len(spoiled) < (1 + share) * len(counts):
        weight = rng.choice(weights) if isinstance(weights, range) else rng.uniform(0, weights)
        spoiled.setdefault(tuple(sorted(rng.sample(range(members), 2))), weight)
    return spoiled


def noisy(rng: random.Random, counts: Counts, noise: float = 0.3) -> Counts:
    """Every count is off by up to `noise`, and a fifth as many light pairs are added."""
    shaken = {pair: count + rng.uniform(-noise, noise) for pair, count in counts.items()}
    return with_spurious(rng, shaken, 0.2, noise)


def incomplete(rng: random.Random, counts: Counts, share: float = 0.05) -> Counts:
    """This share of the pairs is lost, and as many spurious ones are added."""
    kept = {pair: count for pair, count in counts.items() if rng.random() >= share}
    return with_spurious(rng, kept, share, range(1, 2))


def write_groups(path: Path, groups: Iterable[Iterable[int]]) -> Path:
    path.write_text("".join(" ".join(map(str, group)) + "\n" for group in groups), encoding="utf-8")
    return path


def write_counts(path: Path, counts: Counts) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{a} {b} {count:.8g}\n" for (a, b), count in counts.items())
    return path
