"""The master's commands: `league new`, `start`, `run` and `rule`."""

import argparse
import sys
import time
from random import Random

from game.errors import InputError
from game.i18n import _, pgettext
from game.league.chain import FolderNotReadyError
from game.league.master import Master, RoundResult, read_letters
from game.league.rules import log, rulings
from game.league.rules.evaluation import Conditions
from game.league.rules.order_line import lines_in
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
    master = Master(args.folder, args.dir)
    result = master.run(lambda it: rulings.start_season(it, Random()))
    _print_round(result)
    _print_agenda(master, result.league)
    return 0


def run(args: argparse.Namespace) -> int:
    master = Master(args.folder, args.dir)
    conditions = Conditions.MET if args.yes else Conditions.ASK
    if args.watch:
        return _watch(master, conditions)
    return _conclude(master, master.run(conditions=conditions))


def hand_in(args: argparse.Namespace) -> int:
    master = Master(args.folder, args.dir)
    letters = [it for path in args.files for it in read_letters(path)]
    return _conclude(master, master.run(letters=letters))


def _conclude(master: Master, result: RoundResult) -> int:
    _print_round(result)
    if result.round is None:
        print(_("Nothing new since round {number}.").format(number=result.league.round))
    league = result.league
    if sys.stdin.isatty() and sys.stdout.isatty():
        league = _ask(master, league)
    _print_agenda(master, league)
    return 0


def _watch(master: Master, conditions: Conditions) -> int:
    """Run round after round. This waits out a folder that goes away, but not a second master."""
    caught: list[int] = []
    result: RoundResult | str = master.run(conditions=conditions)
    shown = None
    with on_leaving_signals(caught.append):
        while True:
            if isinstance(result, RoundResult) and (result.round or result.news):
                _print_round(result)
            if (news := _watch_news(master, result)) != shown:
                print(*news, sep="\n", end="\n" * bool(news), flush=True)
                shown = news
            for _step in range(20):
                if caught:
                    return 0
                time.sleep(_WATCH_PAUSE / 20)
            result = _try_round(master, conditions)


def _try_round(master: Master, conditions: Conditions) -> RoundResult | str:
    try:
        return master.run(conditions=conditions)
    except OSError as error:
        return problem_from(error).reason
    except FolderNotReadyError as error:
        return str(error)


def _watch_news(master: Master, result: RoundResult | str) -> list[str]:
    if isinstance(result, str):
        return [_("waiting for the folder: {reason}").format(reason=result)]
    return _agenda(master, result.league)


def rule(args: argparse.Namespace) -> int:
    master = Master(args.folder, args.dir)
    if args.ruling is None:
        print("\n".join(_agenda(master, master.official())) or _("Nothing needs the master."))
        return 0
    taking_over = args.ruling == "take-over"
    result = master.take_over(args.force) if taking_over else master.run(_ruling(args))
    _print_round(result)
    _print_agenda(master, result.league)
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
        "take-back": lambda it: rulings.take_back(it, args.game, args.to),
        "rename": lambda it: rulings.rename(it, args.player, args.name),
    }
    return choices[args.ruling]


def _ask(master: Master, league: League) -> League:
    """Put each case to a master who sits at the terminal. Enter leaves it."""
    left: set[int] = set()
    while numbers := sorted(league.cases.keys() - left):
        number = numbers[0]
        print(f"\n{_case(league, number, master.cases(league)[number])}")
        try:
            ruling = _read_ruling(number, league.pending[number])
            if ruling is None:
                left.add(number)
            else:
                _print_round(result := master.run(ruling))
                league = result.league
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


def _print_round(result: RoundResult) -> None:
    if result.round:
        print(log.entry(result.league, result.round).rstrip(), flush=True)
    for sentence in result.news:
        print(sentence, flush=True)
    if result.warning:
        print(f"fourfall: {result.warning}", file=sys.stderr)


def _case(league: League, number: int, order: Order) -> str:
    author = member.name + ", " if (member := league.member(order.player)) else ""
    return f"[{number}] {author}{log.about(league, order, private=True)}"


def _agenda(master: Master, league: League) -> list[str]:
    lines = [_case(league, *case) for case in master.cases(league).items()]
    lines += [log.overdue(league, game) for game in league.overdue(time.time())]
    if lines:
        hint = _("For the master to rule on ({command}):")
        return [hint.format(command="fourfall league rule --help"), *(f"  {it}" for it in lines)]
    return [f"{log.season(league)}."] if league.is_finished else []


def _print_agenda(master: Master, league: League) -> None:
    for line in _agenda(master, league):
        print(line)
