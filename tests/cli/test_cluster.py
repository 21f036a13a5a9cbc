import itertools
import os
import resource
import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.stats import entropy

LABELS = [0, 1, 2] * 12
NAMES = [f"s{i}" for i in range(36)]


@pytest.fixture
def points():
    """Whole numbers from 0 to 127 on three subspaces, which every numeric type holds exactly."""
    random = np.random.default_rng(0)
    bases = random.integers(0, 5, (3, 3, 20))
    return np.array([random.integers(0, 11, 3) @ bases[label] for label in LABELS])


def table(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in rows)


def named(points, names=NAMES):
    return [[name, *row] for name, row in zip(names, points, strict=True)]


def cluster(coterie, text, *options):
    return coterie.json("cluster", "-", "-k", 3, *options, stdin=text)


def test_npy_of_any_type_and_order_reads_like_text(coterie, points):
    expected = cluster(coterie, table(points))
    assert expected["labels"] == LABELS
    kinds = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8", "g"]
    for kind, (endian, order) in itertools.product(kinds, [("<", "C"), (">", "F")]):
        np.save(coterie.folder / "x.npy", np.array(points, dtype=endian + kind, order=order))
        assert coterie.json("cluster", "x.npy", "-k", 3) == expected, kind
    np.save(coterie.folder / "x.npy", np.asfortranarray(points.reshape(36, 4, 5)))
    assert coterie.json("cluster", "x.npy", "-k", 3) == expected
    np.save(coterie.folder / "x.npy", points.T)
    assert coterie.json("cluster", "x.npy", "-k", 3, "--transpose") == expected


def test_bad_npy_is_refused(coterie, points):
    path = coterie.folder / "x.npy"
    for array, cause in [
        (points * 1j, "complex"),
        (points.astype(str), "text"),
        (points[:0], "empty"),
        (np.where(points == points[0, 0], np.nan, points), "row 1, column 1 holds NaN"),
    ]:
        np.save(path, array)
        assert cause in coterie.error("cluster", path)
    path.write_bytes(path.read_bytes()[:-1])
    assert "cut short" in coterie.error("cluster", path)


def test_tables_as_programs_save_them(coterie, points):
    expected = cluster(coterie, table(points))
    heads = [f"x{j}" for j in range(20)]
    numbers = list(range(20))
    index = [str(i) for i in range(36)]
    for text, names in [
        (table([heads, *points], "\t", "\r\n"), None),
        ("\ufeffMy points\n\n" + table([heads, *points], ";"), None),
        (table(points.astype(float), ";").replace(".", ","), None),
        (table([numbers, *points]), None),
        (table([[*heads, "Label"], *np.c_[points, LABELS]]), None),
        (table(named(points)), NAMES),
        (table([["sample", *heads], *named(points)]), NAMES),
        (table([heads, *named(points)], " "), NAMES),
        (table([[*heads, "sample"], *np.c_[points, NAMES]]), NAMES),
        (table([[*heads, "Remarks"], *np.c_[points, ["", "seen"] * 18]]), None),
        (table([["sample", *heads], *named(points), ["Total", *points.sum(0)]]), NAMES),
        (table([["", *range(400, 420)], *named(points)]), NAMES),
        (table([["", *numbers], *named(points, index)]), index),
    ]:
        result = cluster(coterie, text)
        assert result.pop("names", None) == names
        assert result == expected
    result = cluster(coterie, table([["gene", *NAMES], *named(points.T, heads)]), "--transpose")
    assert result == expected | {"names": NAMES}


@pytest.mark.parametrize("cell", ["NaN", "", "n/a", "oops", "inf"])
@pytest.mark.parametrize(("row", "column"), [(0, 0), (0, 3), (4, 0), (35, 19)])
def test_bad_cell_is_named(coterie, points, cell, row, column):
    rows = points.tolist()
    rows[row][column] = cell
    assert f"row {row + 1}, column {column + 1} " in coterie.error(
        "cluster", "-", stdin=table(rows)
    )


def test_every_output_scores_against_the_truth(coterie, points):
    names = ["=1+1", 'a "b", c', *NAMES[2:]]
    quoted = ['"' + name.replace('"', '""') + '"' for name in names]
    (coterie.folder / "in.csv").write_text(table(named(points, quoted)))
    (coterie.folder / "true.txt").write_text(table(["abc"[label]] for label in LABELS))
    by_name = sorted(zip(quoted, LABELS, strict=True))
    (coterie.folder / "true.csv").write_text(table([["id", "class"], *by_name]))
    for output in ["out.txt", "out.csv", "out.json"]:
        coterie("cluster", "in.csv", "-k", 3, "-o", output)
        for truth in ["true.txt", "true.csv"]:
            assert coterie.json("score", output, truth)["accuracy"] == 1
    assert (coterie.folder / "out.csv").read_text().startswith("name,cluster\n'=1+1,0\n")


def test_groups_reads_the_affinity_graph(coterie, points):
    text = table(named(points))
    coterie("cluster", "-", "--model", "linear", "--affinity", "graph.csv", stdin=text)
    groups = coterie.json("groups", "graph.csv")["groups"]
    assert {member for group in groups for member in group["members"]} == set(NAMES)
    assert "both go to" in coterie.error("cluster", "-", "--affinity", "a", "-o", "./a", stdin=text)


@pytest.mark.parametrize("seed", range(6))
def test_label_scores_match_their_definitions(coterie, seed):
    random = np.random.default_rng(seed)
    found, truth = (random.integers(0, random.integers(2, 12), 150) for _ in range(2))
    np.savetxt(coterie.folder / "found.txt", found)
    np.save(coterie.folder / "truth.npy", truth)
    score = coterie.json("score", "found.txt", "truth.npy")

    cells = np.zeros((12, 12))
    np.add.at(cells, (found, truth), 1)
    assert score["accuracy"] == cells[linear_sum_assignment(-cells)].sum() / 150
    both = entropy(cells.sum(0)) + entropy(cells.sum(1))
    assert score["nmi"] == pytest.approx(2 * (both - entropy(cells.ravel())) / both)
    a, b = ((x[:, None] == x)[np.triu_indices(150, 1)] for x in (found, truth))
    chance = a.mean() * b.mean()
    rand = ((a & b).mean() - chance) / ((a.mean() + b.mean()) / 2 - chance)
    assert score["ari"] == pytest.approx(rand)


def test_names_that_cannot_be_matched_are_refused(coterie):
    (coterie.folder / "true.csv").write_text("name,label\na,0\nb,0\nc,1\n")
    found = "name,cluster\nC,1\nb,0\na,0\n"
    assert "is not in both" in coterie.error("score", "-", "true.csv", stdin=found)


def test_labels_of_different_lengths_are_refused(coterie):
    (coterie.folder / "true.txt").write_text("0\n1\n1\n")
    assert "2 labels found and 3 true" in coterie.error("score", "-", "true.txt", stdin="0\n1\n")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_program_starts_no_blas_threads_and_keeps_its_cores(coterie):
    pipe = coterie.folder / "points"
    os.mkfifo(pipe)
    with subprocess.Popen([coterie.program, "cluster", pipe]) as process, pipe.open("w"):
        assert len(os.listdir(f"/proc/{process.pid}/task")) == 1  # noqa: PTH208
        assert os.sched_getaffinity(process.pid) == os.sched_getaffinity(0)


@pytest.mark.skipif("COTERIE_PROGRAM" in os.environ, reason="sanitizers need the address space")
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_no_room_for_the_blas_buffer_is_an_error_not_a_hang(coterie, examples):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    points = examples / "bent-subspaces.csv"
    done = coterie("cluster", points, "--threads", 1, status=1, preexec_fn=cap)
    assert "out of memory" in done.stderr
