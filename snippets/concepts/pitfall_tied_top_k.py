import numpy as np

import ffd

y_score = np.array([0.9, 0.9, 0.9, 0.9])
top_two = np.argsort(-y_score, kind="stable")[:2]

for y_true in np.array([[1, 1, 0, 0], [0, 0, 1, 1]]):
    wrong = y_true[top_two].mean()
    right = ffd.Ranking(y_true, y_score).precision_at(2)
    print(f"labels {y_true}  wrong {wrong:.1f}  right {right:.1f}")
