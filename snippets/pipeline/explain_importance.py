import pandas as pd
from sklearn.inspection import permutation_importance

import ffd

columns = ["amount", "distance_km", "foreign", "online", "card_age_days"]
parts = ffd.split(ffd.simulate(cards=1500), "fraud", time="time")
model = ffd.models.lightgbm().set_params(n_estimators=50, learning_rate=0.2)
detector = ffd.Detector(model, time="time", features=columns)
detector.fit(parts.train, parts.train["fraud"])

X, y = parts.validation[columns], parts.validation["fraud"]
scorer = ffd.scorer("average_precision")
found = permutation_importance(
    detector, X, y, scoring=scorer, n_repeats=3, random_state=0
)

falls = pd.DataFrame({
    "fall in AP": found.importances_mean,
    "sd over shuffles": found.importances_std,
}, index=columns).sort_values("fall in AP", ascending=False)
print(f"AP with nothing shuffled: {scorer(detector, X, y):.2f}")
print(f"frauds: {y.sum()}\n")
print(falls.to_markdown(floatfmt="z.2f"))
