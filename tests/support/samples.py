"""Small seeded inputs."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

SCORES = st.one_of(
    st.sampled_from([-np.inf, -1.0, 0.0, 0.25, 0.5, 1.0, np.inf]),
    st.floats(-1e6, 1e6, allow_subnormal=False),
)
ROWS = st.lists(st.tuples(st.integers(0, 1), SCORES), min_size=1, max_size=30).map(
    lambda rows: tuple(map(np.array, zip(*rows, strict=True)))
)
"""(labels, scores) with ties, infinities and as little as one row."""


def scored(rows=5000, rate=0.02, gap=2.0, seed=0):
    random = np.random.default_rng(seed)
    labels = (random.random(rows) < rate).astype(int)
    return labels, random.normal(size=rows) + gap * labels


def training_table(rows=1500, seed=0):
    labels, signal = scored(rows, rate=0.08, seed=seed)
    random = np.random.default_rng(seed + 1)
    return pd.DataFrame(
        {
            "when": pd.Timestamp("2026-01-01") + pd.to_timedelta(np.arange(rows), "h"),
            "signal": signal.round(4),
            "amount": random.lognormal(3, 1, rows).round(2),
            "channel": random.choice(["web", "shop", "phone"], rows),
            "fraud": labels,
        }
    )
