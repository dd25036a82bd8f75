"""The proof's round trip, in a real Firefox."""

import shlex
import shutil
from pathlib import Path

import pytest
from helpers import findings, run

import kernlint

webdriver = pytest.importorskip("selenium.webdriver")


@pytest.fixture
def firefox():
    if not (driver := shutil.which("geckodriver")):
        pytest.skip("geckodriver is not installed")
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = str(
        Path(driver).resolve().parent / "FirefoxApp" / "firefox"
    )  # as conda-forge lays it out
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def test_marks_outlast_a_reload_and_give_commands_that_work(firefox, example, tmp_path):
    _, second, *others = findings(example)
    run(example, "--format", "html", "--output", tmp_path / "proof.html")
    firefox.get((tmp_path / "proof.html").as_uri())
    firefox.find_element("tag name", "body").send_keys("a", "j", webdriver.Keys.ARROW_RIGHT, "f")
    firefox.refresh()
    assert firefox.find_element("tag name", "h2").text == second.message
    firefox.find_element("id", "view").click()
    assert len(firefox.find_elements("css selector", "#paragraphs path")) > 500
    for command in firefox.find_element("id", "lines").text.splitlines():
        assert run(*shlex.split(command)[1:]).exit_code == 0
    assert kernlint.load(example).master.kerning.value(*second.pairs[0]) == second.suggested + 1
    assert {finding.id for finding in findings(example)} == {finding.id for finding in others}
