"""The example networks that the built-in prior is fitted to.

Each real set is also thinned, stripped of repeats or given some, so that the prior meets every
domain at several densities. Only sets named .train are used.
"""

import random
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path

from bench.harness.simulated import Groups, log_uniform, planted, social

DOMAINS = {
    "mail": ["enron", "enron.multi"],
    "contacts": ["hschool", "hschool.multi", "pschool", "pschool.multi"],
    "biology": ["hosts"],
    "affiliations": ["crime", "directors", "foursquare", "dblp"],
}
VARIANTS = 10
PLANTED = 50
SOCIAL = 300


def read(path: Path) -> Groups:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [group for line in lines if len(group := tuple(sorted(line.split()))) > 1]


def neighbourhood(groups: Groups, size: int, rng: random.Random) -> Groups:
    """About `size` groups around a random member: as dense as the whole, but quick to solve."""
    groups_of = defaultdict(list)
    for group in groups:
        for member in group:
            groups_of[member].append(group)
    found: dict[tuple[str, ...], None] = {}
    queue: deque[str] = deque()
    while len(found) < size:
        for group in groups_of.pop(queue.popleft() if queue else rng.choice(groups)[0], []):
            found[group] = None
            queue.extend(group)
    return list(found)


def variant(groups: Groups, rng: random.Random) -> Groups:
    """The groups as they might have been with other records: fewer meetings, members or repeats."""
    has_repeats = len(set(groups)) < len(groups)
    share = log_uniform(rng, max(0.02, min(1, 100 / len(groups))), 1) ** (1 if has_repeats else 0.5)
    tilt = rng.uniform(-0.7, 0.7)
    groups = [group for group in groups if rng.random() < share * min(len(group) / 3, 2) ** tilt]
    if rng.random() < 0.5:
        members = sorted({member for group in groups for member in group})
        kept = set(rng.sample(members, int(rng.uniform(0.6, 1) * len(members))))
        cut = (tuple(member for member in group if member in kept) for group in groups)
        groups = [group for group in cut if len(group) > 1]
    if rng.random() < (0.3 if has_repeats else 0.7):
        return list(dict.fromkeys(groups))
    if has_repeats:
        return groups
    exponent = log_uniform(rng, 1, 4)
    return [group for group in groups for _ in range(min(100, int(rng.paretovariate(exponent))))]


def variants(name: str, groups: Groups) -> Iterator[Groups]:
    rng = random.Random(name)
    for index in range(VARIANTS):
        part = groups
        if len(groups) > 100_000:
            part = neighbourhood(groups, 6000, rng)
        yield part if index < 2 else variant(part, rng)


def simulated() -> Iterator[Groups]:
    yield from (planted(random.Random(seed)) for seed in range(PLANTED))
    yield from (social(random.Random(seed)) for seed in range(SOCIAL))


def write_examples(data: Path, folder: Path, without: str | None = None) -> list[Path]:
    """Writes a file for each example, leaving out one domain if asked, and returns their paths."""
    examples = list(simulated())
    for domain, names in DOMAINS.items():
        for name in names if domain != without else []:
            groups = read(data / "groups" / f"{name}.train.txt")
            examples.extend(variants(name, groups))
    paths = [folder / f"example-{index}.txt" for index in range(len(examples))]
    for path, groups in zip(paths, examples, strict=True):
        path.write_text("".join(" ".join(group) + "\n" for group in groups), encoding="utf-8")
    return paths
