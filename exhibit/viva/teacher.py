"""The file in which a teacher adds or rewords questions. A mistake costs only the question that it is in."""

import re
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from exhibit.files import UserError, read_text

from .bank import built_in
from .question import Facts, Question

VERSION = 1
DEFAULT_TOPIC = "From the teacher"
LONGEST = {"question": 160, "answer": 320, "topic": 24, "replaces": 8, "version": 8}
MOST_QUESTIONS = 200
SHORT_LABELS = {"q": "question", "a": "answer"}
CODES = {question.code for question in built_in(Facts((0,), "", []))}

# A spreadsheet puts its own separator where the colon would be. A lone "A," is likelier the start of a sentence.
LABELLED = re.compile(
    r'"?(?:(question|answer|topic|replaces|version)\s*\d*"?\s*[:=;,\t]|([qa])\s*\d*"?\s*[:\t])(.*)', re.I
)
MISSPELT = re.compile(r"(\w+)\s*:")


class Wording(NamedTuple):
    question: str
    answer: str = ""
    topic: str = DEFAULT_TOPIC
    replaces: str = ""


def load_wordings(path: Path) -> tuple[list[Wording], list[str]]:
    """The good questions, and a line about each mistake. No file is no mistake."""
    try:
        return parse_questions(read_text(path), path.name) if path.exists() else ([], [])
    except UserError as error:
        return [], [str(error)]


def parse_questions(text: str, name: str) -> tuple[list[Wording], list[str]]:
    entries: list[tuple[int, dict[str, str]]] = []
    mistakes: list[tuple[int, str]] = []
    label, topic = "", DEFAULT_TOPIC
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if not line.strip(",;\t") or line.startswith("#"):
            label = label if line.startswith("#") else ""
        elif match := LABELLED.fullmatch(line):
            adrift = not label  # nothing joins it to the question above
            label, value = (match[1] or SHORT_LABELS[match[2].lower()]).lower(), _cell(match[3])
            if label == "version" and value != str(VERSION):
                return [], [f"{name}, line {number}: this release reads version {VERSION}. Upgrade the exhibit."]
            if label == "topic" and len(value) > LONGEST[label]:
                mistakes.append((number, f"a topic can have {LONGEST[label]} characters at most. Shorten it."))
            elif label == "topic":
                topic = value or DEFAULT_TOPIC
            elif label == "question":
                entries.append((number, {"question": value, "topic": topic}))
            elif label != "version" and (not entries or label in entries[-1][1] or (adrift and label == "replaces")):
                mistakes.append((number, "this has no question. Put it just under a line that starts “Question:”."))
                label = ""
            elif label != "version":
                entries[-1][1][label] = value
        elif label in ("question", "answer") and not _looks_like_a_label(line):
            entries[-1][1][label] = f"{entries[-1][1][label]} {_cell(line)}".strip()
        elif entries or _looks_like_a_label(line):  # above the first question, it is a title
            mistakes.append((number, "start this line with “Question:”, “Answer:”, “Topic:” or “Replaces:”."))
    good = []
    for count, (number, fields) in enumerate(entries):
        if (
            mistake := f"the file can hold {MOST_QUESTIONS} questions. Remove some."
            if count >= MOST_QUESTIONS
            else _check(fields)
        ):
            mistakes.append((number, mistake))
        else:
            good.append(Wording(**fields))
    if not entries and not mistakes and any(line.strip() and not line.startswith("#") for line in text.splitlines()):
        mistakes.append((1, "no line starts with “Question:”. Write “Question: …”, and “Answer: …” on the next line."))
    return good, [f"{name}, line {number}: {mistake}" for number, mistake in sorted(mistakes)]


def with_wordings(questions: list[Question], wordings: list[Wording]) -> list[Question]:
    by_code = {question.code: question for question in questions}
    for number, wording in enumerate(wordings, start=1):
        if old := by_code.get(wording.replaces.upper()):
            by_code[old.code] = replace(old, text=wording.question, answer=wording.answer or old.answer)
        else:
            topics = {question.topic.casefold(): question.topic for question in by_code.values()}
            topic = topics.get(wording.topic.casefold(), wording.topic)
            by_code[f"T{number}"] = Question(f"T{number}", topic, wording.question, wording.answer)
    return list(by_code.values())


def _cell(text: str) -> str:
    text = re.sub(r"^[ ,;\t]+|(;|,,|(?<=[.?!\"]),)[ ,;\t]*$", "", text).strip()  # a spreadsheet's empty cells
    return " ".join((text[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', text) else text).split())


def _looks_like_a_label(line: str) -> bool:
    match = MISSPELT.match(line)
    return bool(match and get_close_matches(match[1].lower(), LONGEST, cutoff=0.7))


def _check(fields: dict[str, str]) -> str | None:
    if fields["question"].lower().startswith("answer") and "answer" not in fields:
        return "this looks like a table's heading. Put “Question: …” and “Answer: …” on lines of their own."
    if not fields["question"]:
        return "the question is empty. Write it after “Question:”."
    if "replaces" in fields and fields["replaces"].upper() not in CODES:
        return "“Replaces:” needs the code shown above a question in the viva, such as Q1 or M2."
    if not fields.get("answer") and "replaces" not in fields:
        return "this question has no answer. Add a line that starts “Answer:”."
    for label in ("question", "answer"):
        if len(fields.get(label, "")) > LONGEST[label]:
            return f"the {label} is over {LONGEST[label]} characters, too long for the screen. Shorten it."
    return None
