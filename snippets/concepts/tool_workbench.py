import matplotlib.pyplot as plt
import pandas as pd

import ffd

rows = ffd.kaggle.rule_rows()  # every row where V14 < -4
rules = {"none": rows}
for floor in (1, 10, 50, 100, 250, 500, 1000):
    rules[f"€{floor}"] = rows[rows["Amount"] > floor]

table = pd.DataFrame(
    [(sum(kept["Class"] == 0), sum(kept["Class"]),
      kept["Amount"] @ kept["Class"]) for kept in rules.values()],
    index=list(rules), columns=["False alerts", "Frauds", "Fraud value"])
print(table.to_string(float_format="{:,.2f}".format))

ax = (100 * table / table.iloc[0]).plot(
    style=["^--", "o-", "D:"],
    color=[ffd.OUTCOMES["fp"].colour, ffd.OUTCOMES["tp"].colour, "C0"])
ax.set(xlabel="Amount floor", ylabel="Share kept, %")
plt.show()
