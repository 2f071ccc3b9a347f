import ffd

results = ffd.compare(
    ffd.simulated_features(), "fraud", time="time", models=["xgboost"]
)
# The scores keep the table's index, so any other column can be joined back.
test = ffd.simulate().join(results.scores, how="inner")
threshold = results.thresholds["xgboost"]

frauds = test[test["fraud"] == 1]
for pattern, rows in frauds.groupby("pattern", observed=True):
    caught = (rows["xgboost"] >= threshold).sum()
    print(f"{pattern:<18}{caught:3} of {len(rows)} caught")

print(f"\nrecall {results.confusion('xgboost').recall:.2f}")
for name, cards in (("independent rows", None), ("whole cards", test["card"])):
    ranking = ffd.Ranking(test["fraud"], test["xgboost"], cards=cards)
    low, high = ranking.interval("recall", threshold=threshold)
    print(f"{name:<18}{low:.2f} to {high:.2f}")
