import numpy as np

y_true = np.array([1, 0, 1, 1, 0, 0, 1, 0, 0, 0])
y_score = np.array([0.9, 0.8, 0.7, 0.6, 0.6, 0.6, 0.4, 0.3, 0.2, 0.1])


def precision_at(k, y_true, y_score):
    cut = np.sort(y_score)[-k]
    above, tied = y_true[y_score > cut], y_true[y_score == cut]
    return (above.sum() + (k - len(above)) * tied.mean()) / k


k = 4
print(f"by hand       {precision_at(k, y_true, y_score):.4f}")
print(f"flag nothing  {precision_at(k, y_true, np.zeros(10)):.4f}")

print(f"\nsorting and taking the first {k}")
for name, step in [("as given", 1), ("rows reversed", -1)]:
    top = np.argsort(-y_score[::step], kind="stable")[:k]
    print(f"{name:<14}{y_true[::step][top].mean():.4f}")
