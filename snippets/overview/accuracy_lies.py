import matplotlib.pyplot as plt

import ffd

genuine, frauds = ffd.kaggle.totals()["rows"]
flagged = ffd.kaggle.rule_rows()["Class"]
tp, fp = flagged.sum(), (flagged == 0).sum()
print(f"{frauds} frauds in {genuine + frauds:,} transactions")
systems = {
    "Flag nothing": ffd.Confusion(tp=0, fp=0, fn=frauds, tn=genuine),
    "Simple rule": ffd.Confusion(tp=tp, fp=fp, fn=frauds - tp, tn=genuine - fp),
}

_, ax = plt.subplots(figsize=(6.4, 1.9))
for row, (name, c) in enumerate(systems.items()):
    print(f"{name:12} {c.accuracy:.2%} right, {c.tp:3} caught")
    for cell, start, count in (("tp", 0, c.tp), ("fn", c.tp, c.fn)):
        look = ffd.OUTCOMES[cell]
        bar = ax.barh(row, count, left=start, color=look.colour)
        label = f"{count} {look.name.lower()}" if count else ""
        ax.bar_label(bar, [label], label_type="center", color="white")
labels = [f"{name}\n{c.accuracy:.2%} accurate" for name, c in systems.items()]
ax.set_yticks([0, 1], labels)
ax.set(xticks=[], xlim=(0, frauds), ylim=(1.5, -0.5), frame_on=False)
plt.show()
