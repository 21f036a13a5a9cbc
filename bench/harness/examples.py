"""The example networks that the built-in prior is fitted to.

They are simulations and variants of the sets named .train. No set that is scored is ever read here.
"""

import random
import tempfile
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator
from itertools import islice, repeat
from pathlib import Path

from bench.harness.running import coterie
from bench.harness.simulated import Groups, contacts, forum, log_uniform, modular, planted, social

SIMULATIONS = {planted: 110, social: 330, modular: 160, contacts: 60, forum: 60}
# The number of variants of each .train set, by domain.
DOMAINS = {
    "mail": {"enron": 25, "enron.multi": 35},
    "contacts": {"hschool": 12, "hschool.multi": 30, "pschool": 12, "pschool.multi": 30},
    "biology": {"hosts": 20},
    "affiliations": {"crime": 5, "directors": 5, "foursquare": 10, "dblp": 100},
}
MOST_GROUPS = 10_000


def read(path: Path) -> Groups:
    lines = path.read_text(encoding="utf-8").splitlines()
    return Counter(group for line in lines if len(group := frozenset(map(int, line.split()))) > 1)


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
    if rng.random() < (0.3 if has_repeats else 0.6):
        return Counter(seen.keys())
    if has_repeats:
        return seen
    exponent = log_uniform(rng, 1.2, 8)
    return Counter({group: min(100, int(rng.paretovariate(exponent))) for group in seen})


def examples(data: Path, domains: Collection[str]) -> Iterator[Groups]:
    for simulate, number in SIMULATIONS.items():
        yield from (simulate(random.Random(seed)) for seed in range(number))
    for name, number in (item for domain in domains for item in DOMAINS[domain].items()):
        groups = read(data / "groups" / f"{name}.train.txt")
        rng = random.Random(name)
        parts = neighbourhoods(groups, rng) if len(groups) > MOST_GROUPS else repeat(groups)
        for index, part in enumerate(islice(parts, number)):
            yield part if index % 4 == 0 else variant(part, rng)


def write_groups(groups: Groups, path: Path) -> Path:
    lines = (" ".join(map(str, sorted(group))) for group in groups.elements() if len(group) > 1)
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def fit_prior(data: Path, domains: Collection[str]) -> str:
    """The file of a prior that is fitted from scratch to the simulations and these domains."""
    with tempfile.TemporaryDirectory() as folder:
        numbered = enumerate(examples(data, domains))
        paths = [write_groups(groups, Path(folder, f"{index}.txt")) for index, groups in numbered]
        return coterie("learn", "--from-scratch", *paths)
