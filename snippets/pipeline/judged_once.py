import ffd
from ffd.confusion import shown

results = ffd.compare(
    ffd.simulated_features(), "fraud", time="time",
    models=["xgboost", "logistic_regression"],
)
outcomes = {name: results.confusion(name) for name in results.thresholds}
outcomes["flag_nothing"] = results.ranking("xgboost").at(float("inf"))

print(f"{'':<19} recall     F1  precision  alerts  accuracy")
for name, outcome in outcomes.items():
    print(f"{ffd.TITLES[name]:<19}{outcome.recall:7.2f}{outcome.f1:7.2f}"
          f"{shown(outcome.precision, 2):>11}{outcome.alerts:8}"
          f"{outcome.accuracy:10.2%}")
