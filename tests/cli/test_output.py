"""Where results go, and what happens when a run is cut short."""

import gzip
import json
import os
import pty
import resource
import signal
import subprocess
from itertools import combinations

import pytest

TRUTH = 'Doe, J.\tNew York\t=1+1\n007\tNew York\n007\tNew York\nC#\tZoë\tsay "x"\t<script>\n'


@pytest.mark.parametrize("counts", ["counts.tsv", "counts.csv.gz"])
@pytest.mark.parametrize("found", ["found.txt", "found.csv", "found.json", "found.hif.json"])
def test_recovery_is_measured_in_three_commands(coterie, tmp_path, counts, found):
    (tmp_path / "true.txt").write_text(TRUTH, encoding="utf-8")
    coterie("project", "true.txt", "-o", counts)
    coterie("groups", counts, "-o", found)
    score = coterie.json("score", found, "true.txt")
    assert (score["jaccard"], score["multi_jaccard"], score["shared"]) == (1, 1, 3)


def test_json_gives_the_groups_with_their_evidence(coterie):
    result = coterie.json("groups", "-", stdin="a b 2\nb c 2\na c 2\n")
    assert result["groups"] == [
        {"members": ["a", "b", "c"], "weight": 2, "confidence": pytest.approx(1, abs=0.1)}
    ]
    assert (result["version"], result["status"], result["unexplained"]) == (1, "optimal", [])
    assert result["objective"] == pytest.approx(2 * 3**0.5)
    assert result["lower_bound"] == pytest.approx(result["objective"])


def test_hif_has_weights_for_both_of_its_readers(coterie):
    hif = json.loads(coterie("groups", "-", "--format", "hif", stdin="a b 2\n").stdout)
    assert hif["edges"] == [{"edge": 0, "weight": 2, "attrs": {"weight": 2, "confidence": 1}}]
    assert hif["incidences"] == [{"edge": 0, "node": "a"}, {"edge": 0, "node": "b"}]


def test_replacing_a_file_keeps_its_link_and_mode(coterie, tmp_path):
    target = tmp_path / "old"
    target.write_text("old")
    target.chmod(0o600)
    (tmp_path / "link.gz").symlink_to(target)
    coterie("project", "-", "-o", "link.gz", stdin="a b\n")
    assert gzip.decompress(target.read_bytes()) == b"a\tb\t1\n"
    assert target.stat().st_mode & 0o777 == 0o600


def test_failures_leave_an_existing_file_whole(coterie, tmp_path, examples):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (tmp_path / "out").write_text("a b 1")
    coterie.error("groups", "-", "-o", "out", stdin="a b x\n")
    assert "replace the input" in coterie.error("groups", "out", "-o", "./out")
    counts = examples / "les-miserables.csv"
    full = coterie("groups", counts, "-o", "out", status=1, preexec_fn=fill_disk)
    assert "cannot write out" in full.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "a b 1"}


@pytest.fixture
def hard(tmp_path):
    """The complete graph of 60 parts of 3, with uneven weights."""
    pairs = [(a, b) for a, b in combinations(range(180), 2) if a // 3 != b // 3]
    (tmp_path / "hard").write_text("".join(f"{a} {b} {1 + a * b % 7}\n" for a, b in pairs))
    return tmp_path / "hard"


def test_time_limit_gives_the_best_answer_and_no_progress_in_a_pipe(coterie, hard):
    done = coterie("groups", hard, "--time-limit", 0.5, "--format", "json")
    result = json.loads(done.stdout)
    assert result["status"] == "time_limit"
    assert result["groups"]
    assert "\x1b" not in done.stderr


def test_ctrl_c_on_a_terminal_gives_the_best_answer(coterie, hard):
    screen, terminal = pty.openpty()
    command = [coterie.program, "groups", hard, "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        assert os.read(screen, 1000).startswith(b"\r["), "progress is drawn"
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    os.close(screen)
    assert (process.returncode, result["status"]) == (0, "interrupted")
    assert result["groups"]
