"""A pupil's project: their words, plan, people and viva marks.

It is stored as named parts, such as "sizes" or "words.question", which are undone and merged one by one.
"""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from exhibit.language import N_

from .names import distinct, key_of, new_id, tidy

MAX_PARAGRAPH_LENGTH = 1000
CODE = re.compile(r"P[1-9]\d{0,3}")
WITH_THE_TIP = N_("With the tip")
ONE_MORE_LID = N_("Number of lids")  # the variable of the investigation that has no conditions

Parts = dict[str, Any]  # each part's value, in JSON's types


class Measure(StrEnum):
    TIME = "time"
    MOVES = "moves"


@dataclass(frozen=True, slots=True)
class Words:
    """What the pupil has written."""

    student: str = ""
    question: str = ""
    prediction: str = ""
    changed: str = ""
    measured: str = ""
    kept_same: str = ""
    conclusion: str = ""
    next_steps: str = ""
    method: str = ""  # empty for the one that the exhibit writes from the plan
    credits: str = ""


class Person(NamedTuple):
    id: str
    number: int
    name: str = ""  # empty once forgotten, and in a copy that was carried here
    same_as: str = ""  # the id of the person that they turned out to be

    @property
    def code(self) -> str:
        return f"P{self.number}"


class Viva(NamedTuple):
    """One judge's marks: each question's text, with True for right, False for not yet, or None if unmarked."""

    id: str
    date: str
    marks: tuple[tuple[str, bool | None], ...]


@dataclass(frozen=True)
class Investigation:
    variable: str  # the thing that is changed
    conditions: tuple[str, ...] = ()  # none when it is the number of lids that changes
    measure: Measure = Measure.TIME
    people: tuple[str, ...] = ()  # the ids of those on the plan. A name will do until it is saved
    sizes: tuple[int, ...] = (3, 4, 5)
    rounds: int = 1
    words: Words = Words()
    in_groups: bool = False  # each person tries only one condition, as nobody can unlearn a tip or swap their age
    groups: tuple[tuple[str, str], ...] = ()  # each person, with their condition
    extra_sheets: tuple[str, ...] = ()  # those ticked for the display board
    id: str = ""  # the same in every copy
    roster: tuple[Person, ...] = ()  # everyone who has joined, in that order
    renamed: tuple[tuple[str, str], ...] = ()  # a condition's first name, which trials store, with its present one
    vivas: tuple[Viva, ...] = ()
    removed: bool = False
    edits: dict[str, str] = field(default_factory=dict, compare=False)  # each part's edit stamps

    @property
    def key(self) -> str:
        return key_of(self.variable)

    @property
    def has_tip(self) -> bool:
        return key_of(WITH_THE_TIP) in map(key_of, self.conditions)

    @property
    def grouped(self) -> bool:
        """Whether each person keeps to one condition. Nobody can unlearn a tip, whatever an older plan says."""
        return self.in_groups or self.has_tip

    @cached_property
    def by_id(self) -> dict[str, Person]:
        return {person.id: person for person in self.roster}

    @cached_property
    def participants(self) -> list[Person]:
        """The roster, without those who turned out to be somebody else."""
        return [person for person in self.roster if self.person(person.id) == person]

    @cached_property
    def by_name(self) -> dict[str, set[str]]:
        """The ids of whoever has each name or code, by its key."""
        ids: dict[str, set[str]] = {}
        for person in self.roster:
            if person.name:
                ids.setdefault(key_of(person.name), set()).add(self.person(person.id).id)
        return {person.code.casefold(): {self.person(person.id).id} for person in self.roster} | ids

    def person(self, id: str) -> Person:
        """Whoever has this id, or the person that they were merged into."""
        person, seen = self.by_id.get(id, Person(id, 0)), set()
        while person.same_as in self.by_id and person.id not in seen:
            seen.add(person.id)
            person = self.by_id[person.same_as]
        return person

    def name_of(self, id: str) -> str:
        """What the pupil's own screens call someone. The code tells namesakes apart."""
        person = self.person(id)
        if not person.name:
            return person.code
        return f"{person.name} ({person.code})" if len(self.by_name[key_of(person.name)]) > 1 else person.name

    def label_of(self, stored: str) -> str:
        """A condition's present name."""
        label = next((new for first, new in self.renamed if key_of(first) == key_of(stored)), stored)
        return next((each for each in self.conditions if key_of(each) == key_of(label)), tidy(label))

    def stored_as(self, condition: str) -> str:
        """A condition's first name."""
        return next((first for first, new in self.renamed if key_of(new) == key_of(condition)), tidy(condition))

    def group_of_each(self) -> dict[str, str]:
        """Each person's condition, if they are in groups. Whoever has none yet joins the smallest group."""
        if not (self.grouped and self.conditions):
            return {}
        chosen = {person: condition for person, condition in self.groups if condition in self.conditions}
        groups = {person: chosen[person] for person in self.people if person in chosen}
        sizes = Counter(groups.values())
        for person in self.people:
            if person not in groups:
                groups[person] = min(self.conditions, key=lambda condition: sizes[condition])
                sizes[groups[person]] += 1
        return groups

    def with_people(self, names: dict[str, str]) -> "Investigation":
        """A copy with these people, as names by id, on the roster. A name such as P7 takes that code if it is free."""
        new = {id: tidy(name) for id, name in names.items() if id not in self.by_id}
        taken = {person.number for person in self.roster}
        coded = {int(name[1:]): id for id, name in new.items() if CODE.fullmatch(name.upper())}
        joined = {id: Person(id, number) for number, id in coded.items() if number not in taken}
        first = max((person.number for person in (*self.roster, *joined.values())), default=0) + 1
        uncoded = (id for id in new if id not in joined)
        others = (Person(id, number, new[id]) for number, id in enumerate(uncoded, first))
        return replace(self, roster=(*self.roster, *joined.values(), *others)) if new else self

    def with_names(self, names: Iterable[str]) -> "Investigation":
        """A copy with a person on the roster for each of these names."""
        return self.with_people({new_id(): name for name in distinct(names) if key_of(name) not in self.by_name})

    def id_of(self, name: str) -> str:
        """The id of whoever has this name or code. Empty if nobody has."""
        return min(self.by_name.get(key_of(name), [""]))

    def with_conditions(self, stored: Iterable[str]) -> "Investigation":
        """A copy that has these conditions too, given by their first names."""
        return replace(self, conditions=distinct([*self.conditions, *map(self.label_of, distinct(stored))]))

    def with_condition_renamed(self, old: str, new: str) -> "Investigation":
        """A copy with a condition renamed. Given another condition's name, the two become one."""
        firsts = [first for first in (*dict(self.renamed), old) if self.label_of(first) == old]
        joined = next((each for each in self.conditions if each != old and key_of(each) == key_of(new)), tidy(new))
        renamed = dict(self.renamed) | dict.fromkeys(firsts, joined)
        return replace(
            self,
            conditions=distinct(joined if each == old else each for each in self.conditions),
            groups=tuple((person, joined if group == old else group) for person, group in self.groups),
            renamed=tuple(renamed.items()),
        )

    def with_person(self, person: Person) -> "Investigation":
        """A copy with someone renamed, or merged into another person, who takes their place on the plan."""
        people = (person.same_as or each if each == person.id else each for each in self.people)
        roster = (person if each.id == person.id else each for each in self.roster)
        return replace(self, people=tuple(people), roster=tuple(roster))

    def enrolled(self) -> "Investigation":
        """A copy with ids in place of any names in `people` and `groups`."""
        plan = self.with_names(person for person in self.people if person not in self.by_id)
        ids = {each: each if each in plan.by_id else plan.id_of(each) for each in self.people}
        groups = tuple((ids[person], condition) for person, condition in self.groups if person in ids)
        return replace(plan, people=tuple(dict.fromkeys(filter(None, ids.values()))), groups=groups)


READY = (
    Investigation(ONE_MORE_LID),
    Investigation(N_("Hand"), (N_("Right hand"), N_("Left hand"))),
    Investigation(N_("First-move tip"), (N_("Without the tip"), WITH_THE_TIP), Measure.MOVES, in_groups=True),
    Investigation(N_("Talking"), (N_("In silence"), N_("While talking"))),
)
READY_LABELS = {label for design in READY for label in (design.variable, *design.conditions)}
_PLAIN_PARTS = ("measure", "rounds", "in_groups", "extra_sheets", "renamed", "removed")


def to_parts(plan: Investigation) -> Parts:
    parts: Parts = {name: getattr(plan, name) for name in _PLAIN_PARTS}
    parts["variable"] = tidy(plan.variable)
    parts["conditions"] = distinct(map(plan.stored_as, plan.conditions))
    parts["sizes"] = sorted(set(plan.sizes))
    parts |= {f"words.{name}": tidy(text, MAX_PARAGRAPH_LENGTH) for name, text in asdict(plan.words).items()}
    parts |= {f"viva.{viva.id}": viva for viva in plan.vivas}
    groups, planned = plan.group_of_each(), set(plan.people)
    for person in plan.roster:  # a group is stored, so that nobody changes theirs when another person leaves
        group = plan.stored_as(groups.get(person.id, ""))
        place = {"planned": person.id in planned, "group": group}
        parts[f"person.{person.id}"] = person._replace(name=tidy(person.name))._asdict() | place
    plain: Parts = json.loads(json.dumps(parts))
    return plain


def from_parts(id: str, parts: Parts, edits: dict[str, str]) -> Investigation:
    def of_kind(kind: str) -> dict[str, Any]:
        return {name.removeprefix(kind): value for name, value in parts.items() if name.startswith(kind)}

    people = sorted(of_kind("person.").values(), key=lambda person: person["number"])
    fields = {
        "variable": ONE_MORE_LID,
        **parts,
        "id": id,
        "conditions": (),
        "words": of_kind("words."),
        "vivas": list(of_kind("viva.").values()),
        "roster": [[person[name] for name in Person._fields] for person in people],
        "people": [person["id"] for person in people if person["planned"]],
    }
    plan = msgspec.convert(fields, Investigation).with_conditions(parts.get("conditions", ()))
    groups = tuple((person["id"], plan.label_of(person["group"])) for person in people if person["group"])
    return replace(plan, groups=groups, edits=edits)


def load(db: sqlite3.Connection, id: str) -> Investigation:
    """A stored project. The id "" holds the visitors' games, and any viva's marks from before the first project."""
    query = "SELECT name, value, edits FROM parts WHERE project = ? AND value != 'null' ORDER BY id"
    rows = db.execute(query, [id]).fetchall()
    parts = {row["name"]: json.loads(row["value"]) for row in rows}
    return from_parts(id, parts, dict(sorted((row["name"], row["edits"]) for row in rows if row["edits"])))


def every_project(db: sqlite3.Connection) -> Iterator[Investigation]:
    """Every project, even if removed, the most recently shown first."""
    for (id,) in db.execute("SELECT id FROM projects ORDER BY chosen DESC").fetchall():
        yield load(db, id)


def investigations(db: sqlite3.Connection) -> list[Investigation]:
    """The projects that have not been removed, the one on show first."""
    return [plan for plan in every_project(db) if not plan.removed]


def current(db: sqlite3.Connection) -> Investigation | None:
    """The project on show."""
    return next((plan for plan in every_project(db) if not plan.removed), None)


def show(db: sqlite3.Connection, id: str) -> None:
    db.execute("UPDATE projects SET chosen = (SELECT max(chosen) + 1 FROM projects) WHERE id = ?", [id])
