"""The lessons. The learner always has the amber balls, and the coach plays the other side."""

from typing import NamedTuple

from game.engine import Board, parse_moves, parse_peg
from game.i18n import N_


class Step(NamedTuple):
    moves: str  # that lead to the position
    task: str
    answers: str  # pegs; "any", or "not d1"
    praise: str
    clue: str = ""  # after a wrong answer
    other_win: str = ""  # a peg that wins as well, but is not what the step teaches
    reply: str = ""  # the coach's next ball: a peg, or "same" for on top of the answer
    counts: bool = False  # the threats are marked, and the safe moves numbered
    shows_threes: bool = False  # from the start, and not only after a try

    @property
    def board(self) -> Board:
        return Board.after(parse_moves(self.moves))

    @property
    def right_pegs(self) -> list[int]:
        first, *rest = self.answers.split()
        if first in ("any", "not"):
            return [peg for peg in self.board.legal_pegs if peg not in map(parse_peg, rest)]
        return parse_moves(self.answers)

    def reply_to(self, peg: int) -> int | None:
        if not self.reply:
            return None
        return peg if self.reply == "same" else parse_peg(self.reply)


class Lesson(NamedTuple):
    id: str  # stored in profiles, so it never changes
    title: str
    steps: tuple[Step, ...]


_FOLLOW_THE_LINE = N_("Not that peg. Follow the drawn line to its free cell.")
_DOUBLE = "a1 a3 b1 b4 d2 c2 d3 b2"
_STACKED = "a1 d2 d2 d4 d4 a3 d3 b4 d3 c3 b1 a2"
_ENDING = (
    "d2 c1 a2 d3 b4 b3 d2 a2 b1 d4 d3 b2 c3 d2 a3 a2 c3 c3 c2 a4 a1 c4 b3 c1 a4 c3 d4 b4 b3 a2 "
    "a4 d3 d2 b2 a1 a3 b2 d4 a4 d4 d3 b1 b1 a1 c1 b4 a1 b1 c1 c4 b2 d1 b3 d1 d1 b4 c4 d1 c4 a3"
)
_THREE_SAFE_MOVES = (
    "a1 c1 b1 a2 d1 c2 b2 a3 d2 b3 c3 d3 a4 d4 b4 a1 c4 b2 c1 c2 d1 d2 a2 a3 b3 a4 c3 b4 d3 d4 "
    "c4 d1 a1 a2 c1 b2 c2 c3 d2 d3 b3 a4 b4 c4 d4 c1 a1 d1 a2 d2 b2 c3 b3 a4 d3 b4 c4 d4"
)
_THREAT_TO_MAKE = (
    "a1 b1 b2 c1 c2 d1 d2 a2 b3 a3 a4 c3 b4 d3 c4 d4 a1 b1 d1 c1 b2 a2 a3 c2 c3 b3 b4 d3 c4 a4 "
    "b1 d4 c1 a1 d1 b2 b3 c2 c3 a3 a4 b4 d4 c4 b1 a1 c1 b3 b2 c3 c2 a4 a3 b4 c4 d4"
)
_THREAT_TO_GIVE_UP = (
    "b1 a1 c1 b2 d1 d2 a2 a3 c2 a4 b3 c4 c3 d4 d3 b1 b4 a2 d1 b2 d2 c2 a3 b3 c3 a4 d3 c4 b4 d4 "
    "b1 d1 a2 d2 b2 a3 c2 b3 c3 d3 a4 b4 c4 b1 d4 a2 d1 d2 b2 a3 c2 b3 d3 c3 a4 c4 b4 d4"
)
_ONE_BEHIND = (
    "c1 a1 d1 b1 a2 b2 c2 d2 c3 a3 d3 b3 a4 c4 b4 d4 a1 c1 b1 d1 b2 a2 d2 a3 b3 c3 a4 d3 c4 b4 "
    "b1 a1 d1 b3 a2 d3 b2 b4 d2 c4 a3 b1 c3 b2 a1 d2 d1 a3 a2 b3 c3 c4 b4"
)
_ONE_EACH = (
    "c1 a1 a2 b1 b3 d1 d3 b2 b4 c2 c4 d2 d4 a3 a1 c3 c1 a4 b2 d1 c2 a2 d2 c3 a3 d3 b3 b4 a1 c4 "
    "d1 c1 c2 b2 d2 b3 a3 b4 c3 a1 d3 c1 c4 d2 d1 a3 b2 b3 c3 d3 b4 c4"
)
_CELL_TO_SHARE = (
    "a3 d3 d4 a4 d1 a1 c4 c2 b2 b4 b3 b1 b4 b3 b1 c4 c2 c3 d3 d2 a4 c1 a2 d1 c3 a2 d2 d3 c1 d2 "
    "a2 d4 a1 b1 b2 b3 b1 c3 a1 d2 c4 a1 c4 c1 a2 c1"
)

LESSONS = (
    Lesson("first-ball", N_("The first ball"), (
        Step(
            "",
            N_("The four grids are the layers of one cube. Four cells above each other "
               "make a peg. Drop a ball on any peg."),
            "any",
            N_("It fell all the way down to layer 1. The lit cells are where balls can land next."),
        ),
        Step(
            "a1 c2",
            N_("Balls stack. Drop yours on peg c2, on top of mine."),
            "c2",
            N_("It stopped on layer 2. A peg holds four balls."),
            N_("Peg c2 is in column c and row 2. Try again."),
        ),
    )),
    Lesson("straight-lines", N_("Four easy lines"), (
        Step(
            "a1 a4 b1 c4 c1 b3",
            N_("Four of your balls in a straight line win. Finish your row."),
            "d1",
            N_("A row. Every layer has four of them."),
            _FOLLOW_THE_LINE,
        ),
        Step(
            "b1 d4 b2 a3 b4 d1",
            N_("A column runs from front to back, and the gap may be anywhere. Finish it."),
            "b3",
            N_("A column. Every layer has four of those, too."),
            _FOLLOW_THE_LINE,
        ),
        Step(
            "a1 c1 b2 a3 d4 d2",
            N_("A diagonal crosses a layer from corner to corner. Finish it."),
            "c3",
            N_("A diagonal. Every layer has two."),
            _FOLLOW_THE_LINE,
        ),
        Step(
            "c2 a1 c2 d4 c2 a4",
            N_("Four balls on one peg are a line as well. Finish yours."),
            "c2",
            N_("Straight up a peg: the same cell in every grid."),
            _FOLLOW_THE_LINE,
        ),
    )),
    Lesson("rising-lines", N_("Three hidden lines"), (
        Step(
            "a2 a1 d2 d2 b2 d2 b2 c2 d2 c2",
            N_("Lines can climb like stairs: one cell sideways, one layer up. "
               "Finish the stairs along row 2."),
            "c2",
            N_("A rising row. On the screen, too, it is a straight line."),
            _FOLLOW_THE_LINE,
        ),
        Step(
            "c1 c3 c3 c4 c3 b3 c4 c4 c4 c2",
            N_("Stairs can also climb from front to back. Finish those in column c."),
            "c2",
            N_("A rising column. Stairs count in both directions."),
            _FOLLOW_THE_LINE,
        ),
        Step(
            "a1 c3 b2 c3 b2 d4 c3 d4 d4 a3",
            N_("The best hidden line runs from a bottom corner through the middle of the cube "
               "to the top. Finish it."),
            "d4",
            N_("Corner to corner. Now you know all seven kinds of line."),
            _FOLLOW_THE_LINE,
        ),
    )),
    Lesson("defence", N_("Staying alive"), (
        Step(
            "a1 a4 b4 b3 d3 c2",
            N_("I have three in a line. That is a threat: block it."),
            "d1",
            N_("Blocked. In a game, hold Shift, the right mouse button or a shoulder button "
               "over a cell to see the lines through it."),
            _FOLLOW_THE_LINE,
        ),
        Step(
            "d2 d2 d4 d3 a1 d3 b3 d4",
            N_("I have three in a line on layer 2, but cannot reach the fourth cell yet. "
               "Play any move that keeps it so."),
            "not d1",
            N_("Right. Never play directly under a cell on which the other side wins."),
            N_("That ball would lift me onto the winning cell. Pick another peg."),
        ),
    )),
    Lesson("double-threats", N_("Double threats"), (
        Step(
            _DOUBLE,
            N_("One threat gets blocked. Two at once win. "
               "Find the peg that gives you two lines of three."),
            "d1",
            N_("You threatened c1 and d4, and I could block only one."),
            N_("Look for the free cell that row 1 and column d share."),
            reply="c1",
        ),
        Step(
            f"{_DOUBLE} d1 c1",
            N_("Now take the other one."),
            "d4",
            N_("A double threat: the quickest way to win."),
            _FOLLOW_THE_LINE,
        ),
        Step(
            _STACKED,
            N_("You would win on d1 in layer 2, but I will not fill the cell below it. "
               "Force me to: make three in row 1, so that d1 must be blocked."),
            "c1",
            N_("Two threats, one on top of the other. I had to block the lower one."),
            N_("You have two balls in row 1. A third one there threatens the last cell."),
            other_win="d1",
            reply="d1",
        ),
        Step(
            f"{_STACKED} c1 d1",
            N_("My block has made the upper cell playable. Win."),
            "d1",
            N_("Stacked threats cannot be stopped."),
            _FOLLOW_THE_LINE,
        ),
    )),
    Lesson("defending", N_("Defending ahead"), (
        Step(
            "c2 a1 b3 d1 c3 a3 d3 c4 a1 d4 a3 a1",
            N_("I have no three yet, but a ball on a4 would make two at once. "
               "Stop that while you can."),
            "a2 a4 b4",
            N_("Take the crossing, or spoil one of the two lines. Afterwards it is too late."),
            N_("Then I play a4. Put your ball on column a or row 4, in layer 1."),
        ),
        Step(
            "c2 c1 a3 d1 d3 c3 a4 c3 c3 d4",
            N_("This time, find it yourself: where do two of my pairs cross? Defend."),
            "a1 b1 b2",
            N_("Before every move, ask what the other side's last ball is after."),
            N_("Then I play a1, where row 1 meets a diagonal."),
        ),
    )),
    Lesson("openings", N_("A good opening"), (
        Step(
            "",
            N_("Most cells lie on four lines. The corners of the cube lie on seven. Take one."),
            "a1 d1 a4 d4",
            N_("Strong players begin with the corners of layer 1."),
            N_("That cell lies on only four lines. Try a corner."),
        ),
        Step(
            "a1 d1",
            N_("I know that too. Take another corner while there is one."),
            "a4 d4",
            N_("Two corners share a line, and leave many more open."),
            N_("Two corners of layer 1 are still free."),
        ),
        Step(
            "a1 c2",
            N_("The eight cells in the heart of the cube also lie on seven lines. "
               "I have made one of them playable. Take it."),
            "c2",
            N_("So think twice before you play in the middle of layer 1: it opens the cell above."),
            N_("The heart is the middle of layers 2 and 3. Play on top of my ball."),
        ),
    )),
    Lesson("layer-three", N_("Why layer 3 decides"), (
        Step(
            _ENDING,
            N_("Long games end when one side has no safe move left. You would win on c2 in "
               "layer 3. Make me play under it."),
            "a3",
            N_("You used up the last spare move, so I had to play under your threat."),
            N_("Then I would take your winning cell. Is there another free peg?"),
            reply="c2",
        ),
        Step(
            f"{_ENDING} a3 c2",
            N_("Collect your win."),
            "c2",
            N_("On the last free peg, whoever began gets layer 3.\n\n"
               "So if you began, build threats in layer 3. If not, stop them, "
               "or answer each with one of your own."),
            _FOLLOW_THE_LINE,
        ),
    )),
    Lesson("counting", N_("Counting safe moves"), (
        Step(
            _THREE_SAFE_MOVES,
            N_("Nobody wants to play under your threat on b1. Three other cells are left: "
               "you, me, you. Take one."),
            "not b1",
            N_("An odd count on your turn: you get the last safe move, and I run out."),
            N_("Then I block your threat. Take a numbered cell."),
            counts=True,
        ),
        Step(
            _THREAT_TO_MAKE,
            N_("Now there is nothing to count yet. Make a threat in layer 3 first."),
            "d3",
            N_("Four safe moves, and I am to move: me, you, me, you. I run out."),
            N_("Look at column d in layer 3: you have two balls there."),
            counts=True,
        ),
        Step(
            _THREAT_TO_GIVE_UP,
            N_("No spare cell is left, and it is your turn. But you have two threats. "
               "Give one up: play under it."),
            "a1 c1",
            N_("I had to block, and that opened one more safe cell: yours. Then I run out."),
            counts=True,
            reply="same",
        ),
    )),
    Lesson("threat-count", N_("The race on layer 3"), (
        Step(
            _ONE_BEHIND,
            N_("This time I began, and I have a threat in layer 3. Unanswered, it wins nine "
               "long games in ten. Make one of your own."),
            "a4",
            N_("One each, and the game is about even. If you move second, you only need to draw "
               "level: with none at all, whoever began wins just one game in three."),
            N_("Look at row 4 in layer 3: you have two balls there."),
            shows_threes=True,
        ),
        Step(
            _ONE_EACH,
            N_("Now you began, and we have one threat each in layer 3. That is not enough "
               "for you. Get ahead."),
            "a2",
            N_("Two against one wins nine in ten again. One behind, you would win one in four."),
            N_("Look at column a in layer 3: you have two balls there."),
            shows_threes=True,
        ),
        Step(
            _CELL_TO_SHARE,
            N_("You began, but the only threat is mine, on a3 in layer 3. "
               "Make a threat on that very cell."),
            "a4",
            N_("A shared cell in layer 3 counts for whoever began: nine wins in ten.\n\n"
               "So count the threats in layer 3. Whoever began needs one more than the other."),
            N_("Look for a line of yours through a3 in layer 3 that lacks one more ball."),
            shows_threes=True,
        ),
    )),
)  # fmt: skip
