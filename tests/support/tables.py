"""Read the numbers in an example's printed table."""

import re

from support import printed


def rows(name, label):
    """The numbers after `label` on each line that starts with it. A percentage becomes a share."""
    lines = [line.strip() for line in printed(name).splitlines()]
    return [
        [
            float(digits.replace(",", "")) / (100 if percent else 1)
            for digits, percent in re.findall(r"([-+]?\d[\d,]*\.?\d*)(%?)", line[len(label) :])
        ]
        for line in lines
        if line.startswith(f"{label} ")
    ]


def row(name, label):
    """The numbers on the one line that starts with `label`."""
    [numbers] = rows(name, label)
    return numbers
