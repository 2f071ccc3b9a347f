"""A detector reads labels and columns as the commands do, and remembers how."""

import pickle
from io import StringIO

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.metrics import average_precision_score, roc_auc_score

import ffd
from support.samples import scored, training_table

TABLE = training_table()
Y = TABLE["fraud"]
MONEY = np.exp(6 + TABLE["signal"]).round(2)
DAYS = TABLE["when"].sample(frac=1, random_state=0).dt.floor("D").reset_index(drop=True)
FLAGS = TABLE["signal"] > 1


def fitted(column, labels=Y, **settings):
    rows = pd.DataFrame({"x": column, "other": TABLE["amount"]})
    return ffd.Detector("logistic_regression", **settings).fit(rows, labels)


def chances(detector, column):
    return detector.fraud_probability(pd.DataFrame({"x": column, "other": TABLE["amount"]}))


@pytest.mark.parametrize(
    "words", [("fraud", "legit"), ("Fraud", "Not Fraud"), ("Fraud", "Normal"), ("bad", "good")]
)
def test_balanced_labels_are_never_read_backwards(words):
    y, signal = scored(len(Y), rate=0.5)
    labels = np.where(y, *words)
    with pytest.raises(ffd.InputError, match="positive="):
        fitted(signal, labels)
    assert roc_auc_score(y, chances(fitted(signal, labels, positive=words[0]), signal)) > 0.9


def test_of_two_unknown_numbers_neither_is_called_fraud():
    with pytest.raises(ffd.InputError, match="positive="):
        chances(fitted(MONEY, Y + 1), MONEY)


SPELLINGS = {
    "thousands": (MONEY, MONEY.map("{:,.2f}".format)),
    "dollars": (MONEY, MONEY.map("${:.2f}".format)),
    "decimal commas": (MONEY, MONEY.map("{:.2f}".format).str.replace(".", ",")),
    "day first": (DAYS, DAYS.dt.strftime("%d/%m/%Y")),
    "True": (FLAGS, FLAGS.astype(str)),
    "true": (FLAGS, FLAGS.astype(str).str.lower()),
    "Y": (FLAGS, FLAGS.map({True: "Y", False: "N"})),
    "1": (FLAGS, FLAGS.astype(int)),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_any_spelling_gives_the_clean_columns_scores(name):
    clean, written = SPELLINGS[name]
    expected = chances(fitted(clean), clean)
    for trained_on, given in ((written, written), (clean, written), (written, clean)):
        assert (chances(fitted(trained_on), given) == expected).all()


@pytest.mark.parametrize("clean", [MONEY, DAYS, FLAGS], ids=["number", "date", "flag"])
def test_a_word_that_cannot_be_read_stops(clean):
    with pytest.raises(ffd.InputError, match=r"'x' has a value that is not .* 'soon'.* position 3"):
        chances(fitted(clean), clean.astype(str).mask(clean.index == 3, "soon"))


def test_the_order_of_a_date_is_remembered():
    detector, second_of_march = fitted(DAYS.dt.strftime("%d/%m/%Y")), pd.Timestamp("2026-03-02")
    assert (chances(detector, "02/03/2026") == chances(detector, second_of_march)).all()


def test_the_decimal_mark_is_remembered(tmp_path):
    written = MONEY.map("{:,.0f}".format).str.replace(",", ".")
    text = pd.DataFrame({"amount": written, "fraud": Y}).to_csv(sep=";", index=False)
    (path := tmp_path / "rows.csv").write_text(text)
    result = ffd.compare(path, "fraud", decimal=",", models="naive_bayes")
    detector, test = result.detectors["naive_bayes"], result.scores.index
    raw = pd.read_csv(StringIO(text), sep=";", dtype=str).loc[test]
    assert (detector.fraud_probability(raw) == result.scores["naive_bayes"]).all()
    with pytest.raises(ffd.InputError, match="dtype=str"):
        detector.predict(pd.read_csv(StringIO(text), sep=";"))


def test_a_decimal_comma_that_the_file_proved_is_remembered(tmp_path):
    rows = pd.DataFrame({"x": MONEY + 0.5, "fraud": Y})
    rows.to_csv(path := tmp_path / "rows.csv", sep=";", decimal=",", index=False)
    detector = ffd.compare(path, "fraud", models="naive_bayes").detectors["naive_bayes"]
    assert (chances(detector, "1,250") == chances(detector, 1.25)).all()
    assert (chances(detector, "1,250") != chances(detector, 1250)).all()


def test_a_label_left_in_the_table_is_not_learned():
    rows = pd.DataFrame({"x": TABLE["amount"], "is_fraud": Y.map({1: "yes", 0: "no"})})
    fraud = rows["is_fraud"] == "yes"
    assert ffd.Detector("naive_bayes").fit(rows, fraud).preparer_.columns == ["x"]
    with pytest.raises(ffd.InputError, match="'is_fraud' gives the label away"):
        ffd.Detector("naive_bayes").fit(rows, fraud.to_numpy())
    kept = ffd.Detector("naive_bayes", keep=["is_fraud"]).fit(rows, fraud.to_numpy())
    assert "is_fraud" in kept.preparer_.columns


def test_identifiers_are_learned_only_if_named():
    rows = TABLE[["signal"]].assign(order_id=TABLE.index * 7)
    assert ffd.Detector("naive_bayes").fit(rows, Y).preparer_.columns == ["signal"]
    assert ffd.Detector("naive_bayes", features=list(rows)).fit(rows, Y).preparer_.columns == [
        *rows
    ]


@pytest.mark.parametrize(
    ("name", "form"), [("kind", "c{}"), ("category", "C{:04}"), ("mcc", "5{:03}")]
)
def test_hundreds_of_categories_keep_their_signal(name, form):
    random = np.random.default_rng(0)
    codes = random.integers(0, 200, 20_000)
    chance = np.where(random.permutation(200) < 10, 0.3, 0.003)[codes]
    table = pd.DataFrame({name: map(form.format, codes), "fraud": random.random(20_000) < chance})
    result = ffd.compare(table, "fraud", models="logistic_regression")
    best = average_precision_score(result.y_true, chance[result.y_true.index])
    assert result.ranking("logistic_regression").average_precision > 0.8 * best > 0.15


def test_a_rows_own_label_is_not_in_its_categorys_fraud_rate():
    table = pd.DataFrame({"kind": (TABLE.index // 2).map("k{}".format), "fraud": Y})
    data = ffd.prepare(ffd.split(table, "fraud"))
    assert roc_auc_score(data.y_train, data.X_train[:, data.names.index("kind fraud rate")]) < 0.6


@pytest.mark.parametrize("codes", [["1", "2", "3"] * 20 + ["U"], ["2.1", "2.10", "2.2"]])
def test_codes_that_look_like_numbers_are_categories(codes):
    table = TABLE.assign(band=np.resize(codes, len(TABLE)))
    detector = ffd.compare(table, "fraud", time="when", models="knn").detectors["knn"]
    assert {f"band={code.lower()}" for code in codes} <= set(detector.preparer_.names)


def test_a_pickle_from_other_versions_is_refused(monkeypatch):
    saved = pickle.dumps(fitted(MONEY))
    for package in (sklearn, ffd):
        with monkeypatch.context() as patch:
            patch.setattr(package, "__version__", "99.0")
            with pytest.raises(ffd.InputError, match=f"saved with {package.__name__} .* 99.0"):
                pickle.loads(saved)
