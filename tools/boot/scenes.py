"""What is tried on the emulated machine. Each scene starts with it switched off."""

import json
from random import Random
from typing import Any

from exhibit.logbook.disk.schema import EARLIER_VIVAS
from exhibit.puzzle import A, C

from . import person as screen
from .machine import zero_sector
from .person import Person
from .sticks import STICKS, make_stick

INSTALL_SECONDS = 1800
LOGBOOK = "/var/lib/hanoi/logbook.sqlite"
FROZEN_VIVAS = 2  # in the logbook that release 1.2 starts with
ROUNDS_OF_CUTS = 5


def check(passed: object, claim: str, seen: object = "") -> None:
    assert passed, f"Not so: {claim} {seen}"
    print(f"ok  {claim} {seen}", flush=True)


def scores(rows: list[dict[str, str]]) -> list[str]:
    return ["{lids} lids, {moves} moves, {fouls} fouls".format(**row) for row in rows if row["outcome"] == "solved"]


def projects(rows: list[dict[str, str]]) -> list[dict[str, Any]]:
    return [project for row in rows for project in json.loads(row["investigations"] or "[]")]


def written(project: dict[str, Any]) -> dict[str, str]:
    """Release 1.2 leaves blank sections out of its export."""
    return {section: words for section, words in project["words"].items() if words}


def run_installer(person: Person) -> str:
    return person.machine.terminal("mount /mnt && /mnt/today/systemd/install.sh", INSTALL_SECONDS)


def install(person: Person) -> None:
    person.machine.switch_on()
    person.machine.terminal("systemctl is-system-running --wait")
    check("Installed." in run_installer(person), "The installer finishes. The power is cut straight after it.")


def first_start(person: Person) -> None:
    machine = person.machine
    machine.switch_on()
    person.see(screen.SET_UP, "set-up", screen.START_UP_SECONDS)
    person.tap(*screen.TO_LOAD_CELLS)
    person.see(screen.NO_BRIDGE, "no-bridge")
    machine.plug_bridge()
    machine.wait(5)
    person.keep("bench")
    person.tap(screen.TO_CALIBRATE)
    person.start_calibrating()
    machine.wait(9)
    person.keep("calibrating")
    person.finish_moving()
    person.tap(screen.AGREE)
    person.see(screen.CALIBRATED, "calibrated")
    check(True, "It starts in set-up, finds the bridge and calibrates, by touch alone.")

    person.tap(screen.PLAY)
    person.choose_code()
    person.stand_tower()
    person.see(screen.READY, "ready")
    person.solve(last=1)
    person.move(A, C)
    person.finish_moving()
    person.see(screen.FOUL, "foul")
    person.move(C, A)
    person.solve(first=1)
    person.see_result("result")
    logged = scores(person.logbook())
    check(logged == ["3 lids, 7 moves, 1 fouls"], "A game with a foul is logged:", logged)


def unplug(person: Person) -> None:
    machine = person.machine
    person.switch_on("ready")
    person.solve(last=3)
    person.finish_moving()
    machine.unplug_bridge()
    person.see(screen.NO_BRIDGE, "unplugged")
    machine.plug_bridge()
    machine.wait(5)
    person.keep("plugged-in")
    person.solve(first=3)
    person.see_result("result")
    logged = scores(person.logbook())[1:]
    check(logged == ["3 lids, 7 moves, 0 fouls"], "A game goes on after the bridge is unplugged:", logged)


def sticks(person: Person) -> None:
    machine = person.machine
    person.switch_on("ready")
    game = person.logbook()[0]["id"]
    for name, (_, partitions) in STICKS.items():
        stick, device = make_stick(name), f"/dev/sda{len(partitions)}"
        appeared = f"udevadm wait {device}"
        machine.plug_stick(stick)
        machine.terminal(appeared)
        person.service(*screen.TO_COPY)
        if not partitions[-1].formatter:
            check(person.see(screen.UNREADABLE, name), f"The {name} stick is refused.")
        else:
            person.see(screen.SAFE, name)
            machine.pull_stick()
            machine.wait(1)
            machine.plug_stick(stick)
            copy = machine.terminal(f"{appeared} && mount -r {device} /mnt && cat /mnt/*/attempts.csv && umount /mnt")
            check(game in copy, f"The game is on the {name} stick, pulled out as soon as that was called safe.")
        if name == "fat":
            person.service(*screen.TO_IMPORT)
            person.see(screen.SAFE, "imported")
            rows = person.logbook()
            check({"Zoë", "Arjun"} <= {row["name"] for row in rows}, "A sheet is imported from it.")
            person.tap(screen.SAFE)  # which dismisses it
            game = rows[-1]["id"]  # from now on, a copy is of that project
        machine.pull_stick()
        machine.wait(1)


def date_and_buttons(person: Person) -> None:
    machine = person.machine
    person.switch_on("ready")
    year = int(machine.terminal("date +%Y"))
    for step, wanted in ((2, year + 2), (-1, year + 1)):
        person.service(*screen.TO_CLOCK)
        person.turn_year(step)
        person.see(f"{screen.CLOCK_SET}.*{wanted}", f"set-{wanted}")
    machine.cut_power()
    person.switch_on("next-day")
    now = int(machine.terminal("date +%Y"))
    check(now == year + 1, f"The date is set to {year + 2}, then {year + 1}. After a power cut it is", now)

    started = machine.terminal("systemctl show --property InvocationID hanoi")
    machine.press_power_button()
    for keys in ("ctrl-alt-delete", "ctrl-alt-f2", "ctrl-c", "alt-f4", "alt-sysrq-b"):
        machine.press(keys)
    machine.wait(5)
    machine.terminal("journalctl --unit systemd-logind | grep 'Power key pressed'")
    same = machine.terminal("systemctl is-active --quiet hanoi && systemctl show --property InvocationID hanoi")
    check(same == started, "The power button and the console's keys do nothing.")
    person.service(screen.SHUT_DOWN)
    person.see(screen.ALL_SAVED, "shut-down")
    person.tap(screen.SHUT_DOWN)
    check(machine.wait_until_off(120), "Shut down switches it off.")


def upgrade(person: Person) -> None:
    machine = person.machine
    person.switch_on("release-1.2")
    person.solve()
    person.see_result("result-on-1.2")
    files = "cat /var/lib/hanoi/{settings,calibration}.toml"
    before, set_up = person.logbook(), machine.terminal(files)
    check("Upgraded and running" in run_installer(person), "The installer upgrades release 1.2 while it runs.")
    check(machine.terminal(files) == set_up, "Its settings and calibration are unchanged.")
    person.choose_code()
    person.stand_tower()
    person.solve()
    person.see_result("result-today")
    after = person.logbook()
    columns = [column for column in before[0] if column not in ("format", "investigations")]
    kept = [[old[column] == new[column] for column in columns] for old, new in zip(before, after, strict=False)]
    check(len(kept) == len(before) and all(map(all, kept)), f"Its {len(before)} attempts are unchanged, names and all.")
    old, new = projects(before), projects(after)
    words = [{project["variable"]: written(project) for project in each} for each in (old, new)]
    words[1].pop(EARLIER_VIVAS)  # two pupils shared this logbook, so its marks become a project of their own
    check(len(old) > 1 and words[0] == words[1], "Each investigation is a project, with its words:", list(words[1]))
    check(sum(len(project["vivas"]) for project in new) == FROZEN_VIVAS, "The viva marks are there.")
    check(len(scores(after)) == len(scores(before)) + 1, "A new game joins them:", scores(after))


def recovery(person: Person) -> None:
    machine = person.machine
    person.switch_on("ready")
    before = person.logbook()
    machine.terminal("systemctl kill --signal STOP hanoi")
    machine.wait(60)
    machine.terminal("journalctl --unit hanoi | grep 'Watchdog timeout' && systemctl is-active hanoi")
    check(person.see(screen.READY, "after-a-hang"), "The watchdog ends a hang.")

    spoil = "mount /mnt && cp -r /mnt/today /tmp && sed -i s/--kiosk/--broken/ /tmp/today/systemd/hanoi.service"
    said = machine.terminal(f"{spoil} && ! /tmp/today/systemd/install.sh", INSTALL_SECONDS)
    person.see(screen.READY, "put-back", screen.START_UP_SECONDS)
    check("old one is running again" in said and person.logbook() == before, "An upgrade that won't start is undone.")

    left = machine.terminal("/mnt/today/systemd/install.sh --uninstall && test ! -e /opt/hanoi && ls /var/lib/hanoi")
    check("logbook.sqlite" in left and "calibration.toml" in left, "Uninstalling leaves the data.")


def cut_in_game(person: Person, chance: Random) -> None:
    """The lids are left scattered."""
    person.solve(last=chance.randint(1, 5))
    person.finish_moving()
    person.machine.wait(chance.uniform(1, 3))


def cut_in_save(person: Person, chance: Random) -> None:
    """The result is saved, and then shown, in the second or so after the last lid lands."""
    person.solve(last=-1)
    person.board.lift(A)
    person.finish_moving()
    person.board.place(C)
    person.machine.wait(chance.uniform(0.1, 1.5))


def cut_in_calibration(person: Person, chance: Random) -> None:
    """Among the lids, or as the calibration is written."""
    person.service(*screen.TO_RECALIBRATE)
    person.start_calibrating()
    if chance.random() < 0.5:
        person.machine.wait(chance.uniform(1, 20))
    else:
        person.finish_moving()
        person.tap(screen.AGREE)
        person.machine.wait(chance.uniform(0, 0.4))


def play_on(person: Person) -> None:
    """A newcomer finishes the scattered lids, and the next visitor plays the tower back from where it stands."""
    person.switch_on_as_left(screen.SCATTERED, "scattered")
    check(not person.look().find("date may be wrong"), "No notice covers the lids.")
    before = person.logbook()
    check(before[-1]["outcome"] == "interrupted", "The game that was cut off is logged:", before[-1]["move_list"])
    for goal in (C, A):
        person.play_to(goal)
        person.see_result("played-on" if goal == C else "next-game")
    played_on, game = person.logbook()[len(before) :]
    check(played_on["fouls"] == "0", "The newcomer is not buzzed.")
    exact = scores([game]) == ["3 lids, 7 moves, 0 fouls"] and game["uncertain"] == "no"
    check(exact, "The next game is exact:", game["move_list"])


def bad_sector(person: Person) -> None:
    """One sector in the file's header, and then one at the end of its last page."""
    machine = person.machine
    person.switch_on("ready")
    for place in ("first", "last"):
        person.solve()
        person.see_result("result")
        before, size = person.logbook(), int(machine.terminal(f"stat --format %s {LOGBOOK}"))
        machine.cut_power()
        zero_sector(LOGBOOK, 0 if place == "first" else size - 512)
        person.switch_on(f"{place}-sector")
        after = person.logbook()
        check(after == before, f"With the logbook's {place} sector zeroed, it is back with its results:", scores(after))


def power_cuts(person: Person) -> None:
    machine, chance = person.machine, Random(0)
    person.switch_on("ready")
    saved = scores(person.logbook())
    for number, moment in enumerate([cut_in_game, cut_in_save, cut_in_calibration, cut_in_save] * ROUNDS_OF_CUTS, 1):
        moment(person, chance)
        page = person.look()
        person.keep(moment.__name__)
        machine.cut_power()
        if moment is cut_in_game:
            play_on(person)
            saved = scores(person.logbook())
        else:
            person.switch_on("back")
        check(True, f"Cut {number}, {moment.__name__}: it is back at the game, and knows the lids.")
        if moment is cut_in_save:
            shown = bool(page.find(screen.RESULT)) and not page.find(screen.UNSAVED)
            before, saved = len(saved), scores(person.logbook())
            seen = f"{'shown' if shown else 'not yet shown'}, {before} games before and {len(saved)} after"
            check(len(saved) >= before + shown, "No result that was shown is lost:", seen)
