"""The HTML proof, in a real Chromium."""

import re
import shlex
import shutil

import pytest
from helpers import EXAMPLE, entry, family, findings, glyphs_file, run, saved, shift, sound_font
from scripts import hebrew_font, with_low_anchor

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


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def run_commands(page):
    for command in page.inner_text("#lines").splitlines():
        result = run(*shlex.split(command)[1:])
        assert result.exit_code == 0, result.output


def places(page, picture):
    """Of each glyph, in reading order."""
    paths = page.locator(picture).first.locator("> g > path").all()
    return [float(re.search(r"\(([-\d.e]+)", path.get_attribute("transform"))[1]) for path in paths]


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


def test_marks_values_place_and_text_outlast_a_reload_but_not_a_change_of_the_font(proof, example):
    page = proof(example)
    press(page, "a", "j", "Shift+ArrowRight", "f", "j", "p")
    page.fill("#own-text", "Tokyo")
    commands = page.inner_text("#lines")
    page.reload()
    for again in (page, proof(example, "--top", 30)):
        assert again.inner_text("#lines") == commands and "=" in commands
        assert again.inner_text("#place").startswith("3 of ") and again.input_value("#own-text") == "Tokyo"
    run("fix", example, findings(example)[-1].id)
    assert proof(example).is_hidden("#commands")


def test_paragraphs_and_own_text_show_all_the_chosen_changes(proof, example):
    to, va = (next(x for x in findings(example) if x.pairs[0] == pair) for pair in (("T", "o"), ("V", "A")))
    page = proof(example)
    for search in ("/T/o", "/V/A"):
        page.fill("#search", search)
        press(page, "Enter", "f")
    press(page, "p")
    assert page.locator("#paragraphs .now path").count() > 250 and "2 MARKED FIXES" in page.inner_text("#text")
    page.fill("#own-text", "ToVA ſo")
    now, fixed = (places(page, f"#paragraphs .{state} svg") for state in ("now", "tried"))
    assert [b - a for a, b in zip(now, fixed, strict=True)] == [0, to.shift, to.shift, to.shift + va.shift]
    assert page.inner_text("#unset").endswith("ſo") and page.locator("#paragraphs section").count() == 2


def test_printing_gives_every_filtered_finding_in_dark_ink(proof, example):
    page = proof(example, "--top", 12)
    press(page, "t")
    page.select_option("#rule", "too-loose")
    shown = page.locator("#list li:visible").count()
    page.evaluate(
        "addEventListener('beforeprint', () => window.printed = $('sheets').querySelectorAll('article').length)"
    )
    page.pdf()
    assert 1 < page.evaluate("printed") == shown < 12
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("getComputedStyle(document.querySelector('article svg')).fill") == "rgb(23, 23, 26)"
    assert page.is_hidden("nav") and page.is_visible("article >> nth=1")


def test_punctuation_in_a_hebrew_word_runs_right_to_left_and_numbers_keep_their_order(proof, tmp_path):
    font = hebrew_font()
    font.kerning["ר", "."] = 400
    (tmp_path / "text.txt").write_text("אמר.", "utf-8")
    page = proof(saved(font, tmp_path / "Font.ufo"), "--text", tmp_path / "text.txt")
    page.fill("#search", "אמר.")
    word = places(page, ".now svg >> nth=1")
    assert len(word) == 4 and word == sorted(word, reverse=True)
    assert page.inner_text("h2 bdi[dir=rtl]") == "אמר."
    lefts = page.evaluate("""() => {
        const text = [...document.querySelector("h2").childNodes].find((node) => node.data?.includes("400"));
        return [0, 1].map((at) => {
            const range = new Range(), start = text.data.indexOf("400") + at;
            range.setStart(text, start), range.setEnd(text, start + 1);
            return range.getBoundingClientRect().left;
        });
    }""")
    assert lefts[0] < lefts[1]


def test_every_entry_glyph_and_master_of_a_fix_is_shown_first(proof, tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    for font in fonts.values():
        font.groups["public.kern1.Y"].remove("Y")
        shift(font, ["r"], "right", -110)
    path = family(tmp_path, fonts)
    found = findings(path, select=["collision"])
    page = proof(path, "--select", "collision")
    written = [x for x in found if x.shared_id == found[0].shared_id]
    assert page.locator("#written figure").count() == sum(len(x.changes) for x in written) > 4
    assert page.locator("#written h4").all_inner_texts() == ["W400", "W900"]
    assert "goes into @Y, in every master: Y." in proof(path, "--select", "missing-group").inner_text("#written")


def test_a_margin_that_a_metrics_key_governs_says_so_and_cannot_be_marked_to_fix(proof, font, tmp_path):
    shift(font, ["h"], "right", 60)
    path = glyphs_file(tmp_path / "Font.glyphs", font)
    path.write_text(path.read_text().replace("glyphname = h;", 'glyphname = h;\nmetricRight = "=n";'))
    page = proof(path)
    press(page, "f")
    page.select_option("#all", "fix")
    assert "metrics key" in page.inner_text("#by-hand") and page.locator("#fix").count() == 0
    assert page.is_hidden("#commands")


def test_each_master_shows_its_own_margin(proof, tmp_path):
    fonts = {weight: sound_font() for weight in (400, 900)}
    shift(fonts[400], ["h"], "right", 60)
    page = proof(family(tmp_path, fonts), "--select", "sidebearing")
    margins = [round(kernlint.load(font).margin("h", "right")) for font in fonts.values()]
    captions = [" ".join(text.split()) for text in page.locator("#masters figcaption").all_inner_texts()]
    assert captions == [f"W400 right margin {margins[0]}", f"W900 right margin {margins[1]}"]


def test_runs_of_three_differing_groups_and_housekeeping_have_pictures(proof, tmp_path):
    fonts = {weight: sound_font() for weight in (400, 700, 900)}
    fonts[400].kerning.update({("f", "space"): -150, ("space", "public.kern2.T"): -160, ("T", "e"): -90})
    fonts[400].kerning["public.kern1.gone", "A"] = fonts[400].kerning["lost", "V"] = -20
    fonts[400].groups["public.kern1.gone"] = []
    fonts[400].groups["public.kern1.Y"].remove("Yacute")
    path = family(tmp_path, fonts)
    assert proof(path, "--select", "collision").get_attribute(".now svg", "aria-label") == "f space T"
    page = proof(path, "--select", "groups-differ")
    assert page.get_attribute(".now svg", "aria-label").startswith("Yacute ") and "IN @Y NOW" in page.inner_text("main")
    assert places(page, ".now svg") != places(page, ".tried svg")
    for rule, drawn in {"redundant-exception": "T e", "empty-group": "A", "unknown-name": "V"}.items():
        assert proof(path, "--select", rule).get_attribute("main svg", "aria-label") == drawn


def test_a_shaped_word_is_drawn_with_its_contact_and_its_anchor_moved(proof, tmp_path):
    path = saved(with_low_anchor(), tmp_path / "Font.ufo")
    page = proof(path)
    assert page.locator(".now .contact").count() == 2 and "top anchor of uni0645.init" in page.inner_text("#written")
    assert page.inner_html(".now .waterfall") != page.inner_html(".tried .waterfall")


@pytest.mark.parametrize("width", [1024, 800])
def test_stepping_in_a_small_window_shows_the_next_finding_from_its_top(proof, example, width):
    page = proof(example, "--top", 17)
    page.set_viewport_size({"width": width, "height": 600})
    page.evaluate("$('pane').scrollTop = 500")
    press(page, "j", "j")
    assert page.inner_text("#place") == "3 of 17" and page.inner_text("h1") == "Example Sans"
    assert 0 < page.locator("h2").bounding_box()["y"] < page.locator(".now svg").first.bounding_box()["y"] < 300
    assert page.locator("#list").bounding_box()["height"] > 350
    assert page.evaluate(
        "[...document.querySelectorAll('.filters select')].every((x) => x.scrollWidth <= x.clientWidth)"
    )


@pytest.mark.parametrize("search", ["gje", "/uni0403/o", "Ѓo"])
def test_search_knows_names_pasted_pairs_and_letters_and_enter_leaves_it(proof, font, tmp_path, search):
    font.kerning[entry("T", "o")] = 90
    font.renameGlyph("T", "uni0403")
    font["uni0403"].unicodes = [0x403]
    font["o"].unicodes, font.kerning[entry("r", "period")] = [0x43E], -170
    font.groups["public.kern1.T"] = font.groups["public.kern2.T"] = ["uni0403"]
    page = proof(saved(font, tmp_path / "Font.ufo"))
    page.fill("#search", search.replace("Ѓo", "Ѓо"))
    press(page, "Enter", "f")
    assert page.inner_text("h2").startswith("Ѓ") and page.inner_text("#lines").startswith("kernlint fix")
    assert "r period" not in page.inner_text("#list") and not page.input_value("#search").endswith("f")


def test_commands_work_from_any_folder_and_are_quoted_for_powershell(proof, example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = findings(shutil.move(example, "it's.ufo"))[0]
    page = proof("it's.ufo")
    press(page, "f")
    monkeypatch.chdir(tmp_path.parent)
    run_commands(page)
    page.select_option("#shell", "powershell")
    assert page.inner_text("#lines") == f"kernlint fix '{tmp_path}/it''s.ufo' '{first.id}'"


def test_hundreds_of_choices_go_through_a_file(proof, example, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    page = proof(example, "--top", 200)
    page.select_option("#all", "accept")
    press(page, "f")
    with page.expect_download() as saving:
        page.click("#save")
    saving.value.save_as(tmp_path / "Downloads" / saving.value.suggested_filename)
    assert len(page.inner_text("#lines")) < 500
    run_commands(page)
    assert len(example.with_name("Example.ufo.kernlint.jsonl").read_text().splitlines()) > 150 and not findings(example)


def test_a_diff_is_drawn_before_and_after_in_a_word_and_in_paragraphs(proof, font, tmp_path):
    font.kerning[entry("V", "A")] = 0
    page = proof("diff", EXAMPLE, saved(font, tmp_path / "New.ufo"))
    page.fill("#search", "/T/o")
    assert places(page, ".tried svg")[1] - places(page, ".now svg")[1] == -90
    press(page, "Enter", "p")
    assert places(page, "#paragraphs .now svg") != places(page, "#paragraphs .tried svg")


def test_proposals_are_sorted_by_use_and_only_those_taken_are_written(proof, font, tmp_path):
    font.kerning.clear()
    font.groups.clear()
    path = saved(font, tmp_path / "Bare.ufo")
    page = proof("suggest", path, "--hand", "tighter")
    rows = page.locator("#list li span").all_text_contents()
    assert rows.index("T o") < len(rows) / 5
    page.fill("#search", "/T/")
    page.select_option("#all", "take")
    page.fill("#search", "/T/a")
    press(page, "Enter", "r")
    page.fill("#search", "/T/o")
    press(page, "Enter")
    page.fill("#slider", "-77")
    assert "goes into @o" in page.inner_text("#written")
    run_commands(page)
    kerning = kernlint.load(path).master.kerning
    assert (kerning.value("T", "e"), kerning.value("T", "a"), kerning.value("A", "V")) == (-77, 0, 0)
    assert kerning.value("T", "A") < 0
