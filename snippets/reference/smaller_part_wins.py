import matplotlib.pyplot as plt
import numpy as np

precision, recall = 0.9, np.linspace(0, 1, 101)
plain = (precision + recall) / 2
f1 = 2 * precision * recall / (precision + recall)
print(f"precision {precision}, recall {recall[10]:.1f}: "
      f"plain mean {plain[10]:.2f}, F1 {f1[10]:.2f}")

fig, ax = plt.subplots(figsize=(6.4, 3.2))
ax.plot(recall, plain, "--", marker="s", markevery=[10], label="Plain mean")
ax.plot(recall, f1, marker="o", markevery=[10], label="F1")
ax.set(xlabel=f"Recall, with precision held at {precision}",
       ylabel="Mean of the two", xlim=(0, 1), ylim=(0, 1))
ax.legend(loc="lower right")
plt.show()
