"""A letter's own words in and around a block, where they change its move or give up a game."""

import re
from collections.abc import Iterable, Iterator, Sequence

from game.league.rules import mail
from game.league.rules.order_line import Line, plain_letters, read_lines

_PEG = re.compile(r"(?<![a-z0-9@/])[a-d][1-4](?![a-z0-9@])")
_SENTENCE_END = re.compile(
    r"(?<=\w\w[.!?]\s)(?<!PS\.\s)|(?<=。)|(?<=\n\n)|(?<=\s)(?=P?P\.?S\b)"
    r"|(?<=\n)(?=WHEN |IF |AFTER |FOURFALL )"
)
# After a move, another peg is a second thought in any language. These words only spare the master
# the commonest exceptions: the reader's own ball, the move's purpose, a signature, another order.
_NO_CHOICE = re.compile(
    r"(?i)\b(your|dein\w*)( (move|ball|zug|kugel)( (at|on|to|auf|nach))?)? [a-d][1-4]\b"
    r"|\b(blocks|stops|threatens|threatening|against|instead of) [a-d][1-4]\b"
    r"|\b(block(ier)?t|verhindert|droht|gegen|(an)?statt) [a-d][1-4]\b"
    r"|\b(room|flat|unit|suite|building|haus|raum|zimmer|gebäude|din|galaxy) [a-d][1-4]\b"
    r"|\bb[1-4] \d[a-z]{2}\b|\b(https?://|www\.)\S+|\d-\d+-\d+-\d+\s+\d+\s+[a-d][1-4]"
)
# Above the block, a letter often tells of pegs that its author has thought about and not chosen.
_OTHER_CHOICE = re.compile(
    r"(?i)\b[a-d][1-4] instead\W*$"
    r"|\b(stattdessen|lieber|bitte|korrektur|correction|make that|I mean|please play)\W+[a-d][1-4]"
)
_RETRACTION = re.compile(
    r"(?i)\b(ignore|cancel|vergiss|ignorier\w*) (\w+ ){0,2}(move|order|zug)\b"
    r"|\b(do not|don.t|only) (use|play) (th(is|at)|it)\b(?! (e?-?mail|message|or|for)\b)"
    r"|\b(use|play) (th(is|at)|it) only\b"
    r"|\b(gilt|spiel\w*) (\w+ ){0,2}nur,? (wenn|falls)\b"
    r"|^\W*(P?P\.? ?S\W+)?(but |aber )?(only if|nur,? (wenn|falls))\b"
)
_CONDITION = re.compile(r"WHEN |(IF|AFTER) (\*|[a-dA-D][1-4])")
_IF = re.compile(r"(?i)\W*((but|only|aber|nur) )*(if|when|unless|provided|wenn|falls|sofern)\b")
_RESIGNATION = re.compile(
    r"^RESIGN\b|(?i:\bI (hereby )?(resign|give up)\b|\bgebe? (\w+ ){0,5}auf\W*$)|投了します"
)


def is_changed_by_remark(line: Line) -> bool:
    """Say whether the remark of a move, or of a conditional one, may mean something else."""
    if line.keyword not in ("MOVE", "IF"):
        return False
    others = _pegs(line.remark) - _ordered(line)
    is_doubted = _RETRACTION.search(line.remark) or _RESIGNATION.search(line.remark)
    return bool(others or is_doubted or _IF.match(line.remark))


def second_thought(lines: Sequence[str], body: Sequence[tuple[int, str]]) -> str:
    """Find the sentence around a block, or its comment, that takes a move back or changes it."""
    if not (moves := [pegs for it in read_lines(body) if (pegs := _ordered(it))]):
        return ""
    ordered = set.intersection(*moves)  # One game's peg may be a second thought for another.
    above, below = range(body[0][0] - 1), range(body[-1][0], len(lines))
    comments = (range(number - 1, number) for number, text in body if text.lstrip()[:1] == "#")
    for places in (above, below, *comments):
        for at, sentence in _sentences(lines, places):
            may_choose = places is not above or _OTHER_CHOICE.search(sentence)
            is_change = may_choose and _pegs(sentence) - ordered
            if is_change or _RETRACTION.search(sentence) or _CONDITION.match(sentence):
                return "" if mail.introduces_quote(lines[:at]) else sentence
    return ""


def resignation(lines: Sequence[str], numbers: Iterable[int]) -> int | None:
    """Find the one of these lines in which the author gives up a game in plain words."""
    own = (it for it in numbers if not mail.is_marked(lines[it - 1]))
    number = next((it for it in own if _RESIGNATION.search(lines[it - 1])), None)
    return None if not number or mail.introduces_quote(lines[: number - 1]) else number


def _sentences(lines: Sequence[str], places: range) -> Iterator[tuple[int, str]]:
    """Yield the sentences that are not marked as quoted, each with the place where it begins."""
    start, chosen = places.start, (lines[at] for at in places)
    text = "\n".join("" if mail.is_marked(it) else it.strip() for it in chosen)
    for sentence in _SENTENCE_END.split(plain_letters(text)):
        yield start, " ".join(sentence.split()).removeprefix("END ")
        start += sentence.count("\n")


def _pegs(text: str) -> set[str]:
    return set(_PEG.findall(_NO_CHOICE.sub("", plain_letters(text)).lower()))


def _ordered(line: Line) -> set[str]:
    return set(_PEG.findall(line.fields.lower())) if line.meant == "MOVE" else set()
