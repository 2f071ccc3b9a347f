"""Judge a fraud classifier or rule. Class 1 is fraud, and an alert is `score >= threshold`.

These arguments mean the same wherever they appear.

Args:
    y_true: Each row's label.
    y_pred: Each row's decision: 1 for an alert, or spelled like the labels.
    y_score: Each row's score, where higher is more suspicious.
    probability: Each row's calibrated chance of being fraud.
    amounts: Each row's amount, for the metrics of money.
    cards: Each row's card, so that intervals resample whole cards.
    counts: How many transactions that were seen each row stands for. Its amount is their total.
    weights: How many transactions each sampled row stands for, such as 20 if 1 in 20 was kept.
        Intervals rest on the rows that were seen.
    positive: The label that means fraud, unless the labels are 0/1, -1/1, true/false, yes/no,
        Y/N or fraud/genuine.
    metric: A Python name, a page's title or another name from that page.
    **settings: What the metric takes, such as `beta`, `k`, `days`, `max_fpr`, `review_cost` or
        `gains`.
    threshold: The lowest score that raises an alert. The metrics of counts and of money need one.
    thresholds: The thresholds at which the outcomes are counted.
    alerts: The most alerts allowed on these rows.
    min_recall: The least share of the frauds that must be caught, such as 0.8.
    min_precision: The least share of the alerts that must be fraud, such as 0.5.
    review_cost: What reviewing one alert costs.
    gains: What each outcome is worth.
    beta: How many times as much recall counts as precision.
    k: How many of the highest scores are checked.
    share: How much of the rows is checked, such as 0.01 for the top 1%.
    days: Each row's day.
    max_fpr: The highest false positive rate allowed, such as 0.001.
    level: How often such an interval should hold the true value.
    estimate: The first model's value minus the second's.
    low: The lowest value that fits the evidence.
    high: The highest value that fits it.
    resamples: How many test sets the bootstrap draws.
    decline_cost: What declining one genuine transaction costs.
    model: A model's name, such as a key of `ffd.MODELS`.
    X: Raw rows. Columns are found by name, and those that are not needed are ignored.
    y, groups: Unused. They are there for scikit-learn.
    seed: Makes the random choices repeatable.
    rankings: One ranking, or several by the names for the legend.
    confusions: Several confusion matrices, by their titles.
    ax: The Matplotlib axes to draw on. By default, a new figure's.
"""

from ffd._version import __version__ as __version__

# Each name loads on first use, so counting never waits for pandas or scikit-learn.
lazy from ffd import models as models, plots as plots
lazy from ffd.confusion.intervals import (
    Difference as Difference,
    Interval as Interval,
    frauds_needed as frauds_needed,
    frauds_to_compare as frauds_to_compare,
    wilson as wilson,
)
lazy from ffd.confusion.matrix import Confusion as Confusion, Curve as Curve
lazy from ffd.confusion.money import Gains as Gains
lazy from ffd.datasets import kaggle as kaggle
lazy from ffd.datasets.simulator import (
    simulate as simulate,
    simulated_features as simulated_features,
    simulated_log as simulated_log,
)
lazy from ffd.inputs.errors import InputError as InputError
lazy from ffd.models import MODELS as MODELS, TITLES as TITLES
lazy from ffd.models.training import hard_sample as hard_sample
lazy from ffd.pipeline.compare import compare as compare
lazy from ffd.pipeline.comparison import Comparison as Comparison
lazy from ffd.pipeline.detector import Detector as Detector, Trained as Trained, train as train
lazy from ffd.pipeline.preprocessing import Prepared as Prepared, prepare as prepare
lazy from ffd.pipeline.scoring import scorer as scorer
lazy from ffd.pipeline.splitting import (
    RollingSplit as RollingSplit,
    Split as Split,
    rolling_splits as rolling_splits,
    split as split,
)
lazy from ffd.pipeline.windows import window_features as window_features
lazy from ffd.plots import OUTCOMES as OUTCOMES
lazy from ffd.ranking.calibration import (
    reliability as reliability,
    undo_weighting as undo_weighting,
)
lazy from ffd.ranking.drift import psi as psi
lazy from ffd.ranking.policy import Policy as Policy
lazy from ffd.ranking.ranking import Ranking as Ranking
lazy from ffd.ranking.sums import total_interval as total_interval
lazy from ffd.reports.report import Report as Report, evaluate as evaluate
lazy from ffd.rules.rule_set import RuleSet as RuleSet
