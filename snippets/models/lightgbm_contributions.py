import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
trained = ffd.train("lightgbm", data)

validation = ffd.Ranking(data.y_validation, trained.validation_scores)
test = ffd.Ranking(data.y_test, trained.test_scores)
outcome = test.at(validation.threshold_for_f_beta(2))
print(f"recall {outcome.recall:.2f}, F1 {outcome.f1:.2f}, "
      f"average precision {test.average_precision:.2f}")

print("\nScoring the last fraud in the test rows")
row = data.X_test[data.y_test == 1][-1:]
*shares, start = trained.model.predict(row, pred_contrib=True)[0]
ranked = sorted(zip(shares, data.names), key=lambda pair: -abs(pair[0]))
print(f"{'an average row':<24}{start:5.1f}")
for share, name in ranked[:3]:
    print(f"{name:<24}{share:+5.1f}")
print(f"{'the other features':<24}{sum(s for s, _ in ranked[3:]):+5.1f}")
print(f"{'log-odds':<24}{trained.model.predict(row, raw_score=True)[0]:5.1f}")
