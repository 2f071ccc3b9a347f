# %% [markdown]
# # Rule tuning
#
# See [recall](../reference/recall.md), $x^2$.

# %% alt="A line"
import matplotlib.pyplot as plt

print("<b>1</b>\n")
plt.plot([1, 2])
plt.show()

# %%
print("  two")
