import pandas as pd
from lightgbm import LGBMClassifier

import ffd

table = ffd.simulated_features(cards=1000)
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
settings = {
    "defaults": {},
    "is_unbalance=True": {"is_unbalance": True},
    "reg_lambda=10": {"reg_lambda": 10},
    "min_child_weight=1": {"min_child_weight": 1},
}

table = pd.DataFrame(columns=["average precision", "log-odds beyond 100"])
for name, setting in settings.items():
    model = LGBMClassifier(
        n_estimators=50, force_col_wise=True, n_jobs=1, verbose=-1, **setting
    ).fit(data.X_train, data.y_train)
    test = ffd.Ranking(data.y_test, model.predict_proba(data.X_test)[:, 1])
    wild = abs(model.predict(data.X_test, raw_score=True)).max() > 100
    table.loc[name] = test.average_precision, "yes" if wild else "no"
print(table.to_markdown(floatfmt=".2f"))
