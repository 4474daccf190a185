"""The manual's examples. A `text` fence after one is what it prints."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
EXAMPLES = re.findall(r"^```python\n(.*?)^```\n\n```text\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


def test_every_example_has_its_output() -> None:
    assert len(EXAMPLES) == MANUAL.count("```python\n") > 0


@pytest.mark.parametrize(("code", "output"), EXAMPLES)
def test_example(code: str, output: str, capsys: pytest.CaptureFixture[str]) -> None:
    exec(code, {})
    assert capsys.readouterr().out == output
