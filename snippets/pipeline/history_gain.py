import ffd

raw = ffd.simulate(cards=2000)
y, day = raw["fraud"], (raw["time"] - raw["time"].min()).dt.days
train = (day < 53) & ((y == 1) | (raw.index % 5 == 0))  # sampled for speed
test = day >= 60

model = ffd.models.lightgbm().set_params(n_estimators=50, learning_rate=0.2)
rankings = {}
for name, history in (("windows", False), ("with history", True)):
    table = ffd.simulated_features(cards=2000, history=history)
    X = table.drop(columns=["time", "fraud"])
    model.fit(X[train], y[train])
    scores = model.predict_proba(X[test])[:, 1]
    rankings[name] = ffd.Ranking(y[test], scores, cards=raw["card"][test])
    print(f"{name:12}  AP {rankings[name].average_precision:.2f}")

gap = rankings["with history"].difference(rankings["windows"])
print("gap           {:+.2f} ({:+.2f} to {:+.2f})".format(*gap))
