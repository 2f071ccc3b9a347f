"""`Detector` on raw rows, against a scikit-learn `Pipeline` with the same model and calibration."""

from functools import partial

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

import ffd
from benchmarks.measure import duration, in_turns, ratio

SIZES = {"1 row": 1, "1M rows": 1_000_000}
TARGET = 0.84
"""Ours may take 1.2 times as long."""


def raw_rows():
    rows = ffd.simulated_features()
    channel = np.where(rows["online"], "web", np.where(rows["foreign"], "abroad", "shop"))
    return rows.assign(channel=channel, distance_km=rows["distance_km"].mask(rows["online"] == 1))


def peer_of(detector, parts):
    """The same fitted model, between scikit-learn's own preparation and calibration."""
    numbers = [name for name in detector.features if name != "channel"]
    encode = make_column_transformer(
        (SimpleImputer(strategy="median", add_indicator=True), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["channel"]),
        verbose_feature_names_out=False,
    )
    made = list(encode.fit(parts.train).get_feature_names_out())
    spelled = [name.replace("=", "_") for name in detector.preparer_.names]
    order = [
        made.index(f"missingindicator_{name.split()[0]}" if " " in name else name)
        for name in spelled
    ]
    arrange = FunctionTransformer(lambda X: X[:, order].astype(np.float32))
    prepare = make_pipeline(encode, StandardScaler(), arrange).fit(parts.train)
    calibrated = CalibratedClassifierCV(FrozenEstimator(detector.model_))
    calibrated.fit(prepare.transform(parts.validation), parts.validation["fraud"])
    return make_pipeline(*(step for _, step in prepare.steps), calibrated)


def rows():
    parts = ffd.split(raw_rows(), "fraud", time="time")
    data = ffd.prepare(parts)
    for title, model in (("LightGBM", "lightgbm"), ("linear", LogisticRegression())):
        detector = ffd.train(model, data).detector
        calls = detector.predict_proba, peer_of(detector, parts).predict_proba
        # scikit-learn's Platt scaling smooths the labels, so the two curves differ a little.
        ours, theirs = (call(parts.test)[:, 1] for call in calls)
        assert np.allclose(ours, theirs, rtol=0, atol=0.03), (title, np.abs(ours - theirs).max())
        for name, size in SIZES.items():
            raw = parts.test.sample(size, replace=True, ignore_index=True)
            with threadpool_limits(1):
                fast, slow = in_turns(*(partial(call, raw) for call in calls), rounds=3)
            times = duration(fast), duration(slow)
            yield [f"`Detector`, {title}, {name}", *times, *ratio(slow / fast, TARGET)]
