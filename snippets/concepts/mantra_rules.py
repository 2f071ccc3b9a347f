frauds, genuine = 1_000, 99_000
rules = {  # share of frauds flagged, share of genuine flagged
    "base": (1.0, 0.30),
    "over €100": (0.7, 0.20),
    "over €250": (0.5, 0.09),
}

print(f"{frauds + genuine:,} transactions, 1% fraud")
print("rule        FPR     TP      FP  precision  false share   bACC     F1")
for name, (recall, fpr) in rules.items():
    tp, fp = recall * frauds, fpr * genuine
    precision = tp / (tp + fp)
    balanced = (recall + 1 - fpr) / 2
    f1 = 2 * precision * recall / (precision + recall)
    print(
        f"{name:10}{fpr:5.0%}{tp:7,.0f}{fp:8,.0f}{precision:11.3f}"
        f"{1 - precision:13.1%}{balanced:7.3f}{f1:7.3f}"
    )
