import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
trained = ffd.train("xgboost", data)

validation = ffd.Ranking(data.y_validation, trained.validation_scores)
test = ffd.Ranking(data.y_test, trained.test_scores)
outcome = test.at(validation.threshold_for_f_beta(2))
print(f"recall {outcome.recall:.2f}, F1 {outcome.f1:.2f}, "
      f"average precision {test.average_precision:.2f}")

print("\nScoring the last fraud in the test rows")
row = data.X_test[data.y_test == 1][-1:]
for trees in (1, 10, 50, 200):
    [total] = trained.model.predict(
        row, output_margin=True, iteration_range=(0, trees)
    )
    print(f"log-odds after tree {trees:<3}  {total:5.1f}")
