"""The ways into each part of the kiosk. A part is imported when it is first opened, which keeps start-up short."""

from exhibit.kiosk.screen import Kiosk, Screen


def open_result(kiosk: Kiosk) -> None:
    from .result import ResultScreen

    if kiosk.snapshot.result:
        kiosk.open(ResultScreen(kiosk, kiosk.snapshot.result))


def open_menu(kiosk: Kiosk) -> None:
    from .menu import MenuScreen

    kiosk.open(MenuScreen(kiosk))


def open_lessons(kiosk: Kiosk) -> None:
    from .lessons.menu import LessonsMenu

    kiosk.open(LessonsMenu(kiosk))


def idle_lesson(kiosk: Kiosk, turn: int) -> Screen:
    from .lessons.menu import idle_lesson

    return idle_lesson(kiosk, turn)


def open_viva(kiosk: Kiosk) -> None:
    from .viva.question import VivaScreen

    kiosk.open(VivaScreen(kiosk))


def open_records(kiosk: Kiosk) -> None:
    from .records.leaderboard import LeaderboardScreen

    kiosk.open(LeaderboardScreen(kiosk))


def open_setup(kiosk: Kiosk) -> None:
    from .service.choose_sensor import ChooseSensorScreen

    kiosk.open(ChooseSensorScreen(kiosk))


def open_service(kiosk: Kiosk) -> None:
    from .service.menu import ServiceScreen

    kiosk.home()
    kiosk.open(ServiceScreen(kiosk))


def open_further(kiosk: Kiosk) -> None:
    from .lessons.further import FurtherMenu

    kiosk.open(FurtherMenu(kiosk))


def open_trials(kiosk: Kiosk) -> None:
    from .records.trials import TrialsScreen

    kiosk.open(TrialsScreen(kiosk))


def open_stopwatch(kiosk: Kiosk) -> None:
    from .stopwatch import StopwatchScreen

    kiosk.open(StopwatchScreen(kiosk))


def open_way_home(kiosk: Kiosk) -> None:
    from .way_home import WayHomeScreen

    kiosk.open(WayHomeScreen(kiosk))
