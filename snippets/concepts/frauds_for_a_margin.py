import ffd

recall, fraud_rate = 0.8, 0.0017
print("margin  frauds  transactions")
for margin in (0.1, 0.05, 0.02, 0.01):
    frauds = ffd.frauds_needed(recall, margin)
    print(f" ±{margin:.2f}{frauds:8,}{round(frauds / fraud_rate, -3):14,.0f}")
