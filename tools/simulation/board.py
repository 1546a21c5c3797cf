"""The simulated board behind the real drivers, with drift and faults."""

from collections.abc import Iterator
from copy import copy

from msgspec.structs import replace

from hardware.protocol import FULL_SCALE
from hardware.rig import Rig, open_rig
from hardware.sensor import Lights, Reading, Values
from hardware.simulated.board import MAX_BACKLOG_SECONDS, PEGS, PHYSICS
from hardware.simulated.physics import Gesture, Physics
from hardware.wiring import Wiring
from tools.simulation.bridge import Bridge
from tools.simulation.chips import Header
from tools.simulation.drift import NO_DRIFT, Drift
from tools.simulation.faults import Fault
from tools.simulation.gestures import PlayableBoard
from tools.simulation.grip import NO_GRIP, Grip, GrippingHands
from tools.simulation.physics import DisturbedReeds, DriftingFsrs, DriftingLoadCells, DriftingPhysics

MAX_STEP_SECONDS = 0.05  # the hands wait for a stalled program, so that no gesture falls between two polls
FULL_SCALES = {"loadcell": FULL_SCALE - 1, "fsr": 1023, "reed": 0b111111}


class SimulatedBoard(PlayableBoard):
    """A board with `owned` lids, and a tower of `lids` of them on `peg`. An HX711's `rate` is 80 or 10."""

    _first_drift = NO_DRIFT

    def __init__(
        self,
        kind: str,
        wiring: Wiring | None = None,
        lids: int = 3,
        seed: int = 0,
        *,
        peg: int = 0,
        owned: int = 6,
        rate: float | None = None,
    ) -> None:
        self.owned, self._rate = owned, rate or PHYSICS[kind].rate
        super().__init__(kind, lids, peg, seed)
        if self.owned not in range(3, 7) or sum(map(len, self.stacks)) > self.owned:
            raise ValueError(f"A board has 3 to 6 lids, and its tower no more: not {self.stacks} of {self.owned}.")
        hands = GrippingHands(self.stacks)
        hands.queue = self._hands.queue
        self._hands: GrippingHands = hands
        self._wiring = replace(wiring or Wiring(), serial_port="auto")
        self._header = Header(kind, self._wiring)
        self._bridge = Bridge(seed) if kind == "loadcell" else None
        self._values: Values = (0, 0, 0)
        self._fault: Fault | None = None
        self._faulty_peg = 0

    def open_rig(self) -> Rig:
        return open_rig(self._kind, self._wiring, self._header, self._bridge)

    def outputs(self) -> tuple[Lights, Lights, float | None]:
        """The red LEDs, the green LEDs and the buzzer's tone, as read back from the pins."""
        return (self._bridge or self._header).outputs()

    def advance(self, now: float) -> None:
        """Let time pass until `now`. Call it before each poll of the rig."""
        if self._switched_on is None:
            self._switched_on = now
        age = now - self._switched_on
        if self._bridge is None:
            self._header.values = self._sample(age, min(age - self.age, MAX_STEP_SECONDS))
            return
        interval = 1 / self._rate
        self.age = max(self.age, age - MAX_BACKLOG_SECONDS)
        while (due := self.age + interval) <= age:
            self._bridge.send(due, self._sample(due, interval))

    def hold(self, grip: Grip = NO_GRIP) -> None:
        """Keep the other hand on a peg, through the gestures that follow. With no grip, let go."""
        self._hands.change_grip(Gesture(self.stacks, (), 0, 0, 0), grip)

    def set_fault(self, fault: Fault | None, peg: int = 0) -> None:
        """Replace the present fault, at once."""
        self._fault, self._faulty_peg = fault, peg
        if self._bridge:
            self._bridge.set_fault(fault)

    def set_drift(self, drift: Drift) -> None:
        """Replace the present drift, at once."""
        if isinstance(self._physics, DriftingPhysics):
            self._physics.set_drift(drift)
        if self._bridge:
            self._bridge.clock_speed = drift.clock

    def calibration_readings(self, drift: Drift = NO_DRIFT) -> Iterator[Reading]:
        twin = copy(self)
        twin._first_drift = drift
        return PlayableBoard.calibration_readings(twin)

    def _new_physics(self) -> Physics:
        physics: Physics
        match self._kind:
            case "loadcell":
                physics = DriftingLoadCells(self._seed, self._rate)
            case "fsr":
                physics = DriftingFsrs(self._seed)
            case _:
                physics = DisturbedReeds(self._seed)
        physics.rate = self._rate
        if isinstance(physics, DriftingPhysics):
            physics.set_drift(self._first_drift)
        return physics

    def _sample(self, age: float, hands_move: float) -> Values:
        a, b, c = self._with_fault(list(super()._sample(age, hands_move)))
        self._values = a, b, c
        return self._values

    def _with_fault(self, counts: list[int | None]) -> list[int | None]:
        peg = self._faulty_peg
        match self._fault:
            case Fault.STUCK:
                counts[peg] = self._values[peg]
            case Fault.SATURATED:
                counts[peg] = FULL_SCALES[self._kind]
            case Fault.DEAD:
                counts[peg] = None if self._bridge else 0
            case Fault.UNPLUGGED:
                return [0, 0, 0]
            case Fault.GARBAGE:
                return [self._random.randint(0, FULL_SCALES[self._kind]) for _ in PEGS]
        return counts
