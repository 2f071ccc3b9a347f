frauds, genuine = 492, 284_315

print("Even with every fraud caught:")
print("genuine flagged  false alerts  alerts that are fraud")
for rate in (0.0001, 0.001, 0.01, 0.05):
    false_alerts = rate * genuine
    precision = frauds / (frauds + false_alerts)
    print(f"{rate:15.2%}{false_alerts:14,.0f}{precision:23.1%}")
