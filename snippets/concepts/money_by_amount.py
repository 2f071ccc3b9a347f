import ffd

results = ffd.kaggle.comparison("time")
y, amounts = results.y_true, results.amounts
gains = ffd.Gains.net_saving(5)

print(f"{'':14}{'frauds caught':>16}{'net saving':>18}")
print(f"{'':14}{'fixed  amount':>16}{'fixed  amount':>18}   gap, 95% interval")
for model in ffd.MODELS:
    chance = results.scores[model]
    fixed = chance >= ffd.kaggle.validation(model).threshold_for_gains(gains)
    by_amount = gains.should_alert(chance, amounts)
    old, new = (gains.per_row(y, each, amounts) for each in (fixed, by_amount))
    low, high = ffd.total_interval(new - old)
    print(
        f"{ffd.TITLES[model]:14}{y[fixed].sum():8}{y[by_amount].sum():8}"
        f"{old.sum():10,.0f}{new.sum():8,.0f}{low:+10,.0f} to {high:+6,.0f}"
    )
