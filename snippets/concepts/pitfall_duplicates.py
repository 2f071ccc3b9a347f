import numpy as np
import pandas as pd
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

noise = pd.DataFrame(np.random.default_rng(0).normal(size=(2000, 10)))
noise["fraud"] = noise.index < 40
doubled = pd.concat([noise, noise]).sample(frac=1, random_state=0)
distinct = doubled.drop_duplicates()

for name, rows in [("wrong", doubled), ("right", distinct)]:
    X, y = rows.drop(columns="fraud"), rows["fraud"]
    recall = cross_val_score(KNeighborsClassifier(1), X, y, scoring="recall")
    print(f"{name} recall {recall.mean():.2f}")
