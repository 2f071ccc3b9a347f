import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn import metrics

import ffd
from support.command import counts, refusal, report, text
from support.samples import scored

Y, MARGIN = scored(2000, 0.05)
TABLE = pd.DataFrame(
    {
        "y": Y,
        "new": (1 / (1 + np.exp(1 - MARGIN))).round(4),
        "old": (1 / (1 + np.exp(1 - MARGIN - np.random.default_rng(1).normal(size=2000)))).round(2),
        "amount": np.random.default_rng(2).lognormal(3, 1, 2000).round(2),
        "card": np.arange(2000) // 4,
    }
)


@pytest.fixture
def command(tmp_path):
    TABLE.to_csv(tmp_path / "scores.csv", index=False)
    return "evaluate", tmp_path / "scores.csv", "--label", "y"


def test_the_json_matches_scikit_learn(command):
    data = report(*command, "--score", "new", "old")
    assert (data["rows"], data["frauds"]) == (2000, Y.sum())
    for name, model in data["models"].items():
        alert = TABLE[name] >= 0.5
        tn, fp, fn, tp = metrics.confusion_matrix(Y, alert).ravel()
        assert (model["threshold"], *counts(model)) == (0.5, tp, fp, fn, tn)
        assert model["f1"] == pytest.approx(metrics.f1_score(Y, alert))
        assert model["roc_auc"] == pytest.approx(metrics.roc_auc_score(Y, TABLE[name]))
        low, high = model["intervals"]["average_precision"]
        assert low < metrics.average_precision_score(Y, TABLE[name]) < high
        for row in model["threshold_table"]:
            assert row["alerts"] == (TABLE[name] >= row["threshold"]).sum()
    assert data["baselines"]["flag_nothing"]["precision"] is None
    (pair,) = data["pairs"]
    new, old = (TABLE[name][Y == 1] >= 0.5 for name in ("new", "old"))
    assert list(pair["frauds_caught"].values()) == [
        sum(new & old),
        sum(new & ~old),
        sum(old & ~new),
    ]
    assert pair["differences"]["average_precision"]["clear"]


@pytest.mark.parametrize(
    ("flag", "value", "holds"),
    [
        ("--alerts", 50, lambda model: model["alerts"] == 50),
        ("--min-recall", 0.8, lambda model: 0.8 <= model["recall"] < 0.82),
        ("--max-fpr", 0.01, lambda model: 0.009 < model["false_positive_rate"] <= 0.01),
        ("--review-cost", 5, lambda model: model["net_saving"] == pytest.approx(best_saving(5))),
    ],
)
def test_a_chosen_threshold_meets_its_goal(command, flag, value, holds):
    flags = "--score", "new", "--amount", "amount", flag, value
    assert holds(report(*command, *flags)["models"]["new"])


def best_saving(cost):
    return (TABLE["amount"] * Y - cost).groupby(-TABLE["new"]).sum().cumsum().max()


def test_cards_are_resampled_when_given(command):
    assert "independent rows" in text(*command, "--score", "new")
    assert "whole cards" in text(*command, "--score", "new", "--card", "card")


@pytest.mark.parametrize("label", [0, 1])
def test_one_class_alone_gives_what_is_defined(command, tmp_path, label):
    TABLE.assign(y=label).to_csv(command[1], index=False)
    flags = "--score", "new", "old", "--html", tmp_path / "report.html"
    model = report(*command, *flags)["models"]["new"]
    assert model["roc_auc"] is None
    assert (model["recall"] is None) == (label == 0)
    assert "undefined" in text(*command, *flags)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "say what to judge"),
        (["--score", "new", "--review-cost", 2], "needs --amount"),
        (["--score", "new", "--alerts", 2, "--threshold", 1], "not allowed with"),
        (["--score", "new", "--min-recall", 80], "not from 0 to 1"),
        (["--score", "new", "--threshold", "nan"], "not a number"),
        (["--rule", "new > 0.5", "--threshold", 2], "needs --score"),
        (["--score", "new", "new"], "given twice"),
        (["--score", "Y"], "is the label"),
        (["--prediction", "new"], "third label"),
        (["--score", "new", "--html", "no/such/folder.html"], "no folder"),
    ],
)
def test_bad_usage_is_one_line(command, flags, cause):
    assert cause in refusal(*command, *flags)


def test_the_input_is_never_overwritten(command, tmp_path):
    before = command[1].read_bytes()
    (tmp_path / "link.html").symlink_to(command[1])
    for target in (command[1], tmp_path / "link.html"):
        assert "is the input file" in refusal(*command, "--score", "new", "--html", target)
    assert command[1].read_bytes() == before


def test_a_failed_write_leaves_the_older_report(command, tmp_path, monkeypatch):
    (target := tmp_path / "report.html").write_text("<!doctype html><title>Fraud report: older")

    def disk_full(path, *_):
        path.write_bytes(b"half")
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_text", disk_full)
    assert "No space" in refusal(*command, "--score", "new", "--html", target)
    assert target.read_text() == "<!doctype html><title>Fraud report: older"
    assert {path.name for path in tmp_path.iterdir()} == {"scores.csv", "report.html"}


def test_names_stay_text_and_the_page_stands_alone(command, tmp_path):
    names = ["<script>a()</script>", "$\\x$ \x1b[2J'\"漢"]
    TABLE.rename(columns=dict(zip(["new", "old"], names, strict=True))).to_csv(command[1])
    shown = text(*command, "--score", *names, "--html", tmp_path / "report.html")
    assert "\x1b" not in shown
    assert "\\x1b[2J" in shown
    page = BeautifulSoup((tmp_path / "report.html").read_text(), "html.parser")
    assert names[0] in [name.text for name in page.select("tbody th")]
    assert not page.select("script, link, a")
    assert not page.select("[src], [href]")


def test_a_report_imports_nothing_heavy(command):
    script = "import sys; from ffd.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    arguments = [*map(str, command), "--score", "new", "--rule", "amount > 5"]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "duckdb" in loaded
    assert not loaded & {"pandas", "matplotlib", "sklearn", "scipy"}


def test_a_second_where_narrows_the_first(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("y,s,shop,amount\n1,.9,a,9\n0,.1,a,9\n1,.9,a,1\n0,.1,b,9\n0,.2,b,1\n")
    both = "--where", "shop = 'a'", "--where", "amount > 5"
    found = report("evaluate", path, "--label", "y", "--score", "s", *both)
    assert found["rows"] == 2
    assert ' --where "amount > 5"' in " ".join(ffd.Report(found).to_text().split())
