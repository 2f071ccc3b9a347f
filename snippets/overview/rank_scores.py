import ffd

held_out = ffd.kaggle.comparison()  # real scores that ship with ffd
ranking = ffd.Ranking(held_out.y_true, held_out.scores["xgboost"])
low, high = ranking.interval("average_precision")

print(f"{ranking.frauds} frauds in {ranking.rows:,} rows")
print(f"average precision {ranking.average_precision:.3f}", end=", ")
print(f"95% interval {low:.3f} to {high:.3f}")
print(f"precision among the top 100: {ranking.precision_at(100):.2f}")
print(ranking.at(0.5))
