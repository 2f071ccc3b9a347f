import numpy as np
from imblearn.over_sampling import RandomOverSampler
from imblearn.pipeline import make_pipeline
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

X = np.random.default_rng(0).normal(size=(2000, 10))  # pure noise
y = np.arange(2000) < 40
sampler = RandomOverSampler(random_state=0)
tree = DecisionTreeClassifier(random_state=0)

wrong = cross_val_score(tree, *sampler.fit_resample(X, y), scoring="f1")
right = cross_val_score(make_pipeline(sampler, tree), X, y, scoring="f1")
print(f"wrong F1 {wrong.mean():.2f}")
print(f"right F1 {right.mean():.2f}")
