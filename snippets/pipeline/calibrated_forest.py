import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
trained = ffd.train("random_forest", data)
scores = {
    "raw votes": trained.model.predict_proba(data.X_test)[:, 1],
    "calibrated": trained.test_scores,
}

print(f"frauds in the test rows: {data.y_test.sum()}\n")
print(f"{'':<12}frauds expected  average precision")
for name, score in scores.items():
    ranking = ffd.Ranking(data.y_test, score)
    print(f"{name:<12}{score.sum():15.0f}{ranking.average_precision:19.3f}")
