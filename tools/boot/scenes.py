"""What is tried on the emulated machine. Each scene starts with it switched off."""

from random import Random

from exhibit.puzzle import A, C

from . import person as screen
from .person import Person
from .sticks import STICKS, make_stick

INSTALL_SECONDS = 1800
ROUNDS_OF_CUTS = 5


def check(passed: object, claim: str, seen: object = "") -> None:
    assert passed, f"Not so: {claim} {seen}"
    print(f"ok  {claim} {seen}", flush=True)


def scores(rows: list[dict[str, str]]) -> list[str]:
    return ["{lids} lids, {moves} moves, {fouls} fouls".format(**row) for row in rows if row["outcome"] == "solved"]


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
    person.start_calibrating()
    machine.wait(9)
    person.keep("calibrating")
    person.finish_moving()
    person.tap(screen.AGREE)
    person.see(screen.CALIBRATED, "calibrated")
    check(True, "It starts in set-up, finds the bridge and calibrates, by touch alone.")

    person.tap(screen.PLAY)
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
            names = {row["name"] for row in person.logbook()}
            check({"Zoë", "Arjun"} <= names, "A sheet is imported from it.")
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
    person.switch_on("release-1.1")
    person.solve()
    person.see_result("result-on-1.1")
    files = "cat /var/lib/hanoi/{settings,calibration}.toml"
    before, set_up = person.logbook(), machine.terminal(files)
    check("Upgraded and running" in run_installer(person), "The installer upgrades release 1.1 while it runs.")
    person.stand_tower()
    person.solve()
    person.see_result("result-today")
    after = person.logbook()
    kept = [{column: row[column] for column in before[0]} for row in after[: len(before)]]
    check(kept == before and machine.terminal(files) == set_up, "Its results, settings and calibration are unchanged.")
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
    person.solve(last=-1)
    person.machine.wait(chance.uniform(0.5, 4))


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


def power_cuts(person: Person) -> None:
    machine, chance = person.machine, Random(0)
    person.switch_on("ready")
    saved = scores(person.logbook())
    for number, moment in enumerate([cut_in_game, cut_in_save, cut_in_calibration, cut_in_save] * ROUNDS_OF_CUTS, 1):
        moment(person, chance)
        page = person.look()
        person.keep(moment.__name__)
        machine.cut_power()
        person.switch_on("back")
        check(True, f"Cut {number}, {moment.__name__}: it is back at the game, and knows the tower.")
        if moment is cut_in_save:
            shown = bool(page.find(screen.RESULT)) and not page.find(screen.UNSAVED)
            before, saved = len(saved), scores(person.logbook())
            seen = f"{'shown' if shown else 'not yet shown'}, {before} games before and {len(saved)} after"
            check(len(saved) >= before + shown, "No result that was shown is lost:", seen)
