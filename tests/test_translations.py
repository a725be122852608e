import gettext
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.catalog import Message
from make.translations import translations

import game
from game.resources import asset
from game.ui.paint.glyphs import glyph
from tests.made_up_language import messages

CATALOGUES = sorted(path.name for path in asset("locale").iterdir())


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def fields(text):
    return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}


def is_sound(message):
    """Whether each form is there, with the placeholders of the English singular or plural."""
    try:
        return all(
            it and fields(it) in map(fields, forms(message.id)) for it in forms(message.string)
        )
    except ValueError:
        return False


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_catalogue_is_complete_and_compiled_and_keeps_every_placeholder(code):
    catalogue = translations(code)
    compiled = gettext.translation("fourfall", asset("locale"), [code])
    advice = "run python build/run.py make.translations and fill in the .po"
    assert {m.id for m in messages()} == {m.id for m in catalogue}, advice
    for message in filter(lambda message: message.id, catalogue):
        assert is_sound(message), message.id
        if isinstance(message.id, str):
            key = f"{message.context}\x04{message.id}" if message.context else message.id
            assert compiled.gettext(key) == message.string, advice
        else:
            assert {compiled.ngettext(*message.id, n) for n in range(30)} <= {*message.string}


@pytest.mark.parametrize("text", ["", "Tour {num}", "Tour", "Tour {number", "{number} {}"])
def test_a_wrong_placeholder_is_found(text):
    assert is_sound(Message("Round {number}", "Tour {number}"))
    assert not is_sound(Message("Round {number}", text))


def test_our_font_has_every_letter_of_both_languages():
    texts = [text for m in translations("de") if m.id for text in (*forms(m.id), *forms(m.string))]
    letters = set("".join(texts) + "".join(texts).upper()) - {"\n"}
    assert [char for char in letters if not (glyph(char, False) and glyph(char, True))] == []


def test_no_message_hides_in_an_f_string_where_the_catalogues_would_miss_it():
    call = re.compile(r"""\bf".*\{[^}"]*\b_\('([^']+)'\)""")
    sources = Path(game.__file__).parent.rglob("*.py")
    found = {text for path in sources for text in call.findall(path.read_text("utf-8"))}
    assert found <= {message.id for message in messages()}
