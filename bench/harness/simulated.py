"""Simulated networks of groups, drawn to differ from each other as widely as real ones do."""

import bisect
import itertools
import math
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

Groups = Counter[frozenset[int]]


def log_uniform(rng: random.Random, least: float, most: float) -> float:
    return math.exp(rng.uniform(math.log(least), math.log(most)))


def draw(rng: random.Random, cumulative: list[float], first: int, last: int) -> int:
    """A member in range(first, last), by activities whose running sums from zero are given."""
    point = rng.uniform(cumulative[first], cumulative[last])
    return bisect.bisect(cumulative, point, first + 1, last) - 1


def weigh(groups: Groups, rng: random.Random) -> Groups:
    """The groups once each, as often as drawn, or with uniform or heavy-tailed weights."""
    heaviest, exponent = rng.choice([2, 3, 5, 10, 50]), log_uniform(rng, 0.8, 4)
    laws: list[Callable[[int], int]] = [
        lambda _: 1,
        lambda times: times,
        lambda _: rng.randint(1, heaviest),
        lambda _: min(300, int(rng.paretovariate(exponent))),
    ]
    law = rng.choices(laws, [3, 3, 2, 1])[0]
    return Counter({group: law(times) for group, times in groups.items()})


def record(
    meetings: Iterable[frozenset[int]],
    count: int,
    rng: random.Random,
    brevity: float = 1,
    most_pairs: int = 5000,
) -> Groups:
    """The first `count` distinct groups, once each or with heavy-tailed repeats.

    The greater the `brevity`, the less may large groups repeat.
    """
    repeats = rng.random() < 0.5
    exponent = log_uniform(rng, 0.7, 8)
    size_penalty = rng.uniform(0, brevity)
    groups: Groups = Counter()
    pairs: set[tuple[int, int]] = set()
    for group in itertools.islice(meetings, 20 * count):
        if len(group) < 2:
            continue
        pairs.update(itertools.combinations(sorted(group), 2))
        times = rng.paretovariate(exponent * (len(group) - 1) ** size_penalty)
        groups[group] = groups[group] + min(int(times), 300) if repeats else 1
        if len(groups) == count or len(pairs) > most_pairs:
            break
    # Records are often a sample, which breaks up families of groups.
    share = rng.choice([1, 1, rng.uniform(0.4, 1)])
    return Counter({group: times for group, times in groups.items() if rng.random() < share})


def planted(rng: random.Random) -> Groups:
    """Groups of uniformly random members and weights, with uniform or mostly small sizes."""
    least = rng.choice([2, 2, 2, 3, 3, 4, 5])
    sizes = range(least, least + rng.choice([1, 2, 2, 3, 4, 5, 7, 11]))
    decay = rng.choice([1, log_uniform(rng, 0.05, 1)])
    chances = [decay ** (size - least) for size in sizes]
    members = int(log_uniform(rng, max(10, 3 * sizes[-1]), 300))
    pairs = statistics.fmean([math.comb(size, 2) for size in sizes], chances)
    count = 3 + int(min(log_uniform(rng, 0.04, 1.3) * math.comb(members, 2), 2500) / pairs)
    heaviest = rng.choice([1, 1, 1, 3, 5, 10, 50])
    drawn = (rng.sample(range(members), size) for size in rng.choices(sizes, chances, k=count))
    return Counter({frozenset(group): rng.randint(1, heaviest) for group in drawn})


def independent(rng: random.Random) -> Groups:
    """Groups drawn one by one, from nearly all pairs to mostly larger, and from sparse to dense.

    Members may differ in activity, and may keep to communities, whose triangles are no groups.
    """
    members = int(log_uniform(rng, 9, 400))
    sizes = range(2, min(rng.choice([3, 4, 4, 5, 6, 9]), members // 3) + 1)
    decay = log_uniform(rng, 0.01, 1.5)
    larger = rng.choice([0, log_uniform(rng, 0.01, 1), log_uniform(rng, 0.1, 1), 1, 1])
    chances = [1, *(larger * decay ** (size - 3) * min(1, 3 * decay) for size in sizes[1:])]
    pairs = statistics.fmean([math.comb(size, 2) for size in sizes], chances)
    spread = rng.choice([0, 0, rng.uniform(0, 0.7), rng.uniform(0.5, 1.6)])
    activity = [rng.lognormvariate(0, spread) for _ in range(members)]
    room = rng.choice([members, members, min(members, int(log_uniform(rng, 10, 60)))])
    mixing = log_uniform(rng, 0.02, 0.6)
    load = log_uniform(rng, 0.05, 2.5) * members * (room + mixing * (members - room)) / 2
    everyone = list(itertools.accumulate(activity, initial=0))

    def meet(size: int) -> frozenset[int]:
        first = draw(rng, everyone, 0, members)
        start = first - first % room
        near, far = (start, min(start + room, members)), (0, members)
        ranges = (far if rng.random() < mixing else near for _ in range(size - 1))
        return frozenset([first, *(draw(rng, everyone, *ends) for ends in ranges)])

    drawn = map(meet, rng.choices(sizes, chances, k=10 + int(min(load, 5000) / pairs)))
    return weigh(Counter(group for group in drawn if len(group) > 1), rng)


def baskets(rng: random.Random) -> Groups:
    """A few items each, of very unequal popularity and related by topics, like tags or orders."""
    items = int(log_uniform(rng, 40, 400))
    skew, focus = rng.uniform(0.5, 1.3), rng.uniform(0.2, 0.9)
    popularity = list(
        itertools.accumulate(((rank + 3) ** -skew for rank in range(items)), initial=0)
    )
    related = [
        [draw(rng, popularity, 0, items) for _ in range(rng.randint(2, 20))] for _ in range(items)
    ]
    most, fullness = rng.randint(2, 6), rng.uniform(0.1, 0.55)

    def fill() -> frozenset[int]:
        basket = [draw(rng, popularity, 0, items)]
        for _ in range(1 + sum(rng.random() < fullness for _ in range(most))):
            near = related[rng.choice(basket)]
            pick = near[int(len(near) * rng.random() ** 2)]
            basket.append(pick if rng.random() < focus else draw(rng, popularity, 0, items))
        return frozenset(basket)

    drawn = (fill() for _ in range(min(int(items * log_uniform(rng, 2, 150)), 15_000)))
    groups = Counter(group for group in drawn if len(group) > 1)
    return Counter(groups.keys()) if rng.random() < 0.4 else weigh(groups, rng)


def rosters(rng: random.Random) -> Groups:
    """Large groups that overlap much, some drawn from within others, like classes or boards."""
    members = int(log_uniform(rng, 40, 220))
    typical, variety = log_uniform(rng, 5, members / 6), rng.uniform(0.2, 0.8)
    spread, nesting = rng.uniform(0, 1), rng.choice([0, rng.uniform(0, 0.8)])
    activity = [0, *itertools.accumulate(rng.lognormvariate(0, spread) for _ in range(members))]
    left = log_uniform(rng, 0.3, 4) * math.comb(members, 2)
    groups: list[list[int]] = []
    while left > 0 and len(groups) < 400:
        size = 2 + min(int(typical * rng.lognormvariate(0, variety)), members // 3)
        group = {draw(rng, activity, 0, members) for _ in range(size)}
        if groups and rng.random() < nesting:
            parent = max(rng.choices(groups, k=2), key=len)
            part = rng.sample(parent, min(size, 1 + len(parent) * 2 // 3))
            group = {*part, *rng.sample(sorted(group), min(len(group), rng.choice([0, 1, 3])))}
        groups.append(sorted(group))
        left -= math.comb(len(group), 2)
    return weigh(Counter(frozenset(group) for group in groups if len(group) > 1), rng)


def forum(rng: random.Random) -> Groups:
    """Anyone starts a group, and a few very active members, who come and go, join most."""
    count = int(log_uniform(rng, 2000, 10_000))
    ranks = range(int(count * log_uniform(rng, 0.2, 2)))
    skew, joining = rng.uniform(0.9, 1.5), rng.uniform(0.1, 0.45)
    activity = list(itertools.accumulate((rank + 2) ** -skew for rank in ranks))
    stay, regulars = count * log_uniform(rng, 0.1, 3), rng.uniform(0, 0.4)
    phases = [rng.random() for _ in ranks]

    def meet(time: int) -> frozenset[int]:
        size = 2 + int(math.log(1 - rng.random(), joining))
        drawn = rng.choices(ranks, cum_weights=activity, k=size)
        if rng.random() > regulars:
            drawn[0] = rng.choice(ranks)
        return frozenset(rank + len(ranks) * int(time / stay + phases[rank]) for rank in drawn)

    return record(map(meet, itertools.count()), count, rng, most_pairs=15_000)


class Society:
    """Members of unequal activity in communities, who meet again, in part or with friends."""

    def __init__(self, rng: random.Random, members: int, least: int = 2) -> None:
        self.rng = rng
        self.members = members
        self.least = least
        spread = rng.uniform(0.2, 2)
        activities = (rng.lognormvariate(0, spread) for _ in range(members))
        self.activity = [0.0, *itertools.accumulate(activities)]
        self.community = int(log_uniform(rng, 12, 60)) if rng.random() < 0.7 else members
        self.mixing = log_uniform(rng, 0.03, 0.5)
        self.least_share = rng.uniform(0.1, 0.9)
        self.tail = log_uniform(rng, 0.3, 2 + 6 * (1 - self.least_share) ** 2)
        self.heavy_tail = rng.uniform(0, 1)
        self.variation = rng.uniform(0, 0.9) * rng.choice([0, 1, 1, 1])
        self.friendship = rng.uniform(0, 0.9) * rng.choice([0, 1, 1])
        self.history: list[list[int]] = []
        self.groups_of: dict[int, list[list[int]]] = defaultdict(list)

    def size(self) -> int:
        if self.rng.random() < self.least_share:
            return self.least
        scale = self.tail * self.rng.lognormvariate(0, self.heavy_tail)
        return min(self.least + 1 + int(self.rng.expovariate(1 / scale)), 30, self.members // 3)

    def stranger(self, near: int | None) -> int:
        first, last = 0, self.members
        if near is not None and self.rng.random() > self.mixing:
            first = near - near % self.community
            last = min(last, first + self.community)
        return draw(self.rng, self.activity, first, last)

    def companion(self, group: list[int]) -> int:
        host = self.rng.choice(group)
        if self.groups_of[host] and self.rng.random() < self.friendship:
            return self.rng.choice(self.rng.choice(self.groups_of[host]))
        return self.stranger(host)

    def meet(self) -> frozenset[int]:
        size = self.size()
        group = [self.stranger(None)]
        if self.history and self.rng.random() < self.variation:
            # Start from part of an earlier group, more often one of about this size.
            earlier = self.rng.choices(self.history, k=self.rng.choice([1, 4]))
            model = min(earlier, key=lambda other: abs(len(other) - size))
            kept = min(len(model), size) - self.rng.choice([0, 0, 1, 1, 2])
            group = self.rng.sample(model, max(1, kept))
        while len(group) < size:
            if (member := self.companion(group)) not in group:
                group.append(member)
        self.history.append(group)
        for member in group:
            self.groups_of[member].append(group)
        return frozenset(group)


def social(rng: random.Random) -> Groups:
    """The meetings of a Society, like scenes, papers or messages."""
    count = int(log_uniform(rng, 100, 2500))
    society = Society(rng, max(30, int(count * log_uniform(rng, 0.06, 2))))
    return record(iter(society.meet, None), count, rng)


def modular(rng: random.Random) -> Groups:
    """Unions of modules that may share members, like complexes of subunits or sets of labels."""
    count = int(log_uniform(rng, 100, 1200))
    modules = max(30, int(count * log_uniform(rng, 0.08, 1)))
    society = Society(rng, modules, least=1)
    width, sharing, loss = (
        log_uniform(rng, 0.5, 4),
        rng.uniform(0, 0.7),
        log_uniform(rng, 0.003, 0.15),
    )
    fresh = itertools.count()
    members: list[list[int]] = []
    for _ in range(modules):
        parent = rng.choice(members[-30:]) if members and rng.random() < sharing else []
        inherited = parent[: rng.randint(0, len(parent))]
        members.append([*inherited, *itertools.islice(fresh, 1 + int(rng.expovariate(1 / width)))])

    def meet() -> frozenset[int]:
        union = {member: None for module in society.meet() for member in members[module]}
        return frozenset([member for member in union if rng.random() > loss][:30])

    return record(iter(meet, None), count, rng)


def contacts(rng: random.Random) -> Groups:
    """Pairs that meet by the strength of their tie, at times joined by someone tied to both."""
    members, room = int(log_uniform(rng, 50, 200)), int(log_uniform(rng, 12, 45))
    spread, mixing = rng.uniform(0.7, 2.2), log_uniform(rng, 0.003, 0.1)
    activity = [rng.lognormvariate(0, 0.5) for _ in range(members)]
    tie = [[0.0] * members for _ in range(members)]
    pairs = list(itertools.combinations(range(members), 2))
    for a, b in pairs:
        nearness = 1 if a // room == b // room else mixing
        tie[a][b] = tie[b][a] = nearness * activity[a] * activity[b] * rng.lognormvariate(0, spread)
    joining, closeness = log_uniform(rng, 0.02, 0.3), rng.uniform(0.5, 1.2)
    count = int(members * log_uniform(rng, 5, 45))

    def meet(pair: tuple[int, int]) -> frozenset[int]:
        group = list(pair)
        while rng.random() < joining and len(group) < 6:
            pulls = [
                math.prod(ties) ** closeness for ties in zip(*(tie[m] for m in group), strict=True)
            ]
            group += rng.choices(range(members), pulls)
        return frozenset(group)

    drawn = rng.choices(pairs, [tie[a][b] for a, b in pairs], k=20 * count)
    return record(map(meet, drawn), count, rng, brevity=2)


# Each family, with the number of its networks that the built-in prior is fitted to.
FAMILIES = {
    planted: 220,
    independent: 540,
    baskets: 120,
    rosters: 100,
    forum: 120,
    social: 560,
    modular: 320,
    contacts: 100,
}
