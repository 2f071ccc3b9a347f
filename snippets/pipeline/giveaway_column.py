import textwrap

import ffd

table = ffd.simulate(cards=1000).rename(columns={"card": "card_id"})
settings = {"time": "time", "models": ["logistic_regression"]}

try:
    ffd.compare(table, "fraud", **settings)
except ffd.InputError as error:
    print(textwrap.fill(f"Refused: {error}", 70))

results = ffd.compare(table, "fraud", drop=["pattern", "terminal"], **settings)
print(f"\n{results.notes[-1]}")
