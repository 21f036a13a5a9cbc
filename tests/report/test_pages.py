"""The pages of --report, used in Chromium as a reader would use them."""

import json
import shutil
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
MARKUP = ["</script><script>window.ran=1</script>", "<img src=x onerror=window.ran=1>", "<!--&lt;"]


@pytest.fixture(scope="module")
def tab():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        yield browser.new_page(viewport={"width": 1280, "height": 800}, offline=True)
        browser.close()


@pytest.fixture
def report(coterie, tab):
    """Runs a command, opens its page and returns its result. An error or a request fails it."""
    address = (coterie.folder / "page.html").as_uri()
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error.stack),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.url == address or faults.append(request.url),
    }

    def run(*arguments, stdin=""):
        result = coterie.json(*arguments, "--report", "page.html", stdin=stdin)
        tab.goto(address)
        return result

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield run
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def column(tab, number, table="table"):
    return texts(tab, f"#{table} td:nth-child({number})")


def lit_names(tab):
    return set(texts(tab, ".name:not(.faded)"))


def test_table_sorts_searches_and_follows_the_drawing(report, tab, examples):
    groups = report("groups", examples / "les-miserables.csv")["groups"]
    assert tab.title().startswith("Groups in les-miserables.csv")
    assert tab.locator("#network .shape").count() == len(groups)
    assert column(tab, 1) == [", ".join(group["members"]) for group in groups[:100]]
    assert column(tab, 4)[0].strip("<>%").isdigit()

    tab.click("th:has-text('Weight') button")
    weights = sorted((group["weight"] for group in groups), reverse=True)
    assert [float(text) for text in column(tab, 3)] == weights[:100]

    tab.fill("#search", "COSÉTTE, valj")
    both = [group for group in groups if {"Cosette", "Valjean"} <= set(group["members"])]
    assert sorted(column(tab, 1)) == sorted(", ".join(group["members"]) for group in both)

    tab.locator(".member").nth(tab.evaluate("data.labels.indexOf('Napoleon')")).click()
    assert column(tab, 1) == ["Myriel, Napoleon"]
    assert lit_names(tab) == {"Myriel", "Napoleon"}


def test_keyboard_reaches_every_row_of_a_large_result(report, tab):
    chain = [range(2 * i, 2 * i + 3) for i in range(3000)]
    counts = "".join(f"n{a} n{b} 1\n" for group in chain for a, b in combinations(group, 2))
    report("groups", "-", stdin=counts)
    assert 3 < tab.locator(".member").count() <= 60, "one neighbourhood is drawn"
    for key in ["/", "Tab", "Tab", "Tab", "Tab", "Tab", "End", "ArrowUp"]:
        tab.keyboard.press(key)
    assert texts(tab, "tr:focus[aria-current] td")[0] == "n5996, n5997, n5998"
    assert lit_names(tab) == {"n5996", "n5997", "n5998"}
    assert "3 pairs seen, with count 1; 3 in no other group" in tab.inner_text("#details")

    tab.keyboard.type("/n40\n")
    assert column(tab, 1) == ["n38, n39, n40", "n40, n41, n42"]
    assert tab.inner_text("#view") == "Around n40"


def test_unexplained_counts_are_listed_and_drawn(report, tab):
    counts = "a b 5\nb c 5\na c 5\nc d 2\n"
    result = report("groups", "-", "--method", "matching", "--sizes", 3, stdin=counts)
    assert [rest["members"] for rest in result["unexplained"]] == [["c", "d"]]
    tab.click("#list-unexplained")
    tab.click("tbody tr")
    assert texts(tab, "tbody td") == ["c, d", "2"]
    assert tab.locator("#network .rest.chosen").count() == 1


def test_names_stay_text(report, tab, tmp_path):
    (tmp_path / "<b>&amp;.json").write_text(json.dumps([MARKUP]))
    report("groups", "<b>&amp;.json")
    tab.click("tbody tr")
    assert sorted(texts(tab, ".chips button")) == sorted(MARKUP)
    assert tab.inner_text("h1") == "Groups in <b>&amp;.json"
    assert tab.evaluate("[window.ran, document.images.length]") == [None, 0]


def test_theme_follows_the_system_and_the_button(report, tab):
    def is_dark():
        return tab.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"

    tab.emulate_media(color_scheme="dark")
    report("groups", "-", stdin="a b\n")
    assert is_dark()
    tab.click("#theme")
    assert not is_dark()


def test_clusters_are_blocks_and_lie_apart(report, tab):
    random = np.random.default_rng(0)
    planes = [random.normal(size=(20, 3)) @ random.normal(size=(3, 40)) for _ in range(3)]
    points = np.vstack([random.permutation(np.vstack(planes)), np.zeros(40)])
    names = [*MARKUP, *(f"p{i}" for i in range(len(points) - len(MARKUP)))]
    rows = [",".join([name, *map(str, row)]) for name, row in zip(names, points, strict=True)]
    result = report("cluster", "-", "-k", 3, stdin="\n".join(rows))

    assert column(tab, 2, "clusters") == ["20", "20", "20"]
    assert sorted(column(tab, 1, "points")) == sorted(names)
    assert tab.locator("#eigenvalues .used").count() == 3
    data = tab.evaluate("data")
    blocks = np.reshape(data["cells"], (3, 20, 3, 20)).sum(axis=(1, 3))
    assert blocks.trace() > 0.95 * blocks.sum()
    labels, places = np.array(result["labels"]), np.array(data["x"]) + 1j * np.array(data["y"])
    for cluster in range(3):
        anchor = np.exp(2j * np.pi * cluster / 3)
        assert abs(places[labels == cluster] - anchor).max() < 0.3

    tab.click("#matrix")  # the middle block
    assert sorted(column(tab, 1, "points")) == sorted(np.array(names)[labels == 1])
    assert tab.evaluate("window.ran") is None


def test_page_never_replaces_another_file_of_the_run(coterie, tmp_path):
    (tmp_path / "in").write_text("a b 1\n")
    assert "replace the input" in coterie.error("groups", "in", "--report", "in")
    assert "both go to" in coterie.error("groups", "in", "-o", "out", "--report", "./out")
    assert "both go to" in coterie.error("cluster", "in", "--affinity", "out", "--report", "out")
