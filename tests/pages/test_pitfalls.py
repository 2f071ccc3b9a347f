"""Each pitfall's wrong and right results are the ones that its page describes."""

import re

import pytest

from support import PROJECT, ROOT, printed

PAGE = (ROOT / "docs/concepts/pitfalls.md").read_text("utf-8")


def last_numbers(name):
    return [float(line.split()[-1]) for line in printed(f"concepts/pitfall_{name}").splitlines()]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("one_cell", "wrong [[3]] right [[3, 0], [0, 0]]"),
        ("cell_order", "right TN 4 FP 3 FN 2 TP 1 precision 0.25"),
        ("cell_order", "transposed TN 4 FP 2 FN 3 TP 1 precision 0.33"),
        ("trapezoid", "wrong 0.505 right 0.010"),
        ("tied_top_k", "wrong 1.0 right 0.5 labels [0 0 1 1] wrong 0.0 right 0.5"),
        ("no_alerts", "wrong precision 0.0 right precision nan right F1 0.0"),
        ("text_labels", "wrong 0.0 right 1.0"),
        ("hard_labels", "wrong 0.75 right 1.00"),
        ("strict_threshold", "wrong 0.5 right 1.0"),
        ("weighted_f1", "wrong 0.970 right 0.000"),
        ("weighted_score", "wrong 50.0% right 0.2%"),
        ("interpolated_roc", "0.6 at FPR 1% right recall 0.2 at FPR 0%, threshold 0.9"),
    ],
)
def test_exact_results(name, expected):
    assert expected in " ".join(printed(f"concepts/pitfall_{name}").split())


@pytest.mark.parametrize(("name", "flattering"), [("oversample_first", 0.95), ("duplicates", 0.5)])
def test_a_leak_finds_fraud_in_noise(name, flattering):
    wrong, right = last_numbers(name)
    assert wrong > flattering
    assert right < 0.06


def test_lightgbm_collapses_until_its_leaves_are_held_back():
    defaults, unbalanced, regularised = last_numbers("lightgbm")
    assert unbalanced < defaults < regularised - 0.3
    assert unbalanced < 0.05
    assert regularised > 0.8


def test_the_index_lists_every_pitfall_in_order():
    linked = re.findall(r"^\| \[.*\]\(#(.*?)\)", PAGE, re.MULTILINE)
    assert linked == re.findall(r"^### .* \{ #(\S+) \}", PAGE, re.MULTILINE)
    assert {f"concepts/pitfall_{anchor.replace('-', '_')}" for anchor in linked} == {
        name for name in PROJECT.examples if name.startswith("concepts/pitfall_")
    }
