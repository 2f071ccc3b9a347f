"""What the page can ask for. Each task takes plain data, and gives its result or a `cause`."""

import csv
import json
from io import BytesIO, StringIO
from typing import Any, cast

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum

from ffd.evaluation.request import Request
from ffd.inputs.errors import InputError, RowError
from ffd.inputs.labels import as_alerts
from ffd.reports.reading import read
from ffd.reports.report import report_on
from in_browser.columns import PageColumns
lazy from ffd.files.columns import Columns

MOST_WORDS = 12
"""A column with more different values is not one of decisions."""

type Data = dict[str, Any]


def report(given: Data) -> Data:
    """The report's page, its data and each score's threshold, or a question to answer first."""
    columns = PageColumns(given["table"], given["title"], given["sheet"], given["alert_words"])
    asked = given["request"]
    try:
        request = Request(**asked | {"rules": dict(asked.get("rules", ()))})
        found = report_on(read(cast("Columns", columns), request), request)
    except InputError as error:
        for name in asked.get("prediction", ()):
            words = columns.labels(name).values
            if len(words) <= MOST_WORDS and str(error) == _doubt(columns, name, asked):
                return {"question": [name, words]}
        cause = error.at(columns.row_at(error.index)) if isinstance(error, RowError) else str(error)
        return {"cause": cause[0].upper() + cause[1:]}
    data = found.to_dict()
    models = data["models"]
    thresholds = [[name, models[name]["threshold"]] for name in request.score if name in models]
    files = {"html": found.to_html(), "json": json.dumps(data, indent=2) + "\n"}
    return {"files": files, "thresholds": thresholds}


def _doubt(columns: PageColumns, name: str, asked: Data) -> str:
    """Why the library cannot tell the alerts in a column of decisions, if it cannot."""
    labels = columns.labels(asked["label"])
    try:
        as_alerts(columns.labels(name), labels, asked.get("positive"), columns.describe(name))
    except InputError as error:
        return str(error)
    return ""


def sheet(given: Data) -> Data:
    """One sheet of a workbook as CSV: the named one, or else the one with the most cells."""
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(given["bytes"]))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        wanted = [given["sheet"]] if given["sheet"] else names
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        chosen = max(sheets, key=lambda each: each.height * each.width)
        rows = chosen.to_python(skip_empty_area=False, preserve_errors=True)
    except CalamineError as error:
        return {"cause": f"This cannot be read as a workbook: {error}. Save it as CSV."}
    csv.writer(text := StringIO()).writerows(map(_cell, row) for row in rows)
    return {"names": names, "name": chosen.name, "csv": text.getvalue()}


def _cell(value: object) -> object:
    """An error stays as its text, so that no row can vanish."""
    if isinstance(value, CellError):
        return value.value
    return int(value) if isinstance(value, float) and value.is_integer() else value
