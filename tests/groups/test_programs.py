"""Every mode against its written-out program."""

import re

import pytest
from written_out import as_text, cost, groups_of, optimum, project, random_counts


def solve(coterie, counts, *flags, weighted=True):
    order = len(next(iter(counts)))
    text = as_text(counts) if weighted else "".join(" ".join(row) + "\n" for row in counts)
    return coterie.json("groups", "-", "--method", "pursuit", "--order", order, *flags, stdin=text)


def check_evidence(result, best):
    assert result["relaxation"] == pytest.approx(best, rel=1e-6, abs=1e-9)
    assert best * (1 - 2e-6) - 1e-9 <= result["lower_bound"] <= best * (1 + 1e-8) + 1e-9
    assert (result["status"] == "optimal") == (result["objective"] <= best * (1 + 1e-6) + 1e-9)


def largest_miss(counts, result):
    totals = project(groups_of(result), len(next(iter(counts))))
    return max(abs(totals[row] - counts.get(row, 0)) for row in {*totals, *counts})


@pytest.mark.parametrize(("order", "seeds"), [(2, 200), (3, 40), (4, 6)])
@pytest.mark.parametrize("real", [False, True])
def test_exact_program(coterie, order, seeds, real):
    for seed in range(seeds):
        counts = random_counts(seed, order, real)
        result = solve(coterie, counts)
        check_evidence(result, optimum(counts))
        assert largest_miss(counts, result) < 1e-8
        assert result["objective"] == pytest.approx(cost(groups_of(result), order))
        assert real or all(weight == int(weight) > 0 for _, weight in groups_of(result))


def test_whole_weights_cost_little_more_than_the_best(coterie):
    excess = []
    for seed in range(40):
        counts = random_counts(seed)
        excess.append(solve(coterie, counts)["objective"] / optimum(counts, whole=True) - 1)
    assert min(excess) > -1e-4  # HiGHS's own gap
    assert sum(value < 1e-6 for value in excess) >= 38


@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        (["--noise", 0.4, "--raw"], {"noise": 0.4}),
        (["--signed"], {"signed": True}),
        (["--signed", "--all-subsets"], {"signed": True, "all_subsets": True}),
        (["--missing", "--all-subsets"], {"mismatch": (0.7, 0.3), "all_subsets": True}),
        (["--noise", 0.5, "--raw", "--all-subsets"], {"noise": 0.5, "all_subsets": True}),
    ],
)
def test_mode(coterie, order, flags, rules):
    for seed in range(16):
        counts = random_counts(seed, order, real=seed % 4 > 1)
        result = solve(coterie, counts, *flags)
        check_evidence(result, optimum(counts, **rules))
        assert "mismatch" in rules or largest_miss(counts, result) < rules.get("noise", 0) + 1e-7


@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize("extra", [[1], [0, 2], [1, 2, 3]])
@pytest.mark.parametrize(("noise", "literal"), [(0, False), (1.5, False), (0, True), (0.5, True)])
def test_sizes(coterie, order, extra, noise, literal):
    sizes = [order + more for more in extra]
    flags = ["--sizes", ",".join(map(str, sizes)), "--noise", noise, "--raw"]
    flags += ["--signed", "--all-subsets"] if literal else []
    for seed in range(10):
        counts = random_counts(seed, order, real=seed % 4 > 1)
        best = optimum(counts, noise, sizes, all_subsets=literal, signed=literal)
        if best is None:
            message = coterie.error("groups", "-", "--order", order, *flags, stdin=as_text(counts))
            assert "coterie: no groups of these sizes" in message
            advice = re.search(r"allow noise of (\S+),", message)[1]
            solve(coterie, counts, *[advice if i == 3 else flag for i, flag in enumerate(flags)])
            continue
        result = solve(coterie, counts, *flags)
        check_evidence(result, best)
        assert largest_miss(counts, result) < noise + 1e-7
        assert {len(members) for members, _ in groups_of(result)} <= set(sizes)


@pytest.mark.parametrize("order", [2, 3])
def test_rows_without_weights(coterie, order):
    for seed in range(24):
        rows = dict.fromkeys(random_counts(seed, order), 1)
        covered = solve(coterie, rows, weighted=False)
        check_evidence(covered, optimum(rows, cover=True))
        assert set(project(groups_of(covered), order)) == set(rows)
        check_evidence(solve(coterie, rows, "--partition", weighted=False), optimum(rows))
        tolerant = solve(coterie, rows, "--missing", "--all-subsets", weighted=False)
        check_evidence(tolerant, optimum(rows, cover=True, mismatch=(0.7, 0.3), all_subsets=True))


@pytest.mark.parametrize("order", [2, 3])
def test_noise_path(coterie, order):
    for seed in range(8):
        counts = random_counts(seed, order, real=True)
        flags = ["--noise", "0..1.5", "--steps", 3, "--raw", "--order", order]
        path = coterie.json("path", "-", "--method", "pursuit", *flags, stdin=as_text(counts))
        assert [result["noise"] for result in path] == [1.5, 1, 0.5, 0]
        for result in path:
            check_evidence(result, optimum(counts, result["noise"]))


@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize("largest_first", [False, True])
def test_each_stage_is_optimal_on_what_is_left(coterie, order, largest_first):
    sizes = sorted([order + 1, order + 2], reverse=largest_first)
    flags = ["--stagewise", "--sizes", f"{order + 1}..{order + 2}"]
    flags += ["--largest-first"] * largest_first
    for seed in range(8):
        counts = random_counts(seed, order, real=True)
        result = solve(coterie, counts, *flags)
        for size in sizes:
            stage = [group for group in groups_of(result) if len(group[0]) == size]
            totals = project(stage, order)
            left = {row: max(count - totals[row], 0) for row, count in counts.items()}
            # Leaving a count costs what its own row would.
            best = optimum(counts, sizes=[order, size])
            assert cost(stage, order) + sum(left.values()) == pytest.approx(best, rel=1e-6)
            counts = left
        unexplained = {tuple(row["members"]): row["weight"] for row in result["unexplained"]}
        assert unexplained == pytest.approx(
            {row: left for row, left in counts.items() if left > 1e-8}
        )


@pytest.mark.parametrize("order", [2, 3])
def test_matching_gives_the_counts_and_claims_no_optimum(coterie, order):
    for seed in range(16):
        counts = random_counts(seed, order, real=seed % 4 > 1)
        flags = ["--method", "matching", "--order", order]
        result = coterie.json("groups", "-", *flags, stdin=as_text(counts))
        assert largest_miss(counts, result) < 1e-8
        assert result["status"] == "estimated"
        assert result["lower_bound"] - 1e-9 <= optimum(counts) <= result["objective"] + 1e-7


def test_les_miserables(coterie, examples):
    result = coterie.json("groups", examples / "les-miserables.csv", "--method", "pursuit")
    assert result["status"] == "rounded"
    assert result["lower_bound"] == pytest.approx(347.8925, abs=1e-4)
    assert result["objective"] == pytest.approx(348.34262, abs=1e-4)


def test_too_many_subsets_are_refused(coterie):
    star = as_text({("hub", f"m{i}"): 1 for i in range(90)})
    message = coterie.error("groups", "-", "--all-subsets", "--sizes", 12, stdin=star)
    assert "all subsets of 91 members" in message


def test_light_groups_beside_heavy_ones(coterie):
    groups = [("afce", 2e6), ("abcf", 4e6), ("edc", 9), ("feb", 3), ("gcbd", 7)]
    counts = project([(tuple(sorted(members)), weight) for members, weight in groups], 2)
    for flags in [], ["--sizes", "3,4"]:
        result = solve(coterie, counts, *flags)
        assert largest_miss(counts, result) < 1e-5
        assert result["objective"] == pytest.approx(optimum(counts), abs=1e-2)


def test_rounding_costs_only_the_last_digit(coterie):
    for text in "a b 90000\nb c 90017\na c 90000\nx y 0.37", "a b 9998\nb c 9999.5\na c 9998":
        found = coterie.json("groups", "-", stdin=text)["groups"]
        assert ["b", "c"] in [group["members"] for group in found]
