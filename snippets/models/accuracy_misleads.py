import ffd

results = ffd.kaggle.comparison("time")
outcomes = {name: results.confusion(name) for name in ffd.MODELS}
outcomes["flag_nothing"] = results.ranking("svm").at(float("inf"))

print(f"{'':<14} accuracy  errors  missed  fraud value caught")
for name in sorted(outcomes, key=lambda name: -outcomes[name].accuracy):
    outcome = outcomes[name]
    print(f"{ffd.TITLES[name]:<14}{outcome.accuracy:9.3%}"
          f"{outcome.fp + outcome.fn:8}{outcome.fn:8}"
          f"{outcome.value_recall:20.1%}")
