"""Print the rule workbench's table as JSON: the Kaggle rule's exact outcomes at each floor."""

import json

import ffd

FLOORS = [
    *range(10),
    *range(10, 50, 5),
    *range(50, 300, 10),
    *range(300, 1000, 50),
    *range(1000, 3001, 250),
]
rows, totals = ffd.kaggle.rule_rows(), ffd.kaggle.totals()


def stop(floor: int | None) -> list[float | None]:
    kept = rows if floor is None else rows[rows["Amount"] > floor]
    caught = kept["Amount"][kept["Class"] == 1]
    return [floor, len(caught), len(kept) - len(caught), round(caught.sum(), 2)]


everything = {
    "frauds": int(totals["rows"][1]),
    "genuine": int(totals["rows"][0]),
    "stops": [stop(floor) for floor in [None, *FLOORS]],
}
print(json.dumps(everything, separators=(",", ":")))
