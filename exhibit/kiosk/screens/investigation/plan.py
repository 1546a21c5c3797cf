"""The design: what is changed, who plays, and with how many lids."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from exhibit.investigation import sentences
from exhibit.investigation.comparison import FEWEST_PAIRS, condition_of
from exhibit.investigation.findings import Findings
from exhibit.investigation.schedule import schedule
from exhibit.kiosk.drawing.box import Box
from exhibit.kiosk.drawing.canvas import Canvas
from exhibit.kiosk.drawing.theme import BODY, GOLD, MUTED, SMALL
from exhibit.kiosk.drawing.widgets import Action, Item, button, choice, menu, stepper
from exhibit.kiosk.screen import Route
from exhibit.kiosk.screens.common import asking
from exhibit.kiosk.screens.common.parts import PickScreen, draw_field, shown
from exhibit.language import N_, _, ngettext
from exhibit.logbook import investigation
from exhibit.logbook.entries import key_of
from exhibit.logbook.investigation import READY, Investigation, Measure

from .tab import Tab

ROUNDS = range(1, 6)
QUESTIONS = (  # one for each ready design
    N_("What does one more lid do?"),
    N_("Is one hand quicker?"),
    N_("Does the tip save moves?"),
    N_("Does talking slow you down?"),
)


class PlanTab(Tab):
    def draw(self, canvas: Canvas, box: Box, found: Findings) -> None:
        plan = found.investigation
        row, box = box.cut_top(64, 8)
        variable, conditions = row.cut_left(290, 8)
        draw_field(
            canvas, variable, _("The thing to change"), sentences.label(plan.variable), self.guarded(self._ask_which)
        )
        ask = self.guarded(self._ask_conditions, found) if plan.conditions else None
        draw_field(canvas, conditions, _("The ways to try"), ", ".join(map(sentences.label, plan.conditions[:6])), ask)
        row, box = box.cut_top(64, 8)
        add, people = row.cut_right(190, 8)
        remove = self.guarded(self._ask_who_leaves, plan) if plan.people else None
        draw_field(canvas, people, _("People"), ", ".join(plan.people[:20]), remove)
        button(canvas, _("Add a person"), add, self.guarded(self._ask_who_joins, found), lit=not plan.people)
        row, box = box.cut_top(78, 10)
        self._draw_choices(canvas, row, plan)
        count, advice = box.cut_top(36, 0)
        total = len(schedule(plan))
        words = ngettext("That makes {count} trial.", "That makes {count} trials.", total)
        canvas.text(words.format(count=total), count, BODY + 3, GOLD, bold=True)
        canvas.text(_advice(plan), advice, BODY, MUTED, valign="top")

    def draw_designs(self, canvas: Canvas, box: Box) -> None:
        """For a logbook with no investigation yet."""
        prompt, box = box.cut_top(40)
        canvas.text(_("What will you change? Pick one thing."), prompt, BODY + 3, align="centre")
        items = [
            Item(shown(design.variable), _(question), self.guarded(self._begin, design))
            for design, question in zip(READY, QUESTIONS, strict=True)
        ]
        items.append(Item(_("My own idea"), _("Name it yourself."), self.guarded(self._ask_own_idea)))
        items.append(
            Item(
                _("Import a sheet"), _("Bring trials from a USB stick."), self.guarded(self.nav.go, Route.IMPORT_SHEET)
            )
        )
        menu(canvas, box, items, 3)

    def _draw_choices(self, canvas: Canvas, box: Box, plan: Investigation) -> None:
        sizes, box = box.cut_left(318, 16)
        rounds, measure = box.cut_left(170, 16)
        for cell, lids in zip(
            _captioned(canvas, sizes, _("Lids")).columns(len(asking.SIZES), 6), asking.SIZES, strict=True
        ):
            button(canvas, str(lids), cell, self.guarded(self._toggle_size, lids), str(lids), lit=lids in plan.sizes)
        place = _captioned(canvas, rounds, _("Rounds"))
        stepper(canvas, place, str(plan.rounds), plan.rounds, ROUNDS, self._setter("rounds"))
        if plan.conditions:
            measures = {Measure.TIME: _("Time"), Measure.MOVES: _("Moves")}
            choice(
                canvas, _captioned(canvas, measure, _("Judge it by")), measures, plan.measure, self._setter("measure")
            )

    def _setter(self, field: str) -> Callable[[Any], object]:
        return lambda value: self.guarded(self.edit, lambda saved: replace(saved, **{field: value}))()

    def _toggle_size(self, lids: int) -> None:
        self.edit(lambda saved: replace(saved, sizes=tuple({*saved.sizes} ^ {lids}) or saved.sizes))

    def _ask_who_joins(self, found: Findings) -> None:
        def join(name: str) -> None:
            self.edit(lambda saved: replace(saved, people=(*saved.people, name)))

        listed = set(map(key_of, found.investigation.people))
        played = investigation.distinct(entry.public_name for entry in found.trials if entry.player not in listed)
        asking.ask_name(self.nav, join, played)

    def _ask_who_leaves(self, plan: Investigation) -> None:
        def leave(name: str) -> None:
            self.edit(lambda saved: replace(saved, people=_without(saved.people, name)))

        options = [(name, partial(leave, name)) for name in plan.people]
        prompt = _("Tap someone to take them off the plan. Trials they have played still count.")
        self.nav.open(PickScreen(self.nav, N_("People"), prompt, options))

    def _ask_conditions(self, found: Findings) -> None:
        def add(condition: str) -> None:
            self.edit(lambda saved: replace(saved, conditions=(*saved.conditions, condition)))

        def remove(condition: str) -> None:
            self.edit(lambda saved: replace(saved, conditions=_without(saved.conditions, condition)))

        conditions = found.investigation.conditions
        used = {condition_of(entry) for entry in found.logged}
        ask = partial(asking.ask_words, self.nav, N_("Add a way"), _("Another way to do it"), add)
        options: list[tuple[str, Action]] = [(_("Add a way"), ask)]
        for condition in conditions:
            if len(conditions) > 2 and key_of(condition) not in used:
                options.append(
                    (_("Remove “{condition}”").format(condition=shown(condition)), partial(remove, condition))
                )
        prompt = _("Two ways are best. A way that has trials can't be removed.")
        self.nav.open(PickScreen(self.nav, N_("The ways to try"), prompt, options))

    def _ask_which(self) -> None:
        def offer(saved: list[Investigation]) -> None:
            unused = [design for design in READY if design.key not in {each.key for each in saved}]
            options: list[tuple[str, Action]] = [
                (shown(each.variable), partial(self._begin, each)) for each in [*saved, *unused]
            ]
            options.append((_("My own idea"), self._ask_own_idea))
            prompt = _("Each has its own words and trials. Nothing is lost by switching.")
            self.nav.open(PickScreen(self.nav, N_("The thing to change"), prompt, options))

        self.jobs.run(partial(self.logbook.read, investigation.investigations), offer)

    def _ask_own_idea(self, *answers: str) -> None:
        questions = (
            (N_("What will you change?"), _("Such as Music")),
            (N_("One way to do it"), _("Such as No music")),
            (N_("The other way"), _("Such as With music")),
        )
        if len(answers) < len(questions):
            asking.ask_words(self.nav, *questions[len(answers)], partial(self._ask_own_idea, *answers))
        elif key_of(answers[1]) == key_of(answers[2]):
            self.nav.say(_("The two ways must be different."))
            self._ask_own_idea(*answers[:2])
        else:
            self._begin(Investigation(answers[0], answers[1:]))

    def _begin(self, design: Investigation) -> None:
        def save() -> None:
            self.logbook.save_investigation(self.logbook.read(investigation.named, design.variable) or design)

        self.change(save)


def _advice(plan: Investigation) -> str:
    if not plan.conditions and len(plan.sizes) < 2:
        return _("Choose at least two sizes of tower.")
    if plan.conditions and plan.people and len(plan.people) * len(plan.sizes) * plan.rounds < FEWEST_PAIRS:
        return _("That is too few to tell. Add people, sizes or rounds.")
    return _("Five people make a good test. Ask each of them first.")


def _captioned(canvas: Canvas, box: Box, caption: str) -> Box:
    top, rest = box.cut_top(26, 2)
    canvas.text(caption, top, SMALL, MUTED)
    return rest


def _without(names: Sequence[str], name: str) -> tuple[str, ...]:
    return tuple(each for each in names if each != name)
