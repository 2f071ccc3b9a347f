"""Judge a fraud classifier or rule. Class 1 is fraud, and an alert is `score >= threshold`.

These arguments mean the same wherever they appear.

Args:
    y_true: Each row's label.
    y_pred: Each row's decision: 1 for an alert, or spelled like the labels.
    y_score: Each row's score, where higher is more suspicious.
    amounts: Each row's amount.
    cards: Each row's card, so that intervals resample whole cards.
    positive: The label that means fraud, if it is not a usual one.
    threshold: The lowest score that raises an alert.
    review_cost: What reviewing one alert costs.
    gains: What each outcome is worth.
    beta: How many times as much recall counts as precision.
    k: How many of the highest scores are checked.
    share: How much of the rows is checked, such as 0.01 for the top 1%.
    days: Each row's day.
    max_fpr: The highest false positive rate allowed, such as 0.001.
    level: How often such an interval should hold the true value.
    resamples: How many test sets the bootstrap draws.
    seed: Makes the random choices repeatable.
    ax: The Matplotlib axes to draw on. By default, a new figure's.
"""

import lazy_loader

# The names are listed in __init__.pyi and load on first use, so counting never waits for
# pandas or scikit-learn.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

__version__ = "0.2.1"
