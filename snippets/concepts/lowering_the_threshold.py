import numpy as np

scores = np.array([0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1])
fraud = np.array([1, 1, 0, 1, 0, 0, 0, 1, 0, 0], dtype=bool)

print("threshold  newest alert  caught  false  precision  recall")
for threshold, is_fraud in zip(scores, fraud):
    alert = scores >= threshold
    tp, fp = (alert & fraud).sum(), (alert & ~fraud).sum()
    print(
        f"{threshold:9.2f}{'fraud' if is_fraud else 'genuine':>14}"
        f"{tp:8}{fp:7}{tp / (tp + fp):11.2f}{tp / fraud.sum():8.2f}"
    )
