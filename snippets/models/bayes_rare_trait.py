from sklearn.naive_bayes import GaussianNB

import ffd

parts = ffd.split(ffd.simulated_features(), "fraud", time="time")
data = ffd.prepare(parts)
bayes = GaussianNB().fit(data.X_train.astype(float), data.y_train)
test = parts.test.assign(chance=bayes.predict_proba(data.X_test)[:, 1])

print("genuine payments    rows  flagged")
for foreign, rows in test[test["fraud"] == 0].groupby("foreign"):
    place = "abroad" if foreign else "at home"
    print(f"{place:<16}{len(rows):8,}{(rows['chance'] >= 0.5).mean():9.1%}")

sure = test[test["chance"] >= 0.99]
print(f"\nrows given 99% or more  {len(sure):,}")
print(f"of which are fraud      {sure['fraud'].mean():.1%}")
