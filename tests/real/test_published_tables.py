"""Other people's published figures, and our shipped ones, recomputed from the real files."""

import duckdb
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ffd
from support import ROOT

GAINS = ffd.Gains(tp=50, fp=-5, fn_per_amount=-1, tn_per_amount=0.02)
HANDBOOK_NAMES = {
    ours.format(days): theirs.format(days)
    for days in (1, 7, 30)
    for ours, theirs in {
        "card_count_{}d": "CUSTOMER_ID_NB_TX_{}DAY_WINDOW",
        "card_mean_amount_{}d": "CUSTOMER_ID_AVG_AMOUNT_{}DAY_WINDOW",
        "terminal_count_{}d": "TERMINAL_ID_NB_TX_{}DAY_WINDOW",
        "terminal_fraud_rate_{}d": "TERMINAL_ID_RISK_{}DAY_WINDOW",
    }.items()
}


def gain(rows, refused):
    return ffd.Confusion.from_predictions(rows["Class"], refused, rows["Amount"]).gain(GAINS)


def read(path):
    return duckdb.read_parquet(str(path)).df().set_index("TRANSACTION_ID").sort_index()


@pytest.fixture(scope="module")
def held_out_half(kaggle_table):
    labels = kaggle_table["Class"]
    return train_test_split(kaggle_table, test_size=0.5, stratify=labels, random_state=42)[1]


@pytest.fixture(scope="module")
def handbook(real_data):
    return read(real_data / "handbook_features.parquet")


@pytest.mark.parametrize(("refuse", "published"), [(False, 221_445.07), (True, -698_490.00)])
def test_scikit_learns_constant_policies(held_out_half, refuse, published):
    refused = np.full(len(held_out_half), refuse)
    assert gain(held_out_half, refused) == pytest.approx(published, abs=0.005)


def test_the_shipped_cost_policy_covers_scikit_learns_test_half(held_out_half):
    columns = ["Class", "Amount"]
    assert np.array_equal(ffd.kaggle.cost_policy()[columns], held_out_half.sort_index()[columns])


def test_retraining_with_the_test_labels_hidden_confirms_the_cost_policy(kaggle_table, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    import cost_policy

    train, test = cost_policy.halves(kaggle_table)
    monkeypatch.setattr(cost_policy, "halves", lambda _: (train, test.assign(Class=0)))
    chosen, fresh = cost_policy.decisions(kaggle_table)
    shipped = ffd.kaggle.cost_policy()
    assert (chosen.model, chosen.by_amount) == ("average", False)
    for policy in ("ours", "tuned_logistic"):
        # Trained models differ a little between platforms.
        assert (fresh[policy] != shipped[policy]).sum() <= 15
        assert gain(shipped, fresh[policy]) == pytest.approx(
            gain(shipped, shipped[policy]), abs=500
        )


def test_the_handbooks_baseline(handbook):
    [(train, test)] = ffd.rolling_splits(
        handbook, "TX_DATETIME", train_days=7, delay_days=7, test_days=7, folds=1
    )
    assert (len(train), train["TX_FRAUD"].sum()) == (67_240, 598)

    # A card is blocked once its first fraud is more than seven days old.
    first_fraud = handbook.query("TX_FRAUD == 1").groupby("CUSTOMER_ID")["TX_TIME_DAYS"].min()
    test = test[~(test["TX_TIME_DAYS"] - test["CUSTOMER_ID"].map(first_fraud) > 7)]
    features = ["TX_AMOUNT", "TX_DURING_WEEKEND", "TX_DURING_NIGHT", *HANDBOOK_NAMES.values()]
    model = make_pipeline(StandardScaler(), LogisticRegression())
    scores = model.fit(train[features], train["TX_FRAUD"]).predict_proba(test[features])[:, 1]
    ranking = ffd.Ranking(test["TX_FRAUD"], scores, cards=test["CUSTOMER_ID"])

    assert (ranking.rows, ranking.frauds) == (58_264, 385)
    assert ranking.roc_auc == pytest.approx(0.870, abs=0.0005)
    assert ranking.average_precision == pytest.approx(0.605, abs=0.0005)
    assert ranking.card_precision_at(100, test["TX_TIME_DAYS"]) == pytest.approx(0.291, abs=0.0005)


def test_the_handbooks_window_features_from_its_raw_file(real_data, handbook):
    features = ffd.window_features(
        read(real_data / "handbook_raw.parquet"),
        time="TX_DATETIME",
        card="CUSTOMER_ID",
        terminal="TERMINAL_ID",
        amount="TX_AMOUNT",
        label="TX_FRAUD",
    ).rename(columns=HANDBOOK_NAMES)
    assert features.shape[1] == 12
    same = np.isclose(features.loc[handbook.index], handbook[features.columns], rtol=1e-9)

    # All rows agree but two: one card's payments in one second, which it takes in the other order.
    pair = handbook[~same.all(axis=1)]
    assert len(pair) == 2
    assert pair["CUSTOMER_ID"].nunique() == pair["TX_DATETIME"].nunique() == 1
    counts = [name for name in features if "CUSTOMER_ID_NB_TX" in name]
    assert np.array_equal(features.loc[pair.index[::-1], counts], pair[counts])


@pytest.mark.parametrize(
    ("rule", "tp", "fp", "value"),
    [
        ("V14 < -4", 377, 485, 39_209.00),
        ("V14 < -4 and Amount > 100", 91, 53, 33_150.14),
        ("V14 < -4 and Amount > 250", 46, 32, 26_365.16),
    ],
)
def test_the_kaggle_rule_table(kaggle_table, rule, tp, fp, value):
    for rows in (kaggle_table, ffd.kaggle.rule_rows()):
        outcome = ffd.Confusion.from_predictions(rows["Class"], rows.eval(rule), rows["Amount"])
        assert (outcome.tp, outcome.fp) == (tp, fp)
        assert outcome.value_caught == pytest.approx(value, abs=0.005)
