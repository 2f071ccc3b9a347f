import pandas as pd

import ffd

table = ffd.simulated_features(cards=1000)
loaded_twice = pd.concat([table, table.iloc[::10]], ignore_index=True)
parts = ffd.split(loaded_twice, "fraud", time="time", method="random")

print(f"copies added             {len(loaded_twice) - len(table):6,}")
print(f"rows dropped             {parts.duplicates_dropped:6,}")
print(f"test rows in training    {len(parts.test.merge(parts.train)):6,}")
print(f"share kept for the test  {len(parts.test) / len(loaded_twice):6.0%}")
