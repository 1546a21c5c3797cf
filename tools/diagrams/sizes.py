"""Every size of the woodwork, in millimetres. The drawings and the templates all read it.

Places are measured from a peg's centre, as (to the right, towards the back).
"""

from typing import NamedTuple


class Bolt(NamedTuple):
    thread: int
    length: int

    def __str__(self) -> str:
        return f"M{self.thread} × {self.length}"

    @property
    def clearance(self) -> float:
        """The drill for a hole that it slips through."""
        return self.thread + 0.5

    @property
    def grip(self) -> float:
        """The drill for a hole in which it cuts its own thread."""
        return self.thread - 0.5


THICK_PLY, MIDDLE_PLY, THIN_PLY = 12, 6, 3
CARDBOARD, BASE_LAYERS, BLOCK_LAYERS = 4, 2, 6

PEG_PITCH = 140
PLANK_LENGTH, PLANK_DEPTH = 3 * PEG_PITCH, 180
PLANK_FRONT = -100
PLANK_BACK = PLANK_FRONT + PLANK_DEPTH
FOOT_HEIGHT = 10
LED_DRILL, LED_ROW = 5, -80
LEDS = {"red": (-30, LED_ROW), "green": (30, LED_ROW)}

SMALLEST_LID, LARGEST_LID, LID_HOLE = 45, 100, 12
PENCIL, PENCIL_DRILL = 7.5, 8
BLOCK, PLATFORM = 70, 110
STOPS = [(x, y) for x in (-45, 45) for y in (-45, 45)]

CELL_LENGTH, CELL_SIDE = 80, 12.7
CELL_FRONT = -33  # its free end, far enough forward that the bolts miss the pencil
FREE_HOLES = (CELL_FRONT + 5, CELL_FRONT + 20)
FIXED_HOLES = (CELL_FRONT + 60, CELL_FRONT + 75)
SPACER_LENGTH, SPACER_WIDTH = 30, 20
SPACER_INNER = 5  # from a spacer's inner hole to its end: any more would rest on the part that bends
CELL_GAP = MIDDLE_PLY + CELL_SIDE + MIDDLE_PLY
FIXED_BOLT, FREE_BOLT, CELL_STOP = Bolt(5, 30), Bolt(4, 35), Bolt(4, 40)

FSR_HEAD, FSR_TAIL, FSR_THICKNESS = 18, 47, 0.5
PUCK, PUCK_HEIGHT = 8, 5
FSR_GAP = FSR_THICKNESS + PUCK_HEIGHT
FSR_BLOCK = 45  # small, on a thin platform, so that only about 40 g rests on the puck
FSR_STOP = Bolt(4, 20)
RAIL_FRONT, RAIL_WIDTH, RAIL_HEIGHT = PLATFORM / 2 + 2, 15, MIDDLE_PLY + THIN_PLY

TUBE, TUBE_LENGTH, LADDER_WIDTH = 10, 210, 6
BOBBIN, BOBBIN_HOLE, LID_TOP = 28, 11, 1
LEVEL_PITCH = 2 * THICK_PLY + LID_TOP
MAGNET, MAGNETS_PER_LID, MAGNET_CIRCLE = 3, 3, 17  # each is as tall as it is wide
MAGNET_HEIGHT = THICK_PLY - MAGNET / 2
REED_GLASS, REED_TRIMMED = 10, 20
REED_HEIGHTS = [2 * THICK_PLY + MAGNET_HEIGHT + level * LEVEL_PITCH for level in range(6)]
"""Of each switch's centre above the foot of the tube, which passes through the block and the plank."""
