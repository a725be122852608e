"""A language made from the source: a third longer than English, and with three plural forms.

Tests get it through the fixture `made_up_language`. Every word of it has an `ö`, so English that
never went through the catalogue stands out.
"""

import io
import math
import re
from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from make.translations import source_messages

messages = cache(source_messages)

CODE = "xx"
PLURAL_ENDINGS = ("", "ä", "ü")  # for 1, for 2 to 4, and for the rest

# Format fields and the codes of strftime stay as they are.
_WORD = re.compile(r"\{[^}]*\}|%\w|([^\W\d_]+)")


def stretch(text):
    words = [found for found in _WORD.finditer(text) if found[1]]
    spare = max(0, math.ceil(len(_WORD.sub(lambda it: it[1] or "", text)) / 3) - len(words))
    extra = {it.start(): 1 + (spare + n) // len(words) for n, it in enumerate(words)}
    return _WORD.sub(lambda it: it[0] + "ö" * extra.get(it.start(), 0), text)


@cache
def compiled():
    catalogue = Catalog("cs", fuzzy=False)  # for the plural rule of Czech
    for message in filter(lambda message: message.id, messages()):
        if message.pluralizable:
            one, many = map(stretch, message.id)
            text = tuple(map("".join, zip((one, many, many), PLURAL_ENDINGS, strict=True)))
        else:
            text = stretch(message.id)
        catalogue.add(message.id, text, context=message.context)
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def install(locale_folder):
    path = locale_folder / CODE / "LC_MESSAGES" / "fourfall.mo"
    path.parent.mkdir(parents=True)
    path.write_bytes(compiled())
