import matplotlib.pyplot as plt

import ffd

table = ffd.simulate()
figure, axes = plt.subplots(2, sharex=True, sharey=True, figsize=(6.4, 4.2))

print("test frauds on a card that also has a fraud in training")
for ax, method in zip(axes, ("time", "random")):
    parts = ffd.split(table, "fraud", time="time", method=method)
    frauds = [rows[rows["fraud"] == 1]
              for rows in (parts.train, parts.validation, parts.test)]
    seen = frauds[2]["card"].isin(frauds[0]["card"])
    print(f"{method + ' split':<14}{seen.sum():4} of {len(seen)}")

    days = [(rows["time"] - table["time"].min()).dt.days for rows in frauds]
    ax.eventplot(days, colors=["C0", "C1", "C2"], linelengths=0.7)
    ax.set_yticks(range(3), ["train", "validation", "test"])
    ax.set(title=f"{method.capitalize()} split", ylim=(2.6, -0.6))
ax.set_xlabel("Day (a mark is a day with fraud)")
plt.show()
