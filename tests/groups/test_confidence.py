"""The automatic method, confidence, and priors."""

import json
import random
from itertools import combinations
from pathlib import Path

import pytest
from written_out import as_text, groups_of, project

# Each was learnt from `pairs_only(0)` by the first release of its version. Never rewrite them.
STORED_PRIORS = [Path(__file__).parent / f"version-{version}.prior" for version in (1, 2)]
STORED_PRIOR = STORED_PRIORS[0]


def planted(seed, members=60, groups=25, sizes=(3, 7), heaviest=4):
    rng = random.Random(seed)
    names = [f"m{i}" for i in range(members)]
    drawn = (rng.sample(names, rng.randint(*sizes)) for _ in range(groups))
    return {frozenset(group): rng.randint(1, heaviest) for group in drawn}


def crowded(seed):
    """So many small groups that most triangles are closed by chance."""
    return planted(seed, 25, 120, (2, 3), 5)


def pairs_only(seed):
    """Triangles of three pairs each, which the built-in prior takes for groups of three."""
    triples = planted(seed, 600, 100, (3, 3), 1)
    return {frozenset(pair): 1 for triple in triples for pair in combinations(sorted(triple), 2)}


def solve(coterie, counts, *flags):
    return coterie.json("groups", "-", *flags, stdin=as_text(counts))


def found(result):
    return {frozenset(members): weight for members, weight in groups_of(result)}


def jaccard(result, truth):
    return len(found(result).keys() & truth) / len(found(result).keys() | truth)


def check_accounts(result, counts):
    """The groups and the unexplained counts together give the input."""
    left = [(row["members"], row["weight"]) for row in result["unexplained"]]
    assert project(groups_of(result) + left) == counts
    assert all(weight > 0 for _, weight in groups_of(result) + left)


def learn(coterie, truth, *flags):
    text = "".join(f"{' '.join(sorted(group))}\n" * weight for group, weight in truth.items())
    coterie("learn", "-", "-o", "learnt.prior", *flags, stdin=text)
    return (coterie.folder / "learnt.prior").read_text()


@pytest.mark.parametrize("heaviest", [1, 5])
def test_determined_groups_come_back_exactly_with_their_proof(coterie, heaviest):
    for seed in range(10):
        truth = planted(seed, heaviest=heaviest)
        counts = project(truth.items())
        result, pursued = solve(coterie, counts), solve(coterie, counts, "--method", "pursuit")
        assert found(result) == truth or found(pursued) != truth
        if found(result) == found(pursued):
            assert (result["status"], result["gap"]) == (pursued["status"], pursued["gap"])


def test_crowded_counts_get_a_better_answer_that_claims_no_proof(coterie):
    truth = crowded(0)
    counts = project(truth.items())
    result = solve(coterie, counts)
    pursued = solve(coterie, counts, "--method", "pursuit", "--effort", 0.1)
    assert jaccard(result, truth) > jaccard(pursued, truth) + 0.05
    assert result["status"] == "estimated"
    check_accounts(result, counts)


def mostly_pairs(members, density, triples, heaviest):
    rng = random.Random(0)
    names = [f"m{i}" for i in range(members)]
    draws = int(density * members * (members - 1) / 2 / (1 + 2 * triples))
    drawn = (rng.sample(names, 2 + (rng.random() < triples)) for _ in range(draws))
    return {frozenset(group): rng.randint(1, heaviest) for group in drawn}


@pytest.mark.parametrize("mode", ["exact", "unweighted", "real"])
@pytest.mark.parametrize("network", [(30, 0.6, 0, 1), (40, 0.4, 0.1, 1), (30, 0.8, 0.1, 5)])
def test_triangles_that_chance_explains_are_not_taken_for_groups(coterie, network, mode):
    truth = mostly_pairs(*network)
    result = coterie.json("groups", "-", "--effort", 0.2, stdin=in_mode(mode, truth)[0])
    pairs = set(map(frozenset, project(truth.items())))
    assert jaccard(result, truth) > len(pairs & truth.keys()) / len(pairs | truth.keys()) - 0.01
    errors = [g["confidence"] - (frozenset(g["members"]) in truth) for g in result["groups"]]
    assert sum(errors) / len(errors) < 0.2


def test_confidence_is_calibrated(coterie):
    bins = {}
    # The groups of one dense network err together, so it takes several to measure this.
    truths = [crowded(seed) for seed in (1, 4, 7)]
    truths += [planted(seed, 40, 120, (2, 4)) for seed in (2, 5, 8)]
    truths += [planted(seed, 100, 200, (2, 4), 1) for seed in (3, 6, 9)]
    for truth in truths:
        for group in solve(coterie, project(truth.items()), "--effort", 0.25)["groups"]:
            error = group["confidence"] - (frozenset(group["members"]) in truth)
            bins.setdefault(int(5 * group["confidence"]), []).append(error)
    assert len(bins) >= 3
    assert sum(abs(sum(errors)) for errors in bins.values()) < 0.1 * sum(map(len, bins.values()))


@pytest.mark.parametrize(
    "text",
    ["abcd xy zw", "abcd de", "abc cd", "abcd ab ae", "abcd cdef xa", "abc cd de ef fg gh hi"],
)
def test_a_tiny_input_gets_its_fewest_groups(coterie, text):
    truth = dict.fromkeys(map(frozenset, text.split()), 1)
    result = solve(coterie, project(truth.items()))
    assert (found(result), result["status"]) == (truth, "optimal")
    assert min(group["confidence"] for group in result["groups"]) > 0.5


@pytest.mark.parametrize("seed", range(6))
def test_a_few_crowded_groups_are_not_taken_for_pairs(coterie, seed):
    counts = project(planted(seed, 10, 5, (3, 5), 1).items())
    assert found(solve(coterie, counts)) == found(solve(coterie, counts, "--method", "pursuit"))


def test_a_tie_shows_in_a_tiny_input(coterie):
    faces = dict.fromkeys(map(frozenset, ["ace", "adf", "bcf", "bde"]), 1)
    groups = solve(coterie, project(faces.items()))["groups"]
    assert [0.3 < group["confidence"] < 0.7 for group in groups] == [True] * 4


def test_a_tie_between_optima_lowers_confidence(coterie):
    # An octahedron's edges are those of four alternate faces, and equally of the other four.
    faces = ["ace", "adf", "bcf", "bde"]
    truth = planted(0, 300, 40, (3, 3), 1) | dict.fromkeys(map(frozenset, faces), 1)
    groups = solve(coterie, project(truth.items()))["groups"]
    tied = [group["confidence"] for group in groups if len(group["members"][0]) == 1]
    others = [group["confidence"] for group in groups if len(group["members"][0]) > 1]
    assert max(tied) < 0.7
    assert sum(others) > 0.9 * len(others)


@pytest.mark.parametrize("method", ["auto", "pursuit", "matching"])
def test_min_confidence_filters_and_accounts_for_the_rest(coterie, method):
    counts = project(planted(0, 30, 60, (2, 4)).items())
    every = solve(coterie, counts, "--method", method)["groups"]
    least = sorted(group["confidence"] for group in every)[len(every) // 2]
    result = solve(coterie, counts, "--method", method, "--min-confidence", least)
    assert result["groups"] == [group for group in every if group["confidence"] >= least]
    assert result["status"] == "estimated"
    check_accounts(result, counts)


@pytest.mark.parametrize("value", [-0.1, 1.5, 90])
def test_min_confidence_is_a_probability(coterie, value):
    assert "between 0 and 1" in coterie.error("groups", "-", "--min-confidence", value, stdin="a b")


@pytest.mark.parametrize("real", [False, True])
def test_neither_threads_nor_units_change_the_answer(coterie, real):
    rng = random.Random(0)
    truth = planted(0, 60, 30, (2, 4)) if real else planted(0, 20, 40, (2, 4))
    counts = project(
        (group, rng.uniform(1, 3) if real else times) for group, times in truth.items()
    )
    expected = solve(coterie, counts, "--threads", 1)
    assert solve(coterie, counts, "--threads", 4) == expected
    for scale in 1e-9, 0.37, 1e12:
        result = solve(coterie, {row: scale * count for row, count in counts.items()})
        assert result["status"] == expected["status"]
        assert {
            frozenset(g["members"]): g["confidence"] for g in result["groups"]
        } == pytest.approx(
            {frozenset(g["members"]): g["confidence"] for g in expected["groups"]}, abs=0.002
        )


def in_mode(mode, truth):
    """The input and the flags."""
    rng = random.Random(0)
    counts = project(truth.items(), 3 if mode == "triples" else 2)
    if mode == "unweighted":
        return "".join(" ".join(row) + "\n" for row in counts), []
    if mode == "real":
        counts = project((group, rng.uniform(0.5, 3)) for group in truth)
    if mode == "noise":
        counts = {row: count + rng.uniform(-0.2, 0.2) for row, count in counts.items()}
    if mode == "missing":
        counts = {row: count for row, count in counts.items() if rng.random() > 0.03}
    flags = {
        "noise": ["--noise", 0.2],
        "missing": ["--missing"],
        "triples": ["--order", 3],
        "matching": ["--method", "matching"],
    }
    return as_text(counts), flags.get(mode, [])


@pytest.mark.parametrize("mode", ["unweighted", "real", "noise", "missing", "triples", "matching"])
def test_every_mode_tells_easy_counts_from_hard_ones(coterie, mode):
    means = []
    for truth in planted(0, 150), planted(0, 12 if mode == "triples" else 20, 60, (3, 5)):
        text, flags = in_mode(mode, truth)
        groups = coterie.json("groups", "-", *flags, stdin=text)["groups"]
        means.append(sum(group["confidence"] for group in groups) / len(groups))
        precision = sum(frozenset(group["members"]) in truth for group in groups) / len(groups)
        assert means[-1] == pytest.approx(precision, abs=0.32)
    assert means[0] > max(0.8, means[1])


def test_the_summary_says_how_much_is_firm(coterie, examples):
    done = coterie("groups", examples / "les-miserables.csv", "--format", "json")
    firm = sum(group["confidence"] >= 0.9 for group in json.loads(done.stdout)["groups"])
    assert f"{firm} groups are firm" in done.stderr


def test_examples_teach_what_the_counts_cannot_show(coterie):
    truth = pairs_only(1)
    counts = project(truth.items())
    assert jaccard(solve(coterie, counts), truth) < 0.2
    learn(coterie, pairs_only(0))
    assert jaccard(solve(coterie, counts, "--prior", "learnt.prior"), truth) > 0.9


def test_a_few_examples_do_no_harm(coterie):
    prior = learn(coterie, planted(5, 40, 6, (2, 3)), "--threads", 1)
    assert prior == learn(coterie, planted(5, 40, 6, (2, 3)), "--threads", 3)
    truth = planted(6, 40, 120, (2, 4))
    counts = project(truth.items())
    learnt = solve(coterie, counts, "--prior", "learnt.prior")
    assert jaccard(learnt, truth) > jaccard(solve(coterie, counts), truth) - 0.03


@pytest.mark.parametrize("prior", STORED_PRIORS, ids=lambda path: path.stem)
def test_a_stored_prior_still_means_what_it_meant(coterie, prior):
    truth = pairs_only(1)
    assert jaccard(solve(coterie, project(truth.items()), "--prior", prior), truth) > 0.9


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "not a prior, or only part of one"),
        (lambda text: "a b c\n", "not a prior"),
        (lambda text: text.replace('"version": 1', '"version": 99'), "version 99"),
        (lambda text: text.replace("[", "[1, "), "parameters, and this has"),
        (lambda text: text.replace("[", '["x", '), "not a list of numbers"),
        (lambda text: text[: text.rindex(",")] + ", 1e300]}", "lie within"),
    ],
)
def test_a_damaged_prior_is_refused(coterie, damage, message):
    (coterie.folder / "bad.prior").write_text(damage(STORED_PRIOR.read_text()))
    assert message in coterie.error("groups", "-", "--prior", "bad.prior", stdin="a b 1\n")


def test_there_must_be_something_to_learn(coterie):
    assert "two or more members" in coterie.error("learn", "-", stdin="a\nb\n")


def test_a_result_never_replaces_its_prior(coterie):
    (coterie.folder / "p").write_text(STORED_PRIOR.read_text())
    assert "replace the input" in coterie.error(
        "groups", "-", "--prior", "p", "-o", "p", stdin="a b"
    )
