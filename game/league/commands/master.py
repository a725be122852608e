"""The master's commands: `league new`, `start`, `run` and `rule`."""

import argparse
import sys
import time
from random import Random

from game.errors import InputError
from game.i18n import _, pgettext
from game.league.history import FolderNotReadyError
from game.league.master import Master, Outcome
from game.league.rules import log, rulings
from game.league.rules.evaluation import Conditions
from game.league.rules.order_text import lines_in
from game.league.rules.orders import Order, Reason
from game.league.rules.rulings import Ruling
from game.league.rules.state import League, Rules, clean_title
from game.sharing.problems import problem_from
from game.terminal.signals import on_leaving_signals

_WATCH_PAUSE = 2.0


def new(args: argparse.Namespace) -> int:
    title = clean_title(args.name or "") or clean_title(args.dir.resolve().name) or _("League")
    rules = Rules(title, args.days, args.division_size, args.delete)
    _print_round(Master(args.folder, args.dir).found(rules))
    print(_("Players join with: {command}").format(command="fourfall league join DIR --name NAME"))
    return 0


def start(args: argparse.Namespace) -> int:
    outcome = Master(args.folder, args.dir).run(lambda it: rulings.start_season(it, Random()))
    _print_round(outcome)
    _print_agenda(outcome.league)
    return 0


def run(args: argparse.Namespace) -> int:
    master = Master(args.folder, args.dir)
    conditions = Conditions.MET if args.yes else Conditions.ASK
    if args.watch:
        return _watch(master, conditions)
    outcome = master.run(conditions=conditions)
    _print_round(outcome)
    if outcome.round is None:
        print(_("Nothing new since round {number}.").format(number=outcome.league.round))
    league = outcome.league
    if sys.stdin.isatty() and sys.stdout.isatty():
        league = _ask(master, league)
    _print_agenda(league)
    return 0


def _watch(master: Master, conditions: Conditions) -> int:
    """It waits out a folder that goes away, but not a second master."""
    caught: list[int] = []
    outcome: Outcome | str = master.run(conditions=conditions)
    shown = None
    with on_leaving_signals(caught.append):
        while True:
            if isinstance(outcome, Outcome) and outcome.round:
                _print_round(outcome)
            if (news := _watch_news(outcome)) != shown:
                print(*news, sep="\n", end="\n" * bool(news), flush=True)
                shown = news
            for _step in range(20):
                if caught:
                    return 0
                time.sleep(_WATCH_PAUSE / 20)
            outcome = _try_round(master, conditions)


def _try_round(master: Master, conditions: Conditions) -> Outcome | str:
    try:
        return master.run(conditions=conditions)
    except OSError as error:
        return problem_from(error).reason
    except FolderNotReadyError as error:
        return str(error)


def _watch_news(outcome: Outcome | str) -> list[str]:
    if isinstance(outcome, str):
        return [_("waiting for the folder: {reason}").format(reason=outcome)]
    return _agenda(outcome.league)


def rule(args: argparse.Namespace) -> int:
    master = Master(args.folder, args.dir)
    if args.ruling is None:
        print("\n".join(_agenda(master.official())) or _("Nothing needs the master."))
        return 0
    taking_over = args.ruling == "take-over"
    outcome = master.take_over(args.force) if taking_over else master.run(_ruling(args))
    _print_round(outcome)
    _print_agenda(outcome.league)
    return 0


def _ruling(args: argparse.Namespace) -> Ruling:
    choices: dict[str, Ruling] = {
        "correct": lambda it: rulings.correct(it, args.number, lines_in(args.lines)),
        "accept": lambda it: rulings.accept(it, args.number),
        "reject": lambda it: rulings.reject(it, args.number),
        "yes": lambda it: rulings.answer(it, args.number, True),
        "no": lambda it: rulings.answer(it, args.number, False),
        "forfeit": lambda it: rulings.forfeit(it, args.game),
        "extend": lambda it: rulings.extend(it, args.game, args.days),
        "withdraw": lambda it: rulings.withdraw(it, args.player),
    }
    return choices[args.ruling]


def _ask(master: Master, league: League) -> League:
    """Put each case to a master who sits at the terminal. Enter leaves it."""
    left: set[int] = set()
    while numbers := sorted(league.cases.keys() - left):
        number = numbers[0]
        print(f"\n{_case(league, number)}")
        try:
            ruling = _read_ruling(number, league.pending[number])
            if ruling is None:
                left.add(number)
            else:
                _print_round(outcome := master.run(ruling))
                league = outcome.league
        except EOFError:
            print()
            break
        except InputError as error:
            print(error)
            league = master.official()
    return league


def _read_ruling(number: int, order: Order) -> Ruling | None:
    if order.hold is Reason.QUESTION:
        word = input(_("Is it met? y for yes, n for no, Enter to leave it: ")).strip().lower()
        # Translators: the letter that is typed for yes.
        yes = word[:1] in ("y", pgettext("answer", "y"))
        if not yes and word[:1] != "n":
            return None
        return lambda it: rulings.answer(it, number, yes)
    choices = [
        *([_("the corrected line")] if rulings.can_correct(order) else []),
        *([_("+ to accept it")] if rulings.can_accept(order) else []),
        _("- to reject it"),
        _("Enter to leave it"),
    ]
    word = input(_("Type {choices}: ").format(choices=", ".join(choices))).strip()
    if word in ("+", "-"):
        return lambda it: (rulings.accept if word == "+" else rulings.reject)(it, number)
    return (lambda it: rulings.correct(it, number, lines_in(word.split()))) if word else None


def _print_round(outcome: Outcome) -> None:
    if outcome.round:
        print(log.entry(outcome.league, outcome.round).rstrip(), flush=True)
    if outcome.warning:
        print(f"fourfall: {outcome.warning}", file=sys.stderr)


def _case(league: League, number: int) -> str:
    order = league.pending[number]
    author = member.name + ", " if (member := league.member(order.player)) else ""
    return f"[{number}] {author}{log.about(league, order)}"


def _agenda(league: League) -> list[str]:
    lines = [_case(league, number) for number in league.cases]
    lines += [log.overdue(league, game) for game in league.overdue(time.time())]
    if lines:
        hint = _("For the master to rule on ({command}):")
        return [hint.format(command="fourfall league rule --help"), *(f"  {it}" for it in lines)]
    return [f"{log.season(league)}."] if league.is_finished else []


def _print_agenda(league: League) -> None:
    for line in _agenda(league):
        print(line)
