"""Simulated networks of groups, drawn to differ from each other as widely as real ones do."""

import bisect
import itertools
import math
import random
from collections import defaultdict

Groups = list[tuple[str, ...]]


def log_uniform(rng: random.Random, least: float, most: float) -> float:
    return math.exp(rng.uniform(math.log(least), math.log(most)))


def planted(rng: random.Random) -> Groups:
    """Groups of uniformly random members, sizes and weights."""
    least = rng.choice([2, 2, 3, 3, 4, 5])
    most = least + rng.choice([0, 1, 2, 3, 4, 6, 10])
    members = int(log_uniform(rng, 4 * most, 400))
    pairs = math.comb((least + most + 1) // 2, 2)
    count = 5 + int(min(log_uniform(rng, 0.03, 0.7) * math.comb(members, 2), 2500) / pairs)
    heaviest = rng.choice([1, 1, 1, 3, 5, 10, 50])
    labels = [str(member) for member in range(members)]
    distinct = [tuple(rng.sample(labels, rng.randint(least, most))) for _ in range(count)]
    return [group for group in distinct for _ in range(rng.randint(1, heaviest))]


class Society:
    """Members of unequal activity in communities, who meet again, in part or with friends."""

    def __init__(self, rng: random.Random, groups: int) -> None:
        self.rng = rng
        self.members = range(max(30, int(groups * log_uniform(rng, 0.04, 2))))
        spread = rng.uniform(0.2, 2)
        self.activity = [
            0.0,
            *itertools.accumulate(rng.lognormvariate(0, spread) for _ in self.members),
        ]
        self.community = int(log_uniform(rng, 12, 60)) if rng.random() < 0.7 else len(self.members)
        self.mixing = log_uniform(rng, 0.03, 0.5)
        self.pair_share = rng.uniform(0.1, 0.9)
        self.tail = log_uniform(rng, 0.1, 1 + 6 * (1 - self.pair_share) ** 2)
        self.heavy_tail = rng.uniform(0, 0.9)
        self.variation = rng.uniform(0, 0.9) * rng.choice([0, 1, 1, 1])
        self.friendship = rng.uniform(0, 0.9) * rng.choice([0, 1, 1])
        self.history: list[frozenset[int]] = []
        self.groups_of: dict[int, list[frozenset[int]]] = defaultdict(list)

    def size(self) -> int:
        if self.rng.random() < self.pair_share:
            return 2
        scale = self.tail * self.rng.lognormvariate(0, self.heavy_tail)
        return min(3 + int(self.rng.expovariate(1 / scale)), 30, len(self.members) // 3)

    def stranger(self, near: int | None) -> int:
        first, last = 0, len(self.members)
        if near is not None and self.rng.random() > self.mixing:
            first = near - near % self.community
            last = min(last, first + self.community)
        point = self.rng.uniform(self.activity[first], self.activity[last])
        return bisect.bisect(self.activity, point, first + 1, last) - 1

    def companion(self, group: list[int]) -> int:
        host = self.rng.choice(group)
        if self.groups_of[host] and self.rng.random() < self.friendship:
            return self.rng.choice(sorted(self.rng.choice(self.groups_of[host])))
        return self.stranger(host)

    def new_group(self) -> frozenset[int]:
        size = self.size()
        group = [self.stranger(None)]
        if self.history and self.rng.random() < self.variation:
            # Start from part of an earlier group, more often one of about this size.
            earlier = self.rng.choices(self.history, k=self.rng.choice([1, 4]))
            model = sorted(min(earlier, key=lambda other: abs(len(other) - size)))
            kept = min(len(model), size) - self.rng.choice([0, 0, 1, 1, 2])
            group = self.rng.sample(model, max(1, kept))
        while len(group) < size:
            if (member := self.companion(group)) not in group:
                group.append(member)
        return frozenset(group)

    def meet(self, group: frozenset[int]) -> None:
        self.history.append(group)
        for member in group:
            self.groups_of[member].append(group)


def social(rng: random.Random) -> Groups:
    """The meetings of a random Society. Half of all societies list each group once."""
    count = int(log_uniform(rng, 150, 2500))
    society = Society(rng, count)
    repeats = rng.random() < 0.5
    exponent = log_uniform(rng, 0.5, 4)
    size_penalty = rng.uniform(0, 1)
    weights: dict[frozenset[int], int] = defaultdict(int)
    pairs = 0
    while len(weights) < count and len(society.history) < 20 * count and pairs < 12_000:
        group = society.new_group()
        pairs += 0 if group in weights else math.comb(len(group), 2)
        society.meet(group)
        times = rng.paretovariate(exponent * (len(group) - 1) ** size_penalty)
        weights[group] = weights[group] + min(int(times), 300) if repeats else 1
    return [
        tuple(map(str, sorted(group))) for group, times in weights.items() for _ in range(times)
    ]
