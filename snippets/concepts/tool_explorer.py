import matplotlib.pyplot as plt

import ffd

ranking = ffd.kaggle.comparison("time").ranking("xgboost")
review_cost = 5
best = ranking.at(ranking.threshold_for_cost(review_cost))
print(f"Best with hindsight, at {review_cost} euros a review:")
print(f"{best.alerts} alerts, {best.tp} of {best.frauds} frauds caught, "
      f"net saving {best.net_saving(review_cost):,.2f}")

curve = ranking.curve(ranking.curve().thresholds[:1000])
fig, (left, right) = plt.subplots(1, 2, figsize=(6.4, 3.2), sharex=True)
left.plot(curve.alerts, curve.recall, label="Recall")
left.plot(curve.alerts, curve.precision, "--", label="Precision")
left.set(xscale="log", xlabel="Alerts")
left.legend(loc="center left")
right.plot(curve.alerts, curve.net_saving(review_cost), color="C2")
right.plot(best.alerts, best.net_saving(review_cost), "D", color="C2")
right.set(xlabel="Alerts", ylabel="Net saving, €")
plt.show()
