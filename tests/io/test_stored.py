"""Results that users have stored open whole. The files in stored/ must never be written again."""

import json
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("extension", ["txt", "csv", "json", "hif.json"])
def test_groups_of_version_1(coterie, extension):
    counts = coterie("project", STORED / f"groups-1.{extension}").stdout
    assert counts.splitlines() == [
        "007\t'=1+1\t3",
        "007\tZoë\t2",
        "'=1+1\tZoë\t2",
        "Doe, J.\tZoë\t4",
    ]


def test_clusters_of_version_1(coterie):
    truth = "name,label\nf,1\na,0\nb,0\nc,0\nd,1\ne,1\n"
    assert coterie.json("score", STORED / "clusters-1.json", "-", stdin=truth)["accuracy"] == 1


@pytest.mark.parametrize("name", ["groups-1.json", "clusters-1.json"])
def test_a_later_version_is_refused(coterie, name):
    later = json.dumps(json.loads((STORED / name).read_bytes()) | {"version": 2})
    assert "newer version" in coterie.error("score", "-", STORED / name, stdin=later)
