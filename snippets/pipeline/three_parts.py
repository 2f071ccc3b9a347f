import ffd

parts = ffd.split(ffd.simulated_features(), "fraud", time="time")
named = {"train": parts.train, "validation": parts.validation,
         "test": parts.test}
total = sum(map(len, named.values()))

print("               rows  share  frauds   rate  from    to")
for name, rows in named.items():
    fraud, time = rows["fraud"], rows["time"]
    print(f"{name:<11}{len(rows):8,}{len(rows) / total:7.0%}{fraud.sum():8}"
          f"{fraud.mean():7.2%}  {time.min():%d %b}  {time.max():%d %b}")
