"""Every sentence is marked, and each language has it, with the same fields."""

import argparse
import inspect
import re
from pathlib import Path

import pytest

import translations
from perceptron_core import InputError, train, use_language
from perceptron_core.base.catalogues import FOLDER, fields_differ, forms_of, read_catalogue
from perceptron_core.base.language import _, language_in_use
from perceptron_lab.cli.parser import OF_ARGPARSE
from unmarked import unmarked_in

CATALOGUES = sorted(FOLDER.glob("*.po"))
CHINESE = [each for each in read_catalogue(FOLDER / "zh_CN.po") if each.id]
HEADER = 'msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=utf-8\\n"\n\n'


def test_every_sentence_in_the_source_is_marked():
    found = {str(path): unmarked_in(path.read_text("utf-8")) for path in translations.SOURCES}
    assert len(found) > 300
    assert not {path: texts for path, texts in found.items() if texts}


@pytest.mark.parametrize(
    "source",
    [
        'raise InputError("There is no such row.")',
        'text = f"It took {count} updates."',
        'text = _(f"It took {count} updates.")',
        'label.setText("done")',
        'button("Save", save)',
        'TITLES = {"a": "Canvas"}',
        'html = "<p>so it must halt</p>"',
        'board.label("title", at, "«title|Proof»")',
    ],
)
def test_what_counts_as_unmarked(source):
    assert len(unmarked_in(source)) == 1


def test_the_players_page_has_no_words_of_its_own():
    page = (translations.ROOT / "assets/perceptron_assets/player/player.html").read_text("utf-8")
    shown = re.findall(r'>([^<>]+)<|(?:aria-label|placeholder|title|alt)="([^"]*)"', page)
    assert not re.findall("[A-Za-z]+", re.sub(r"\$\w+", "", " ".join(map("".join, shown))))


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_language_has_every_sentence_with_its_fields(path):
    def texts(catalogue):
        return {(each.context, *forms_of(each.id)) for each in catalogue if each.id}

    catalogue = read_catalogue(path)
    assert catalogue.locale_identifier == path.stem
    assert not texts(translations.template()) ^ texts(catalogue), "run scripts/translations.py"
    assert not translations.untranslated(catalogue)
    assert not [each.id for each in catalogue if each.id and fields_differ(each)]


def test_the_script_leaves_a_finished_language_as_it_is(tmp_path, monkeypatch):
    (copy := tmp_path / "zh_CN.po").write_bytes((FOLDER / "zh_CN.po").read_bytes())
    monkeypatch.setattr("translations.FOLDER", tmp_path)
    monkeypatch.setattr("sys.argv", ["translations.py"])
    translations.main()
    entries = [(each.context, each.id, each.string) for each in read_catalogue(copy) if each.id]
    assert entries == [(each.context, each.id, each.string) for each in CHINESE]
    assert "#," not in copy.read_text("utf-8")


def test_argparse_still_has_the_sentences_that_we_translate():
    source = inspect.getsource(argparse)
    assert [each for each in OF_ARGPARSE if repr(each)[1:-1] not in source] == []


def test_the_chinese_keeps_to_its_list_of_terms():
    readme = (translations.ROOT / "README.zh_CN.md").read_text("utf-8")
    terms = dict(re.findall(r"^\| (\w[\w ]*) \| ([a-z][a-z ]+) \|", readme, re.MULTILINE))
    assert {"感知机", "超平面", "误分类点", "对偶形式", "学习率"} <= terms.keys()
    for chinese, english in terms.items():
        using = [each for each in CHINESE if english in " ".join(forms_of(each.id)).lower()]
        assert any(chinese in forms_of(each.string)[0] for each in using), english
    all_text = "".join(forms_of(each.string)[0] for each in CHINESE)
    assert not re.findall("感知器|权重|偏差|学习速率|错分|步长 η", all_text)


def test_the_chinese_has_chinese_punctuation():
    texts = (forms_of(each.string)[0] for each in CHINESE)
    assert not [
        text for text in texts if re.search(r"[一-鿿][,.;?!(](?!&)|[一-鿿]: |[，。：；？] ", text)
    ]


def test_python_is_english_until_it_is_asked():
    for language, words in (("zh-cn", "必须大于 0"), ("en_US.UTF-8", "greater than 0")):
        use_language(language)
        with pytest.raises(InputError, match=words):
            train([[1], [2]], [1, -1], eta=0)
    with pytest.raises(InputError, match="en, zh_CN"):
        use_language("zh_TW")


def test_a_new_language_is_one_file(tmp_path, monkeypatch, capsys):
    for owner in ("translations", "perceptron_core.base.catalogues"):
        monkeypatch.setattr(f"{owner}.FOLDER", tmp_path)
    monkeypatch.setattr("sys.argv", ["translations.py", "ru"])
    translations.main()
    count = len(CHINESE)
    assert capsys.readouterr().out == f"ru.po: {count} of {count} left to translate\n"
    begun = (path := tmp_path / "ru.po").read_text("utf-8")
    assert "nplurals=3" in begun
    filled = begun.replace('msgid "Canvas"\nmsgstr ""', 'msgid "Canvas"\nmsgstr "Холст"')
    path.write_text(filled, "utf-8-sig", newline="\r\n")  # as Notepad may save it
    use_language("ru")
    assert (language_in_use(), _("Canvas"), _("Plots"), _("")) == ("ru", "Холст", "Plots", "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            HEADER + 'msgid "Wrote {name}."\nmsgstr "{Name} geschrieben."',
            "line 4 does not have the same placeholders",
        ),
        (HEADER + 'msgid "Wrote {name}."\nmsgstr "{name.__class__}"', "the same placeholders"),
        (HEADER + 'msgid "Wrote {name}."\nmsgstr "{name} }"', "the same placeholders"),
        (HEADER + 'msgid "«good|Right.»"\nmsgstr "«gut|Richtig.»"', "the same placeholders"),
        ('msgid "Canvas"\nmsgstr "Leinwand"', "has no Language entry"),
        ("x,y,label\n1,2,1", "not a .po file"),
        (HEADER.replace("de", "de\\nPlural-Forms: nplurals=2; plural=x;"), "Plural-Forms"),
        *(
            (HEADER.replace("de", f"de\\nPlural-Forms: nplurals=2; plural={rule};"), "Plural-Forms")
            for rule in ("n/0", "n%00", "1/n", "n/(n-12345)")
        ),
    ],
)
def test_a_faulty_file_is_refused_and_the_language_stays(tmp_path, content, message):
    Path(path := tmp_path / "de.po").write_text(content, "utf-8")
    with pytest.raises(InputError, match=message):
        use_language(path)
    assert language_in_use() == "en"
