"""The package gives what the command gives."""

import json
import pickle

import matplotlib.figure
import networkx as nx
import pytest
import xgi

import coterie
from coterie import _core, _options, _records

TEAMS = [("ann", "bob", "cat", "dan"), ("cat", "dan", "eve"), ("eve", "fay")]


@pytest.fixture
def counts(tmp_path):
    counts = coterie.project(dict(zip(TEAMS, [3, 2, 1], strict=True)))
    counts.write(tmp_path / "counts.csv")
    return counts


def written(result, folder, name="out.json"):
    result.write(folder / name)
    return (folder / name).read_text()


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"method": "matching"}, "--method matching"),
        ({"noise": 1.5, "raw": True}, "--noise 1.5 --raw"),
        ({"method": "pursuit", "min_confidence": 0.9}, "--method pursuit --min-confidence 0.9"),
        ({"noise": "auto"}, "--noise auto"),
        ({"missing": True, "sizes": range(3, 6)}, "--missing --sizes 3..5"),
        ({"weight": None, "partition": True}, "--weight none --partition"),
        ({"sizes": 3, "all_subsets": True, "signed": True}, "--sizes 3 --all-subsets --signed"),
        (
            {"sizes": [2, 3], "stagewise": True, "largest_first": True},
            "--sizes 2,3 --stagewise --largest-first",
        ),
    ],
)
def test_modes(counts, command, tmp_path, options, flags):
    expected = command("groups", "counts.csv", "--format", "json", *flags.split()).stdout
    assert written(coterie.groups(counts.to_networkx(), **options), tmp_path) == expected


def test_a_graph_in_any_order_gives_the_commands_answer(command, examples):
    expected = command.json("groups", examples / "les-miserables.csv", "--seed", 3)
    result = coterie.groups(nx.les_miserables_graph(), seed=3)
    assert [(list(group.members), group.weight) for group in result] == [
        (group["members"], group["weight"]) for group in expected["groups"]
    ]
    for name in "status", "objective", "lower_bound", "gap":
        assert getattr(result, name) == expected[name]


def test_noise_path(counts, command, tmp_path):
    path = coterie.noise_path(counts, [2, 1, 0])
    expected = command.json("path", "counts.csv", "--noise", "0..2", "--steps", 2)
    assert json.loads(written(path, tmp_path)) == expected
    assert path.to_pandas().query("noise == 0")["members"].tolist() == TEAMS


def test_tree(counts, command, tmp_path):
    tree = coterie.tree(counts, leaf_size=4)
    assert json.loads(written(tree, tmp_path)) == command.json(
        "tree", "counts.csv", "--leaf-size", 4
    )
    assert tree.nodes[0].members == counts.nodes
    assert [group.members for group in tree.nodes[0].result] == TEAMS
    assert set(tree.to_pandas().query("reaches_root")["members"]) == set(TEAMS)


def test_check(command, tmp_path):
    triangle = [(1, 2), (2, 3), (1, 3)]
    verdict = coterie.check(triangle)
    assert verdict.recovery == "not_optimal"
    assert [group.members for group in verdict.cheaper] == [(1, 2, 3)]
    assert coterie.check(triangle, sizes=2).recovery == "unique"
    expected = command.json("check", "-", stdin="1 2\n2 3\n1 3\n")
    assert json.loads(written(verdict, tmp_path)) == expected


def test_every_form_of_the_result_holds_the_same_groups(counts, tmp_path):
    result = coterie.groups(counts)
    files = [tmp_path / name for name in ("a.txt", "a.csv", "a.json.gz", "a.hif")]
    for file in files:
        result.write(file)
    forms = [result.to_pandas(), result.to_xgi(), xgi.from_hif_dict(result.to_hif())]
    for form in [*files, *forms, coterie.read_groups(files[0])]:
        assert coterie.project(form).to_dict() == counts.to_dict()
        assert coterie.score(form, result).multi_jaccard == 1
    score = coterie.score(result, TEAMS[:2])
    assert (score.precision, score.recall) == (2 / 3, 1)


def test_learn(counts, command, tmp_path):
    teams = [(f"{a}{i}", f"{b}{i}") for i in range(40) for a, b in ("ab", "bc", "ac")]
    (tmp_path / "teams.txt").write_text("".join(" ".join(team) + "\n" for team in teams))
    command("learn", "teams.txt", "-o", "teams.prior")
    prior = pickle.loads(pickle.dumps(coterie.learn(teams)))
    assert written(prior, tmp_path) == (tmp_path / "teams.prior").read_text()
    expected = command.json("groups", "counts.csv", "--prior", "teams.prior")
    assert expected != command.json("groups", "counts.csv")
    for form in prior, tmp_path / "teams.prior", coterie.read_prior(tmp_path / "teams.prior"):
        assert json.loads(written(coterie.groups(counts, prior=form), tmp_path)) == expected


def test_report(counts, command, tmp_path):
    command("groups", "counts.csv", "--report", "a.html")
    result = coterie.groups(counts)
    result.report(tmp_path / "b.html", title="counts.csv")
    assert (tmp_path / "a.html").read_text() == (tmp_path / "b.html").read_text()
    assert result.show()._repr_html_().count("<") == 2


def test_text_is_no_group():
    with pytest.raises(coterie.InputError, match="collection of members"):
        coterie.project(["ann bob"])


def test_a_failed_write_is_an_os_error(counts, tmp_path):
    with pytest.raises(FileNotFoundError):
        counts.write(tmp_path / "absent" / "counts.csv")


def test_results_survive_pickling(counts, tmp_path):
    results = coterie.groups(counts), coterie.tree(counts, 4), coterie.noise_path(counts, [1])
    for result in *results, coterie.check(TEAMS), counts:
        copy = pickle.loads(pickle.dumps(result))
        assert repr(copy) == repr(result)
        assert written(copy, tmp_path, "out.txt") == written(result, tmp_path, "out.txt")


def test_names_stay_text_in_a_notebook_and_a_plot():
    result = coterie.groups([("<script>", r"$\oops$", 2)])
    assert "&lt;script&gt;" in result._repr_html_()
    figure = matplotlib.figure.Figure()
    axes = result.plot(ax=figure.subplots())
    figure.draw_without_rendering()
    assert {text.get_text() for text in axes.texts} == {"<script>", r"$\oops$"}
    assert axes.patches[0].get_path().contains_points([text.xy for text in axes.texts]).all()


@pytest.mark.parametrize(
    ("typed", "structs"),
    [
        ("GroupsOptions", ["GroupsOptions", "ReadCountsOptions", "RunOptions"]),
        ("CheckOptions", ["CheckOptions", "RunOptions"]),
        ("ClusterOptions", ["ClusterOptions", "RunOptions"]),
        ("ReadPointsOptions", ["ReadPointsOptions"]),
    ],
)
def test_the_typed_options_are_the_librarys(typed, structs):
    bound = {name for struct in structs for name in _records.fields(getattr(_core, struct))}
    keys = getattr(_options, typed).__optional_keys__ - {"progress", "executor"}
    assert keys == {name for name in bound if not name.startswith("_")}


def test_help_comes_from_the_headers():
    assert "threads : default 0\n    0 uses every core." in coterie.groups.__doc__
