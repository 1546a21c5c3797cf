"""Part of `make words`: brings each shipped language into line with the messages, and counts what is untranslated."""

import polib

from exhibit.kiosk.languages import SHIPPED
from exhibit.kiosk.po_files import ENGLISH_PLURALS

HEADER = """The exhibit's messages. Copy this file to add a language: see docs/languages.md.
Set Plural-Forms to your language's own rule. Poedit does that for you. By hand:
  0 and 1 take the singular, as in French:  nplurals=2; plural=(n > 1);
  there is no plural, as in Indonesian:     nplurals=1; plural=0;"""

if __name__ == "__main__":
    messages = polib.pofile(str(SHIPPED / "messages.pot"), wrapwidth=0)
    messages.header = HEADER
    messages.metadata = {"Content-Type": "text/plain; charset=utf-8", "Plural-Forms": ENGLISH_PLURALS}
    messages.save()
    for path in sorted(SHIPPED.glob("*.po")):
        catalogue = polib.pofile(str(path), wrapwidth=0)
        known = {entry.msgid: entry for entry in catalogue}
        catalogue.clear()
        for message in messages:
            entry = known.get(message.msgid, message)
            entry.msgid_plural, entry.occurrences = message.msgid_plural, message.occurrences
            entry.comment, entry.flags = message.comment, message.flags
            catalogue.append(entry)
        catalogue.save()
        print(f"{path.name}: {len(catalogue.untranslated_entries())} of {len(catalogue)} still to translate")
