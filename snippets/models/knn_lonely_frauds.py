from sklearn.neighbors import NearestNeighbors

import ffd

table = ffd.simulated_features()
data = ffd.prepare(ffd.split(table, "fraud", time="time"))
frauds = data.X_test[data.y_test == 1]
search = NearestNeighbors(algorithm="brute").fit(data.X_train)
labels = data.y_train[search.kneighbors(frauds, 201, return_distance=False)]

print(f"Of {len(frauds)} simulated frauds")
print("  k  win the vote  have no fraud neighbour")
for k in (1, 5, 15, 51, 201):
    votes = labels[:, :k].mean(axis=1)
    print(f"{k:3}{(votes > 0.5).sum():14}{(votes == 0).sum():25}")

kaggle = ffd.kaggle.comparison("time")
lowest = kaggle.scores["knn"] == kaggle.scores["knn"].min()
print(f"\nKaggle: {kaggle.y_true[lowest].sum()} of {kaggle.y_true.sum()} frauds"
      f" share the lowest score with {lowest.mean():.1%} of rows")
