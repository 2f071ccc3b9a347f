import duckdb
import pytest

from ffd.errors import InputError
from ffd.files.rules import FUNCTIONS
from ffd.files.table import open_table
from support import ROOT
from support.command import counts, refusal, report

TABLE = """y,Card Age,country,amount,card,when,online
1,2,NA,150,4000000000000000001,2026-01-01 03:00,true
1,30,fr,?,4000000000000000002,2026-01-02 12:00,false
0,3,,80,4000000000000000003,2026-01-03 04:00,true
0,400,FR,900,4000000000000000004,2026-01-04 15:00,false
"""


@pytest.fixture
def command(tmp_path):
    (tmp_path / "rows.csv").write_text(TABLE)
    return "evaluate", tmp_path / "rows.csv", "--label", "y", "--rule"


@pytest.mark.parametrize(
    ("rule", "caught", "false_alerts"),
    [
        ('"Card Age" < 7', 1, 1),
        ("card_age < 7 AND AMOUNT > 100 -- the usual floor", 1, 0),
        ("country = 'NA'", 1, 0),
        ("upper(country) IN ('FR', 'DE')", 1, 1),
        ("country ILIKE 'f%' OR country IS NULL", 1, 2),
        ("amount BETWEEN 80 AND 150", 1, 1),
        ("NOT amount > 100", 0, 1),
        ("card = 4000000000000000002", 1, 0),
        ('extract(hour FROM "when") < 5', 1, 1),
        ("\"when\" > DATE '2026-01-02' + INTERVAL 1 DAY", 0, 2),
        ("online AND amount > 100", 1, 0),
        ("online = true", 1, 1),
        ("card_age LIKE '3%' AND right(card, 1) <> '2'", 0, 1),
        ("(card_age - 2) / (amount - 150) > 5", 0, 0),
        ("CASE WHEN card_age < 7 THEN amount > 100 ELSE amount > 500 END", 1, 1),
    ],
)
def test_rules_mean_what_sql_means(command, rule, caught, false_alerts):
    assert counts(report(*command, rule)["models"][rule])[:2] == (caught, false_alerts)


def test_rows_that_a_rule_cannot_decide_are_counted_and_reported(command):
    data = report(*command, "amount > 100")
    assert data["rows"] == 4
    assert "undefined value in 1 of the file's rows" in data["notes"][0]
    assert data["models"]["amount > 100"]["roc_auc"] is None


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("amont > 1", "Did you mean 'amount'"),
        ("amount >", "not valid SQL"),
        ("amount + 1", "must be a condition"),
        ("country > 5", "rule 'country > 5'"),
        ("y = 1", "reads the label"),
        ("1 = 1", "names no column"),
        ("amount > random()", "random() is not among"),
        ("country = current_setting('temp_directory')", "is not among"),
        ("amount > avg(amount) OVER ()", "own row"),
        ("amount IN (SELECT 1 FROM read_csv('other.csv'))", "own row"),
        ("COLUMNS(*) > 1", "own row"),
        ("amount > 1) FROM 'other.csv' WHERE (true", "one condition"),
        ("amount > 1); SELECT (1", "one condition"),
        ("amount > 1); COPY cells TO 'out.csv'; SELECT (1", "not valid SQL"),
    ],
)
def test_a_rule_reads_its_row_and_nothing_else(command, rule, cause):
    assert cause in refusal(*command, rule)


def test_the_database_itself_can_reach_no_other_file(command, tmp_path):
    (tmp_path / "other.csv").write_text("secret\n1\n")
    with pytest.raises(InputError, match="Permission"), open_table(command[1], ["y"]) as table:
        table.database.execute(f"FROM '{tmp_path}/other.csv'")


def test_the_docs_list_exactly_the_allowed_functions():
    page = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    listed = page.split("A rule may call")[1].split("\n\n")[0].split("`")[1::2]
    assert set(listed) == FUNCTIONS
    known = {
        name for (name,) in duckdb.sql("SELECT function_name FROM duckdb_functions()").fetchall()
    }
    assert FUNCTIONS - known <= {"coalesce", "ifnull"}  # these two are syntax
