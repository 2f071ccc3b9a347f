import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
X, y = data.X_train, data.y_train
small = ffd.hard_sample(X, y, hard=3000, easy=12000, frauds=5000)
large = ffd.hard_sample(X, y, hard=3000, easy=37000, frauds=40000)

print(f"{'':<24} genuine  frauds  fraud rate")
for name, genuine, frauds in (
    ("all training rows", (y == 0).sum(), y.sum()),
    ("small sample", (y[small.rows] == 0).sum(), y[small.rows].sum()),
    ("large sample", (y[large.rows] == 0).sum(), y[large.rows].sum()),
    ("large sample, weighted",
     large.weights @ (y[large.rows] == 0), large.weights @ y[large.rows]),
):
    rate = frauds / (genuine + frauds)
    print(f"{name:<24}{genuine:8,.0f}{frauds:8.0f}{rate:12.2%}")
