import gettext
from string import Formatter

from make.translations import translations

from game.resources import asset
from game.ui.paint.glyphs import glyph
from tests.made_up_language import messages


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def fields(text):
    return sorted((name, spec) for _text, name, spec, _how in Formatter().parse(text) if name)


def test_german_is_complete_and_compiled():
    german, compiled = translations("de"), gettext.translation("fourfall", asset("locale"), ["de"])
    advice = "run python build/run.py make.translations and fill in the .po"
    assert {m.id for m in messages()} == {m.id for m in german}, advice
    for message in filter(lambda message: message.id, german):
        for source, text in zip(forms(message.id), forms(message.string), strict=True):
            assert text and fields(text) == fields(source), source
        if isinstance(message.id, str):
            key = f"{message.context}\x04{message.id}" if message.context else message.id
            assert compiled.gettext(key) == message.string, advice


def test_our_font_has_every_letter_of_both_languages():
    texts = [text for m in translations("de") if m.id for text in (*forms(m.id), *forms(m.string))]
    letters = set("".join(texts) + "".join(texts).upper()) - {"\n"}
    assert [char for char in letters if not (glyph(char, False) and glyph(char, True))] == []
