"""The HTML proof, in a real Chromium."""

import shlex
import shutil

import pytest
from helpers import entry, family, findings, run, saved, sound_font

import kernlint

playwright = pytest.importorskip("playwright.sync_api")


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-background-networking"])


@pytest.fixture
def proof(browser, tmp_path):
    context, problems = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"]), []

    def open_proof(*arguments):
        run(*arguments, "--format", "html", "--output", tmp_path / "proof.html")
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("request", lambda request: request.url.endswith("proof.html") or problems.append(request.url))
        page.goto((tmp_path / "proof.html").as_uri())
        return page

    yield open_proof
    context.close()
    assert problems == []


def test_marking_findings_gives_commands_that_work(proof, example, tmp_path):
    path = shutil.move(example, tmp_path / "it's $mine.ufo")
    first, second, *others = findings(path)
    page = proof(path)
    for key in ("a", "ArrowDown", "Shift+ArrowRight", "f"):
        page.keyboard.press(key)
    assert page.inner_text("h2") == second.message
    page.click("#copy")
    for command in page.evaluate("navigator.clipboard.readText()").splitlines():
        assert run(*shlex.split(command)[1:]).exit_code == 0
    assert kernlint.load(path).master.kerning.value(*second.pairs[0]) == second.suggested + 10
    assert {finding.id for finding in findings(path)} == {finding.id for finding in others} and first.id not in run(
        path
    ).stdout


def test_the_slider_moves_the_second_glyph_and_the_white(proof, example):
    page = proof(example, "--select", "too-loose")
    page.fill("#search", "T o")

    def place(column):
        return page.get_attribute(f".{column} svg path >> nth=1", "transform"), page.get_attribute(
            f".{column} .white", "points"
        )

    assert place("tried") != place("now") and place("now")[0] == "translate(584)"
    page.fill("#slider", "0")
    assert place("tried") == place("now")


def test_filters_theme_masters_and_collisions(proof, tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    fonts[400].kerning[entry("a", "t")], fonts[900].kerning[entry("P", "A")] = -190, 60
    page = proof(family(tmp_path, fonts))
    assert page.locator(".now .contact").count() == 2 and "W900" in page.inner_text("main")
    page.select_option("#master", "W900")
    assert page.locator("#list li:visible").count() == 1 and page.inner_text("h2").startswith("P A")
    page.select_option("#rule", "collision")
    assert "No finding matches" in page.inner_text("main")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.click("#theme")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light


def test_five_hundred_findings_can_be_stepped_through(proof, example):
    page = proof(example, "--top", 500)
    assert page.locator("#list li").count() == 500
    page.evaluate(
        "for (let n = 0; n < 600; n++) "
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'j', bubbles: true}))"
    )
    assert page.get_attribute("#list li >> nth=499", "aria-current") == "true"


def test_markup_in_names_is_shown_as_text(proof, font, tmp_path):
    name = "</script><img src=x>"
    del font.kerning[entry("T", "o")]
    font.renameGlyph("T", name)
    font.groups["public.kern1.T"] = font.groups["public.kern2.T"] = [name]
    page = proof(saved(font, tmp_path / "a.ufo"))
    assert page.inner_text("h2").startswith(name) and page.locator("img").count() == 0
