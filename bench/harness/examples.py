"""The example networks that the built-in prior is fitted to.

They are simulations and variants of the sets named .train. No set that is scored is ever read here.
"""

import random
import tempfile
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from pathlib import Path

from bench.harness.planted import read_groups, write_groups
from bench.harness.running import coterie
from bench.harness.simulated import FAMILIES, Groups, log_uniform

# The number of variants of each .train set.
VARIANTS = {
    "enron": 50,
    "enron.multi": 70,
    "hschool": 24,
    "hschool.multi": 50,
    "pschool": 24,
    "pschool.multi": 50,
    "hosts": 30,
    "crime": 8,
    "directors": 8,
    "foursquare": 16,
    "dblp": 180,
}
MOST_GROUPS = 10_000


def neighbourhoods(groups: Groups, rng: random.Random) -> Iterator[Groups]:
    """The groups around random members: as dense as the whole, but quick to solve."""
    index = defaultdict(list)
    for group in groups:
        for member in group:
            index[member].append(group)
    members = list(index)
    while True:
        size = int(log_uniform(rng, 300, 3000))
        unseen = dict(index)
        found: Groups = Counter()
        queue: deque[int] = deque()
        while len(found) < size:
            for group in unseen.pop(queue.popleft() if queue else rng.choice(members), []):
                found[group] = groups[group]
                queue.extend(sorted(group))
        yield found


def variant(groups: Groups, rng: random.Random) -> Groups:
    """The groups as other records might show them: with fewer meetings, members or repeats."""
    has_repeats = groups.total() > len(groups)
    share = log_uniform(rng, min(1, max(0.02, 300 / groups.total())), 1)
    share **= rng.choice([0.2, 1 if has_repeats else 0.5])
    tilt = rng.uniform(-0.7, 0.7)
    activity = Counter(member for group in groups for member in group)
    # Some members go unrecorded, more often the quiet ones, and some share a name.
    bias, loss = rng.choice([0, 1]), rng.choice([0, rng.uniform(0, 0.5)])
    members = sorted(activity, key=lambda member: rng.random() * activity[member] ** bias)
    names = {member: member for member in members[int(loss * len(members)) :]}
    if len(names) > 400 and rng.random() < 0.6:
        pool = int(len(names) * log_uniform(rng, 0.1, 1))
        names = {member: rng.randrange(pool) for member in names}
    seen: Groups = Counter()
    for group in groups.elements():
        if rng.random() < share * min(len(group) / 3, 2) ** tilt:
            seen[frozenset(names[member] for member in group if member in names)] += 1
    seen = Counter({group: times for group, times in seen.items() if len(group) > 1})
    if rng.random() < (0.3 if has_repeats else 0.6):
        return Counter(seen.keys())
    if has_repeats:
        return seen
    exponent = log_uniform(rng, 1.2, 8)
    return Counter({group: min(100, int(rng.paretovariate(exponent))) for group in seen})


def simulations() -> Iterator[Groups]:
    for simulate, number in FAMILIES.items():
        yield from (simulate(random.Random(seed)) for seed in range(number))


def variants(data: Path) -> Iterator[Groups]:
    for name, number in VARIANTS.items():
        lines = read_groups(data / "groups" / f"{name}.train.txt")
        groups = Counter(frozenset(group) for group in lines if len(group) > 1)
        rng = random.Random(name)
        parts = neighbourhoods(groups, rng) if len(groups) > MOST_GROUPS else repeat(groups)
        for index, part in enumerate(islice(parts, number)):
            yield part if index % 4 == 0 else variant(part, rng)


def fit_prior(examples: Iterable[Groups]) -> str:
    """The file of a prior that is fitted from scratch."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [
            write_groups(Path(folder, f"{index}.txt"), map(sorted, groups.elements()))
            for index, groups in enumerate(examples)
        ]
        return coterie("learn", "--from-scratch", *paths)
