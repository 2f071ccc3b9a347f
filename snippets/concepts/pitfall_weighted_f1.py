from sklearn.metrics import f1_score

y_true = [1] * 2 + [0] * 98
y_pred = [0] * 100

print(f"wrong {f1_score(y_true, y_pred, average='weighted'):.3f}")
print(f"right {f1_score(y_true, y_pred):.3f}")
