import matplotlib.pyplot as plt

import ffd

customers = ffd.Confusion(tp=10, fp=2, fn=5, tn=83)
names = ["accuracy", "specificity", "balanced_accuracy", "precision", "f1",
         "recall"]

fig, ax = plt.subplots(figsize=(6.4, 2.8))
for name in names:
    value = getattr(customers, name)
    low, high = customers.interval(name)
    title = name.replace("_", " ").capitalize()
    print(f"{title:18} {value:.4f}   {low:.4f} to {high:.4f}")
    ax.plot([low, high], [title, title], color="C0")
    ax.plot(value, title, "o", color="C0")
ax.invert_yaxis()
ax.set(xlim=(0, 1), xlabel="Value, with its 95% interval")
plt.show()
