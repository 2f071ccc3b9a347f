import os
from pathlib import Path

import pytest
from hypothesis import settings

from support import SITE

os.environ["MPLBACKEND"] = "agg"
if "PYTEST_XDIST_WORKER" in os.environ:
    # Each core has a worker already. This must come before NumPy is imported.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real files."""
    if not (folder := os.environ.get("FFD_REAL_DATA")):
        pytest.skip("set FFD_REAL_DATA to the folder of real data files to run this test")
    return Path(folder).absolute()


@pytest.fixture(scope="session")
def kaggle_table(real_data):
    import duckdb

    return duckdb.read_csv(str(real_data / "creditcard.csv.gz"), sample_size=-1).df()


@pytest.fixture(scope="session")
def site():
    """The built site."""
    assert (SITE / "llms.txt").exists(), "build the site first: make site"
    return SITE
