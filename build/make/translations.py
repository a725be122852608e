"""Bring assets/locale/*/fourfall.po in line with the source, and compile it.

For a new language, run this with its code, such as `fr`, fill in the new .po and run this again.
"""

import argparse
import io
from collections.abc import Iterable
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import game
from game.i18n import locale_folder

_KEYWORDS = {**DEFAULT_KEYWORDS, "NP_": DEFAULT_KEYWORDS["pgettext"]}


def source_messages() -> Catalog:
    catalog = Catalog()
    found = extract_from_dir(
        Path(game.__file__).parent, keywords=_KEYWORDS, comment_tags=["Translators:"]
    )
    for _file, _line, message, comments, context in found:
        catalog.add(message, auto_comments=comments, context=context)
    return catalog


def po_file(language: str) -> Path:
    return locale_folder() / language / "LC_MESSAGES" / "fourfall.po"


def translations(language: str) -> Catalog:
    path = po_file(language)
    if not path.exists():
        return Catalog(language, project="Fourfall", header_comment="", fuzzy=False)
    return read_po(io.BytesIO(path.read_bytes()))


def main(new_languages: Iterable[str] = ()) -> None:
    known = (path.parts[-3] for path in locale_folder().glob("*/LC_MESSAGES/fourfall.po"))
    for language in sorted({*known, *new_languages}):
        catalog, path = translations(language), po_file(language)
        catalog.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        # Babel would fill the header with made-up people and addresses.
        catalog.version, catalog.msgid_bugs_address = game.__version__, " "
        catalog.last_translator = catalog.language_team = "The Fourfall authors"
        catalog.revision_date, catalog.header_comment = catalog.creation_date, "# Fourfall"
        for message in catalog:
            message.flags.clear()  # Babel takes a % in any text for a format
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_po(file, catalog, width=100, no_location=True, ignore_obsolete=True)
        with path.with_suffix(".mo").open("wb") as file:
            write_mo(file, catalog)
        missing = [m.id for m in catalog if m.id and not all(m.string or [""])]
        print(f"{path}: {len(missing)} of {len(catalog)} messages are not translated")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new_languages", nargs="*", metavar="CODE")
    main(parser.parse_args().new_languages)
