from itertools import pairwise

import ffd

flagged = ffd.kaggle.rule_rows()  # the rows where V14 < -4
totals = ffd.kaggle.totals()
frauds, worth = totals["rows"][1], totals["Amount"][1]
print(f"{frauds} frauds worth €{worth:,.2f}\n")

rules = {
    "base": flagged,
    "over €100": flagged.query("Amount > 100"),
    "over €250": flagged.query("Amount > 250"),
}
value = {}
print("rule         TP   FP     FPR  fraud value caught")
for name, alerts in rules.items():
    tp = alerts["Class"].sum()
    fp = len(alerts) - tp
    value[name] = alerts.query("Class == 1")["Amount"].sum()
    print(f"{name:10}{tp:5}{fp:5}{fp / totals['rows'][0]:8.3%}"
          f"{f'€{value[name]:,.2f}':>20}")

print()
for old, new in pairwise(rules):
    cost = (value[old] - value[new]) / (len(rules[old]) - len(rules[new]))
    print(f"{old} to {new} pays above €{cost:.2f} a review")
