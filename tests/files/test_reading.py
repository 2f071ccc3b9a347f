"""A file as people really save it gives the clean file's result, or a message with the cause."""

import gzip
import unicodedata
from itertools import product

import duckdb
import openpyxl
import pytest

from ffd.evaluation import request
from ffd.files import limits
from ffd.files.columns import open_columns
from ffd.inputs.errors import InputError
from support.command import counts, refusal, report

HEADER = ["Café", "is_fraud", "score", "amount"]
ROWS = [
    ["Zoë", 1, 0.9, 1234.5],
    ["b", 0, 0.7, 20.0],
    ["Zoë", 1, 0.25, 1000000.25],
    ["d", 0, 0.125, -5.0],
    ["e", 0, 0.0, 0.5],
]
FLAGS = ("--label", "is_fraud", "--score", "score", "--amount", "amount", "--threshold", 0.7)
RULE = ("--rule", "café = 'Zoë' AND amount > 2000")


def lines(separator=",", number=str, header=HEADER, label=str):
    body = [[name, label(y), number(score), number(amount)] for name, y, score, amount in ROWS]
    quote = lambda cell: f'"{cell}"' if separator in cell else cell  # noqa: E731
    return [separator.join(map(quote, row)) for row in [header, *body]]


@pytest.fixture
def save(tmp_path):
    def save(content, name="scores.csv"):
        if isinstance(content, list):
            content = "\n".join(content) + "\n"
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def assert_clean(path, *flags):
    data = report("evaluate", path, *FLAGS, *RULE, *flags)
    score, rule = data["models"].values()
    assert (counts(score), counts(rule)) == ((1, 1, 1, 2), (1, 0, 1, 3))
    assert (score["value_caught"], data["fraud_value"]) == (1234.5, 1001234.75)
    assert score["roc_auc"] == pytest.approx(5 / 6)


@pytest.mark.parametrize(
    ("separator", "encoding", "ending"),
    list(product(",;\t|", ["utf-8", "utf-8-sig", "utf-16", "cp1252"], ["\n", "\r\n", "\r"])),
)
def test_separators_encodings_and_line_ends(save, separator, encoding, ending):
    assert_clean(save(ending.join(lines(separator)).encode(encoding)))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "number",
    [
        lambda x: str(x).replace(".", ","),
        lambda x: f"{x:,}",
        lambda x: f"{x:,}".translate(str.maketrans(",.", ".,")),
        lambda x: f"{x:,}".translate(str.maketrans(",.-", "\u202f,−")),
        lambda x: f"{x:_}".replace("_", "'"),
        lambda x: f"{x:.9E}",
        lambda x: f" {x:+} ",
        lambda x: f"€{x:,}" if x >= 0 else f"(€{-x})",
        lambda x: f"{x * 100:.1f}%",
    ],
)
def test_number_spellings(save, separator, number):
    assert_clean(save(lines(separator, number)))


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: ["Fraud scores, March", "Exported by; the | team", "", *rows],
        lambda rows: ["is_fraud,,,", ",,,", *rows],
        lambda rows: ["sep=,", *rows],
        lambda rows: ["", *rows[:3], "", ",,,", "  ", '"",""', *rows[3:], ",,,", ""],
        lambda rows: [row + "," for row in rows],
        lambda rows: [",".join(f'"{cell}"' for cell in row.split(",")) for row in rows],
        lambda rows: [row.replace(",", ", ") for row in rows],
        lambda rows: [row.replace("b,", '"two\nlines, ""quoted""",') for row in rows],
        lambda rows: [row.replace("b,", '5" disk,') for row in rows],
        lambda rows: [unicodedata.normalize("NFD", row) for row in rows],
        lambda rows: lines(header=["CAFÉ", " Is Fraud ", "SCORE", "Amount"]),
        lambda rows: lines(label=lambda y: " YES" if y else "no"),
        lambda rows: lines(label=lambda y: str(bool(y))),
        lambda rows: lines(label=lambda y: f"{2 * y - 1:.1f}"),
    ],
)
def test_titles_empty_rows_case_and_spaces(save, change):
    assert_clean(save(change(lines())))


def test_an_accent_far_down_a_windows_file(save):
    rows = ["shop,y", *["plain,0"] * 200_000, "Zoë,1"]
    path = save("\r\n".join(rows).encode("cp1252"))
    (rule,) = report("evaluate", path, "--label", "y", "--rule", "shop = 'Zoë'")["models"].values()
    assert counts(rule) == (1, 0, 0, 200_000)


def test_a_rule_in_letters_that_the_file_was_not_read_in_is_refused(save):
    path = save("city,y\nМосква,1\n".encode("cp1251"))  # noqa: RUF001
    assert "Save it as UTF-8" in refusal(
        "evaluate", path, "--label", "y", "--rule", "city = 'Москва'"
    )


def test_gzip_and_parquet_whatever_their_names(save, tmp_path):
    assert_clean(save(gzip.compress("\n".join(lines("\t")).encode()), "it's [1]*.txt"))
    table = duckdb.read_csv(str(save(lines()))).select("* REPLACE (score::FLOAT AS score)")
    table.write_parquet(str(tmp_path / "plain"))
    assert_clean((tmp_path / "plain").rename(tmp_path / "it's [2]*.pq"))


def test_workbooks(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "scores.xlsx"
    book.active.append(["Notes"])
    for row in [["March"], [], HEADER, *ROWS[:2], [], *ROWS[2:]]:
        (book["Data"] if "Data" in book else book.create_sheet("Data")).append([None, *row])
    book.save(path)
    assert_clean(path)
    book.copy_worksheet(book["Data"])["D7"] = None
    book.save(path)
    assert "choose one with --sheet" in refusal("evaluate", path, *FLAGS)
    assert_clean(path, "--sheet", "data")
    assert "1 row, at row 7" in refusal("evaluate", path, *FLAGS, "--sheet", "Data Copy")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ("y,s\n", "no rows below the header"),
        ("y,s\n1,.9\n,.2\n0,.1\n,.3", "'y' is empty in 2 rows, first at row 3"),
        ("Title\n\ny,s\n1,.9\n\n0,\n", "'s' is empty or NaN in 1 row, at row 6"),
        ("y,s\n1,.9\n0,NaN\n", "'s' is empty or NaN in 1 row, at row 3"),
        ("y,s\n1,.9\n0,high\n", "not a number, 'high', in 1 row, at row 3"),
        ("y,s\n1,.9\n0,.1\n2,.5\n", "third label, '2', beside '1' and '0', in 1 row, at row 4"),
        ("y,s\nbad,.9\ngood,.1\n", "--positive"),
        ("y,s,s\n1,.9,.1\n", "'s' is ambiguous"),
        ("y,ss\n1,.9\n", "no column 's'. Did you mean 'ss'?"),
        ("label,p\nyes,high\n", "no column 'y'. There are: 'label', 'p'"),
        ("y,s\n1,0,9\n0,0,1\n", "row 2 does not have the header's 2 columns"),
        ("y,s\n1,.9\nTotal\n", "row 3 does not have the header's 2 columns"),
        ('y,s\n1,".9\n', "row 2 has a quotation mark"),
        ('y\tx\ts\n1\t"Joe\t1\n0\tb\t0\n0\tTV 55"\t0\n', "would swallow the rows after it"),
        ("y;s\n1;1.234\n0;7\n", "ambiguous number, '1.234', in 1 row, at row 2. Say which"),
        ('y,s\n1,"1,234"\n0,7\n', "ambiguous number, '1,234'"),
        ("y;s\n1;0,5\n0;0.25\n0;0.75\n", "mixes two spellings"),
        ("y,s\n1,90\n0,10\n", "default threshold of 0.5 does not apply"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a CSV"),
        (gzip.compress(b"y,s\n1,.9\n", mtime=0)[:-9], "cannot be unpacked"),
        (b"PAR1 cut short", "cannot be read"),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
    ],
)
def test_a_bad_file_gets_its_cause(save, content, cause):
    assert cause in refusal("evaluate", save(content), "--label", "y", "--score", "s")


@pytest.mark.parametrize(("mark", "value"), [(".", 1.234), (",", 1234)])
def test_a_flag_or_another_column_settles_an_ambiguous_number(save, mark, value):
    flags = "--label", "y", "--score", "s", "--amount", "a"
    flagged = report("evaluate", save("y;s;a\n1;1;1.234\n0;0;7\n"), *flags, "--decimal", mark)
    settled = report("evaluate", save(f"y;s;a\n1;0{mark}5;1.234\n0;0;7\n"), *flags)
    assert flagged["fraud_value"] == settled["fraud_value"] == value


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026-03-02", "2026-02-13 23:59:59.5"),
        ("2026-03-01T00:30:00+01:00", "2026-02-28T23:30:00-02:00"),
        ("2026/03/02 10:00", "2026/2/13"),
        ("02/03/2026", "13/02/2026 08:15"),
        ("2.3.26", "13.2.26"),
        ("3/2/2026 1:05 PM", "2/13/2026"),
        ("02-Mar-2026", "13 February 2026"),
        ("Mar 2, 2026", "February 13, 2026"),
    ],
)
def test_date_spellings(save, later, earlier):
    path = save(f"y;day\n1;{later}\n0;{earlier}\n")
    data = report("evaluate", path, "--label", "y", "--rule", "year(day) = 2026 AND month(day) = 3")
    assert counts(*data["models"].values()) == (1, 0, 0, 1)


def test_an_ambiguous_date_is_not_guessed(save):
    command = "evaluate", save("y,day\n1,01/03/2026\n"), "--label", "y", "--rule", "month(day) = 3"
    assert "--dates dmy or --dates mdy" in refusal(*command)
    caught = [
        counts(*report(*command, "--dates", way)["models"].values())[0] for way in ("dmy", "mdy")
    ]
    assert caught == [1, 0]


@pytest.mark.parametrize("limit", ["FILE_BYTES", "ROWS", "COLUMNS", "MOST_SCORES", "MOST_RULES"])
def test_input_past_a_limit_is_refused(save, monkeypatch, limit):
    owner, most = (limits, 1) if limit[:4] != "MOST" else (request, 0)
    monkeypatch.setattr(owner, limit, most)
    assert "which is the limit" in refusal("evaluate", save(lines()), *FLAGS, *RULE)


def test_the_size_limit_counts_unpacked_bytes(save, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    path = save(gzip.compress(b"y,s\n" + b"0,0\n" * 10_000))
    assert "once unpacked" in refusal("evaluate", path, "--label", "y", "--score", "s")


def test_a_decimal_flag_leaves_a_workbooks_true_numbers_alone(tmp_path):
    book = openpyxl.Workbook()
    for row in [["y", "s", "a"], [1, 0.9, 1.234], [1, 0.1, "2,500"]]:
        book.active.append(row)
    book.save(path := tmp_path / "mixed.xlsx")
    flags = "--label", "y", "--score", "s", "--amount", "a", "--decimal", ","
    assert report("evaluate", path, *flags)["fraud_value"] == 3.734


def test_amounts_written_as_debits_are_refused(save):
    path = save("y,s,a\n1,1,-500\n0,0,-20\n")
    assert "reverse the" in refusal(
        "evaluate", path, "--label", "y", "--score", "s", "--amount", "a"
    )


@pytest.mark.parametrize(
    ("usual", "last", "meant"),
    [
        ("7,5", "1.500", [7.5, 1500]),
        ("7,5", "1,500", [7.5, 1.5]),
        ("7.5", "1,500", [7.5, 1500]),
        ("7.5", "1.500", [7.5, 1.5]),
        ("1,250", "0,5", [1.25, 0.5]),
        ("1,250", "0.5", [1250, 0.5]),
        ("7", "2.5", [7, 2.5]),
        ("7", "1.500", "ambiguous number"),
        ("1,250", "7", "ambiguous number"),
        ("7,5", "2.5", "mixes two spellings"),
    ],
)
def test_the_last_row_has_a_say_in_the_decimal_mark(save, usual, last, meant):
    def first_and_last():
        path = save(["y;a", *[f"0;{usual}"] * 1500, f"1;{last}"])
        with open_columns(path, ["y", "a"]) as columns:
            return columns.numbers("a")[[0, -1]].tolist()

    if isinstance(meant, str):
        with pytest.raises(InputError, match=meant):
            first_and_last()
    else:
        assert first_and_last() == meant
