import matplotlib.pyplot as plt
import numpy as np

import ffd

cost = 5
gains = ffd.Gains.net_saving(cost)
for chance, amount in [(0.9, 2), (0.2, 50), (0.01, 200), (0.01, 2000)]:
    action = "alert" if gains.should_alert([chance], [amount])[0] else "pass"
    print(f"chance {chance:3.0%}  amount {amount:5,}", end="  ")
    print(f"expected loss {chance * amount:5.2f}  {action}")

fixed = 0.1
amounts = np.geomspace(1, 5000, 300)
needed = np.minimum(cost / amounts, 1)
plt.loglog(amounts, needed, label="by amount: alert above this line")
plt.axhline(fixed, color="C1", ls="--", label="one fixed threshold")
plt.fill_between(amounts, needed, fixed, color="grey", alpha=0.15, lw=0)
plt.text(1.2, 0.2, "reviews that cost\nmore than they save")
plt.text(4500, 0.03, "losses worth a review\nthat are let through", ha="right")
plt.xticks([1, 10, 100, 1000], ["€1", "€10", "€100", "€1,000"])
plt.yticks([0.001, 0.01, 0.1, 1], ["0.1%", "1%", "10%", "100%"])
plt.xlabel("Amount")
plt.ylabel("Chance of fraud")
plt.legend(loc="lower left")
plt.show()
