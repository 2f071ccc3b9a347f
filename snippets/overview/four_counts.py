import ffd

outcome = ffd.Confusion(tp=80, fp=4, fn=18, tn=56_860)
low, high = outcome.interval("recall")

print(f"accuracy   {outcome.accuracy:.4f}")
print(f"precision  {outcome.precision:.4f}")
print(f"recall     {outcome.recall:.4f}, 95% interval {low:.3f} to {high:.3f}")
