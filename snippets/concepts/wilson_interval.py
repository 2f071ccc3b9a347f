from scipy.stats import binomtest

print("caught  frauds  recall  95% interval")
for caught, frauds in [(8, 10), (10, 10), (80, 98), (800, 980)]:
    low, high = binomtest(caught, frauds).proportion_ci(method="wilson")
    print(f"{caught:6}{frauds:8}{caught / frauds:8.3f}"
          f"  {low:.3f} to {high:.3f}")
