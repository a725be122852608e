"""A master's rounds for a front end that must not wait: one at a time, on a thread."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.ai.worker import Job
from game.errors import GameError
from game.league.master import Master, RoundResult, read_letters
from game.league.rules import log, order_file
from game.league.rules.orders import Order
from game.league.rules.rulings import Ruling
from game.sharing.problems import problem_from
from game.store.folder import DataFolder

Work = Callable[[Master], RoundResult]

_PAUSE = 3.0  # seconds between automatic rounds
_ROUNDS_SHOWN, _LINES_SHOWN, _NEWS_SHOWN = 12, 200, 6


def attempt(work: Work, master: Master) -> RoundResult | str:
    """Do the work, and return its result or why there is none."""
    try:
        return work(master)
    except OSError as error:
        return problem_from(error).reason
    except GameError as error:
        return str(error)


class MasterQueue:
    def __init__(self, data: DataFolder, folder: Path) -> None:
        self.is_automatic = False
        self.log: tuple[str, ...] = ()  # the lines of the latest rounds, the newest round first
        self.trouble = ""  # of the last automatic round
        self._logged = ""  # the round with which `log` begins
        self.cases: dict[int, Order] = {}  # as their authors wrote them
        self._refusal = ""
        self._news: list[str] = []
        self._master = Master(data, folder)
        self._asked: deque[Work] = deque()
        self._job: Job[RoundResult | str] | None = None
        self._is_asked = False  # The running job is one that the master asked for.
        self._waited = _PAUSE

    @property
    def is_busy(self) -> bool:
        return bool(self._asked) or self._is_asked

    def run(self, ruling: Ruling | None = None) -> None:
        self._asked.append(lambda master: master.run(ruling))

    def hand_in(self, mail: Path | str) -> None:
        """Read a mail from a file, or as it was pasted, and run a round."""

        def work(master: Master) -> RoundResult:
            if isinstance(mail, Path):
                return master.run(letters=read_letters(mail))
            data = mail.encode(errors="replace")
            return master.run(letters=[order_file.read("clipboard.txt", data, handed_in=True)])

        self._asked.append(work)

    def take_news(self) -> str:
        """Return what only the master is told, once."""
        news, self._news = self._news, []
        return "\n".join(news[:_NEWS_SHOWN] + ["…"] * (len(news) > _NEWS_SHOWN))

    def take_over(self) -> None:
        self._asked.append(Master.take_over)

    def take_refusal(self) -> str:
        """Return why the last thing asked for was not done, once."""
        refusal, self._refusal = self._refusal, ""
        return refusal

    def tick(self, dt: float, is_master: bool) -> None:
        self._waited += dt
        if self._job and (result := self._job.result()) is not None:
            self._note(result)
            self._job, self._is_asked, self._waited = None, False, 0.0
        is_time = is_master and self.is_automatic and self._waited >= _PAUSE
        if self._job is None and (self._asked or is_time):
            self._is_asked = bool(self._asked)
            work = self._asked.popleft() if self._asked else Master.run
            self._job = Job(lambda _stop: attempt(partial(self._work, work), self._master))

    def _work(self, work: Work, master: Master) -> RoundResult:
        result = work(master)
        if (league := result.league).head != self._logged:
            text = "".join(
                log.brief_entry(league, it) for it in master.latest_rounds(league, _ROUNDS_SHOWN)
            )
            self.log = tuple(filter(None, text.split("\n")))[:_LINES_SHOWN]
            self.cases, self._logged = master.cases(league), league.head
        return result

    def _note(self, result: RoundResult | str) -> None:
        if isinstance(result, str) and self._is_asked:
            self._refusal = result
        elif isinstance(result, str):
            self.trouble = result
        else:
            self.trouble = result.warning
            self._news += result.news

    def close(self, patience: float) -> None:
        """Wait for the rulings that were asked for. An automatic round may be cut short."""
        while self.is_busy and (self._job is None or self._job.wait(patience) is not None):
            self.tick(0.0, is_master=False)
