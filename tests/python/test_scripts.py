"""run, on text, bytes and each sort of frame."""

import os
import subprocess
from datetime import date
from decimal import Decimal
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from datewright import DatewrightWarning, ScriptError, run

EXAMPLES = sorted(path.parent for path in (Path(__file__).parents[2] / "examples").glob("*/script.scl"))
NOW = "2027-01-01T00:00:00Z"
ROWS = {"id": [1, 2, 3], "due": ["25/04/2024", "03/04/2024", "26/04/2024"], "tags": [["a"], [], ["b"]]}
SCRIPT = "<data> | ParseDates 'due' | Filter (<>.id < 3) | ArraySort <>.due | AddColumn 'twice' (<>.id * 2)"


@pytest.mark.filterwarnings("ignore::datewright.DatewrightWarning")
@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_each_example_gives_what_the_command_line_gives(folder: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(folder)
    files = list(folder.glob("data.*"))
    printed = subprocess.check_output([os.environ["DATEWRIGHT"], "run", "script.scl", *files, "--now", NOW]).decode()
    assert printed
    assert run(Path("script.scl").read_text("utf-8"), *map(Path.read_bytes, files), now=NOW) == printed


def test_pandas_gets_its_own_columns_and_index_back() -> None:
    frame = pd.DataFrame(ROWS, index=[10, 20, 30]).astype({"id": "int8"}).assign(kind=pd.Categorical(["x", "y", "x"]))
    expected = frame.loc[[20, 10]].assign(due=pd.to_datetime(["2024-04-03", "2024-04-25"]).as_unit("ms"), twice=[4, 2])
    pd.testing.assert_frame_equal(run(SCRIPT, frame), expected)
    assert run(SCRIPT, frame.set_index("id")).index.tolist() == [2, 1]


@pytest.mark.parametrize("make", [pl.DataFrame, pa.table])
def test_polars_and_arrow(make: type) -> None:
    frame = make({**ROWS, "price": [Decimal("1.10")] * 3})
    result = run(SCRIPT, frame)
    assert type(result) is type(frame)
    assert pa.table(result).to_pylist()[0] == {
        "id": 2,
        "due": date(2024, 4, 3),
        "tags": [],
        "price": Decimal("1.10"),
        "twice": 4,
    }


def test_a_script_sees_typed_cells() -> None:
    at = pd.to_datetime(["2024-03-30 12:00", None]).tz_localize("Europe/Paris")
    frame = pd.DataFrame({"at": at, "share": [0.5, None], "day": [date(2024, 1, 31), None]})
    assert run("<data> | ToCSV", frame) == "at,share,day\n2024-03-30T12:00:00+01:00,0.5,2024-01-31\n,,\n"
    later = run("<data> | AddColumn 'next' (DateAdd <>.at 1 'Day')", frame)["next"]
    assert (str(later[0]), str(later.dt.tz)) == ("2024-03-31 12:00:00+02:00", "Europe/Paris")


def test_a_frame_loses_nothing() -> None:
    frame = pd.DataFrame({"day": ["2020-01-01", "2020-01-03"], "id": [2**60 + 1, 2]}, index=[7, 9])
    assert run("<data> | ParseDates 'day' | FillDates 'day'", frame)["id"].tolist() == [2**60 + 1, pd.NA, 2]
    assert run("<data> | Summarize By: 'day' Count: 'n'", frame).index.tolist() == [0, 1]
    assert run("<data> | ToCSV", pl.DataFrame({"n": pl.Series([0.1], dtype=pl.Float32)})) == "n\n0.1\n"
    with pytest.raises(ValueError, match="two columns of one name"):
        run("<data>", pd.DataFrame([[1, 2]], columns=["a", "a"]))


def test_text_that_ends_in_a_table_gives_arrow() -> None:
    text = "id;n;when\na;1.50;2 May 2020\nb;;\n"
    for data in (text, text.encode("utf-16")):
        table = run("<data> | FromCSV | ParseDates 'when' | ParseNumbers 'n'", data)
        assert table.to_pydict() == {"id": ["a", "b"], "n": [1.5, None], "when": [date(2020, 5, 2), None]}


def test_errors_warnings_and_rejects() -> None:
    frame = pl.DataFrame({"due": ["2 May 2020", "soon"]})
    with pytest.raises(ScriptError, match=r"line 2, column \d+ of the script: .*soon"):
        run("<data>\n| ParseDates 'due'", frame)
    with pytest.warns(DatewrightWarning, match="blank"):
        result, rejects = run("<data> | ParseDates 'due' ErrorBehavior: 'Blank'", frame, rejects=True)
    assert result["due"].to_list() == [date(2020, 5, 2), None]
    assert rejects["text"].to_list() == ["soon"]
    with pytest.raises(TypeError, match="LazyFrame"):
        run("<data>", frame.lazy())


def test_files_are_the_machines(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("old")
    assert run("- FileWrite 'new' 'a.txt'\n- FileRead 'a.txt'") == "new\n"
    assert os.listdir() == ["a.txt"]
