"""`coterie check` and the paper's theorems, against dense linear algebra and HiGHS."""

import itertools
import math
import random

import numpy as np
import pytest
import scipy.optimize
from written_out import as_text, cost, groups_of, optimum, project


def check(coterie, groups, *flags):
    text = "".join(" ".join(map(str, group)) + "\n" for group in groups)
    return coterie.json("check", "-", *flags, stdin=text)


def radon(groups, members, order):
    rows = list(itertools.combinations(members, order))
    matrix = np.array([[set(row) <= set(group) for group in groups] for row in rows], dtype=float)
    return matrix / np.linalg.norm(matrix, axis=0)


def dense_conditions(groups, size, order):
    """The irrepresentable constant over all subsets of one size, and Theorem 3's norm."""
    members = sorted(set().union(*groups))
    rivals = [c for c in itertools.combinations(members, size) if set(c) not in map(set, groups)]
    inverse = np.linalg.pinv(radon(groups, members, order))
    constant = np.linalg.norm(inverse @ radon(rivals, members, order), 1)
    return constant, np.linalg.norm(inverse, np.inf)


def sunflower(size, order):
    """Lemma 1's example: a group on each j-subset of one k-set, and otherwise disjoint."""
    fresh = itertools.count(size)
    return [
        [*row, *itertools.islice(fresh, size - order)]
        for row in itertools.combinations(range(size), order)
    ]


def small_overlaps(rng, members, size, overlap, count):
    groups = []
    for _ in range(200):
        group = sorted(rng.sample(range(members), size))
        if len(groups) < count and all(len({*group} & {*other}) <= overlap for other in groups):
            groups.append(group)
    return groups


@pytest.mark.parametrize(("size", "order"), [(3, 2), (4, 2), (4, 3)])
def test_three_cases_of_lemma_1(coterie, size, order):
    flags = ["--order", order, "--sizes", size, "--all-subsets", "--signed"]
    first = check(coterie, small_overlaps(random.Random(0), 10, size, order - 2, 3), *flags)
    assert first["theorem_2"]
    assert first["irrepresentable"] < 1

    groups = sunflower(size, order)
    second = check(coterie, groups, *flags)
    assert (second["overlap"], second["theorem_2"]) == (order - 1, False)
    assert second["irrepresentable"] == pytest.approx(1)
    assert second["rival"] == [str(member) for member in range(size)]

    third = check(coterie, [*groups, [*range(order), *range(90, 90 + size - order)]], *flags)
    rows = math.comb(size, order)
    assert third["overlap"] == order
    assert third["irrepresentable"] == pytest.approx(2 / (rows + 1) + 1 - 1 / rows)
    assert third["irrepresentable"] > 1


@pytest.mark.parametrize("order", [2, 3])
def test_constant_and_error_bound_match_dense_algebra(coterie, order):
    for seed in range(15):
        rng = random.Random(seed)
        size = order + rng.randint(1, 2)
        groups = small_overlaps(rng, 9, size, rng.randint(order - 1, size - 1), rng.randint(2, 6))
        result = check(coterie, groups, "--order", order, "--sizes", size, "--all-subsets")
        constant, norm = dense_conditions(groups, size, order)
        assert result["irrepresentable"] == pytest.approx(constant)
        assert result["overlap"] == max(
            len({*a} & {*b}) for a, b in itertools.combinations(groups, 2)
        )
        slack = 1 - constant * len(groups)
        expected = pytest.approx(2 * len(groups) * norm / slack) if slack > 1e-6 else None
        assert result["error_factor"] == expected


@pytest.mark.parametrize("order", [2, 3])
def test_theorems_2_and_4_give_exact_recovery(coterie, order):
    for seed in range(8):
        rng = random.Random(seed)
        equal = small_overlaps(rng, 11, order + 1, order - 2, 4)
        disjoint = [list(range(order + 1)), list(range(order + 1, 2 * order + 3 + seed % 2))]
        for groups, theorem in [(equal, "theorem_2"), (disjoint, "theorem_4")]:
            sizes = ",".join(str(len(group)) for group in groups)
            flags = ["--order", order, "--sizes", sizes, "--all-subsets", "--signed"]
            result = check(coterie, groups, *flags)
            assert result[theorem]
            assert result["recovery"] == "unique"
            truth = {tuple(map(str, group)): rng.uniform(0.5, 3) for group in groups}
            text = as_text(project(truth.items(), order))
            found = groups_of(
                coterie.json("groups", "-", "--method", "pursuit", *flags, stdin=text)
            )
            assert {tuple(members): y for members, y in found} == pytest.approx(truth)


@pytest.mark.parametrize(("order", "groups"), [(2, ["abc", "def"]), (3, ["abcd", "defg", "ahie"])])
def test_theorem_3_and_corollary_2_bound_the_error(coterie, order, groups):
    flags = ["--order", order, "--sizes", order + 1, "--all-subsets", "--signed"]
    result = check(coterie, groups, *flags)
    assert result["error_factor"] <= result["corollary_factor"] * (1 + 1e-9)
    truth = {tuple(sorted(group)): 5.0 for group in groups}
    for seed in range(10):
        rng = random.Random(seed)
        exact = project(truth.items(), order)
        rows = itertools.combinations(sorted(set().union(*groups)), order)
        noisy = {row: abs(exact[row] + rng.uniform(-0.05, 0.05)) for row in rows}
        solved = coterie.json("groups", "-", "--noise", 0.05, "--raw", *flags, stdin=as_text(noisy))
        found = {tuple(members): y for members, y in groups_of(solved)}
        errors = [(g, found.get(g, 0) - truth.get(g, 0)) for g in {*found, *truth}]
        assert 0 < cost(errors, order) <= result["error_factor"] * (0.05 + 0.05)


@pytest.mark.parametrize(("size", "order"), [(3, 2), (4, 2), (4, 3)])
def test_restricted_isometry_fails_on_a_few_members(coterie, size, order):
    members = range(size + order + 1)
    groups = list(itertools.combinations(members, size))
    assert np.linalg.matrix_rank(radon(groups, members, order)) < len(groups)
    result = check(coterie, groups, "--order", order, "--sizes", size)
    assert (result["recovery"], result["irrepresentable"]) == ("dependent", None)


def test_verdicts_agree_with_the_written_out_program(coterie):
    seen = set()
    for seed in range(60):
        rng = random.Random(seed)
        groups = {tuple(sorted(rng.sample("abcdefgh", rng.randint(2, 5)))) for _ in range(6)}
        truth = {group: rng.uniform(0.5, 3) for group in sorted(groups)}
        result = check(coterie, truth)
        counts = project(truth.items())
        seen.add(result["recovery"])
        beaten = optimum(counts) < cost(truth.items()) * (1 - 1e-7)
        assert beaten == (result["recovery"] == "not_optimal")
        if result["recovery"] == "unique":
            found = coterie.json("groups", "-", "--method", "pursuit", stdin=as_text(counts))
            assert {tuple(members): y for members, y in groups_of(found)} == pytest.approx(truth)
    assert {"unique", "not_optimal"} <= seen


def test_the_greatest_constant_is_found_among_many_pieces(coterie):
    def shifted(groups, by):
        return [[member + by for member in group] for group in groups]

    large = [range(14), range(4, 18), range(8, 20)]
    pieces = [large, sunflower(3, 2), [range(5)], [range(5)], [range(5)]]
    alone = [check(coterie, shifted(piece, 0)) for piece in pieces]
    groups = [group for i, piece in enumerate(pieces) for group in shifted(piece, 100 * i)]
    together = check(coterie, groups)
    assert together["irrepresentable"] == pytest.approx(max(r["irrepresentable"] for r in alone))
    assert together["certified"] == sum(result["certified"] for result in alone) == len(groups)


def test_a_tie_gets_no_certificate(coterie):
    half_an_octahedron = ["ace", "adf", "bcf", "bde"]
    assert check(coterie, half_an_octahedron)["recovery"] == "undecided"


def test_words_name_the_groups_at_fault(coterie):
    text = coterie("check", "-", stdin="a b\nb c\na c\nx y z\n").stdout
    assert "In place of {a, b}, {a, c}, {b, c}, pursuit prefers {a, b, c}" in text
    assert "1 of the 4 groups" in text


@pytest.mark.parametrize(("order", "size"), [(2, 3), (3, 4), (3, 5)])
def test_matching_on_all_subsets_is_the_best_non_negative_fit(coterie, order, size):
    rng = random.Random(size)
    members = "abcdefghi"
    counts = {row: rng.choice([1, 1, 2, 9]) for row in itertools.combinations(members, order)}
    flags = ["--method", "matching", "--order", order, "--sizes", size, "--all-subsets"]
    totals = project(groups_of(coterie.json("groups", "-", *flags, stdin=as_text(counts))), order)
    matrix = radon(list(itertools.combinations(members, size)), members, order)
    _, least = scipy.optimize.nnls(matrix, list(counts.values()))
    misses = [count - totals.get(row, 0) for row, count in counts.items()]
    assert np.linalg.norm(misses) == pytest.approx(least, rel=1e-3, abs=0.02)


@pytest.mark.parametrize("seed", range(6))
def test_overlap_is_the_most_that_two_groups_share(coterie, seed):
    rng = random.Random(seed)
    hubs = [rng.sample(range(4), rng.randint(0, 3)) for _ in range(25)]
    groups = {frozenset(some + rng.sample(range(4, 30), rng.randint(2, 4))) for some in hubs}
    found = check(coterie, sorted(map(sorted, groups)))
    assert found["overlap"] == max(len(a & b) for a, b in itertools.combinations(groups, 2))
    first, second = found["overlapping"]
    assert len({*first} & {*second}) == found["overlap"]
