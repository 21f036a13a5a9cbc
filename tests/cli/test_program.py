import pytest


def test_version_is_printed(coterie):
    assert coterie("--version").stdout.startswith("coterie 0.")


@pytest.mark.parametrize("subcommand", ["groups", "project", "score"])
def test_help_lists_and_explains_each_subcommand(coterie, subcommand):
    assert subcommand in coterie("--help").stdout
    assert "--format" in coterie(subcommand, "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--help"),
        (["group"], "group"),
        (["groups"], "FILE"),
        (["groups", "absent.csv"], "absent.csv: No such file"),
        (["groups", "."], "directory"),
        (["groups", "-", "--format", "xml"], "table, csv, json, hif"),
        (["groups", "-", "--threads", "two"], "whole number"),
        (["groups", "-", "--seed", "-1"], "from 0"),
        (["groups", "-", "--order", "1"], "order is 1"),
        (["groups", "-", "--time-limit", "0"], "time limit"),
        (["groups", "-", "-o", "absent/out.txt"], "cannot write"),
        (["score", "-", "-"], "standard input"),
    ],
)
def test_bad_arguments_exit_with_status_2_and_the_cause(coterie, arguments, cause):
    assert cause in coterie.error(*arguments, stdin="a b 1\n")
