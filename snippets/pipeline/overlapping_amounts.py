import matplotlib.pyplot as plt

import ffd

table = ffd.simulate()
for pattern, amounts in table.groupby("pattern", observed=True)["amount"]:
    low, lower, upper, high = amounts.quantile([0.01, 0.25, 0.75, 0.99])
    colour = "grey" if pattern == "genuine" else "C2"
    plt.hlines(pattern, low, high, color=colour)
    plt.hlines(pattern, lower, upper, color=colour, linewidth=14)

plt.xscale("log")
plt.xlabel("Amount (bar: middle half; line: 1st to 99th percentile)")
plt.gca().xaxis.set_major_formatter("{x:,g}")
plt.gca().invert_yaxis()
plt.margins(y=0.15)
plt.grid(axis="x")
plt.show()
