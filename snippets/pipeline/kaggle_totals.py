import ffd

totals = ffd.kaggle.totals()
rows, amounts = totals["rows"], totals["Amount"]
print(f"{'':<8}{'rows':>9}{'share':>9}{'amount':>15}")
for label, name in enumerate(("genuine", "fraud")):
    print(f"{name:<8}{rows[label]:9,}{rows[label] / rows.sum():9.2%}"
          f"{amounts[label]:15,.2f}")
print(f"{'all':<8}{rows.sum():9,}{1:9.0%}{amounts.sum():15,.2f}\n")

for split in ("time", "random"):
    labels = ffd.kaggle.comparison(split).y_true
    print(f"{split} split: {len(labels):,} test rows, {labels.sum()} frauds")
