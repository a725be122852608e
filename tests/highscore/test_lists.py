from hypothesis import given
from hypothesis import strategies as st

from game.engine.names import name_key
from game.highscore import layout
from game.highscore.file import dump_lists, load_lists
from game.highscore.lists import Entry, ListName, Lists, place_of
from game.play.journals import new_key

EXAMPLE = (
    "HEINZ 678, HEINZ 567, HEINZ 503, NICKI 445, KATJA 440, NICKI 390, HEINZ 377, "
    "PETER 50, KATJA 33, AXEL 9"
)

results = st.lists(
    st.tuples(
        st.sampled_from(["Jörg", "JÖRG", "Иван", "Łucja", "Al", "al"]),
        st.integers(0, 40),
        st.integers(0, 10),
        st.integers(0, 30),
    ),
    max_size=130,
)


def entries_of(drawn):
    return [
        Entry(new_key(), name, points, "", float(time), rung) for name, points, rung, time in drawn
    ]


def added(entries):
    lists = Lists()
    for entry in entries:
        lists = lists.adding(entry)
    return lists


def spelled(entries):
    return ", ".join(f"{entry.name} {entry.score}" for entry in entries)


def test_the_worked_example():
    rows = [row.split() for row in EXAMPLE.split(", ")]
    lists = added(Entry(new_key(), name, int(points)) for name, points in reversed(rows))
    assert spelled(lists.eternal) == EXAMPLE
    assert spelled(lists.personal) == "HEINZ 678, NICKI 445, KATJA 440, PETER 50, AXEL 9"
    georg = Entry(new_key(), "GEORG", 400)
    lists = lists.adding(georg)
    assert (place_of(georg.id, lists.eternal), place_of(georg.id, lists.personal)) == (6, 4)


@given(results)
def test_each_list_keeps_its_rules(drawn):
    entries = entries_of(drawn)
    lists, age = added(entries), {entry.id: index for index, entry in enumerate(entries)}
    ranked = sorted(entries, key=lambda entry: (-entry.score, age[entry.id]))
    assert list(lists.eternal) == ranked[:100]
    firsts = [
        e
        for n, e in enumerate(ranked)
        if name_key(e.name) not in {name_key(b.name) for b in ranked[:n]}
    ]
    assert list(lists.personal) == firsts
    fast = sorted((e for e in entries if e.rung >= 4), key=lambda e: (e.seconds, age[e.id]))
    assert list(lists.fastest) == fast[:100]


@given(results, results)
def test_merging_twice_adds_nothing_and_the_file_keeps_all(one, other):
    theirs = added(entries_of(other))
    merged = added(entries_of(one)).merged(theirs)
    assert merged.merged(theirs) == merged == load_lists(dump_lists(merged))


def test_a_name_pushed_off_the_eternal_list_stays_on_the_personal_one():
    lists = added(
        [Entry(new_key(), "AXEL", 9), *(Entry(new_key(), "HEINZ", 500) for _ in range(100))]
    )
    assert {entry.name for entry in lists.eternal} == {"HEINZ"}
    assert spelled(lists.personal) == "HEINZ 500, AXEL 9"


def test_a_list_stored_out_of_order_is_sorted():
    stored = [
        {"id": new_key(), "name": name, "score": points} for name, points in (("B", 5), ("A", 9))
    ]
    assert spelled(load_lists({"eternal": stored}).eternal) == "A 9, B 5"


def test_free_places_count_down_but_never_above_the_entry_before():
    def values(entries, length):
        return [row.value for row in layout.rows(ListName.ETERNAL, entries, length)]

    assert values([], 17) == [*map(str, range(30, 0, -2)), "0", "0"]
    assert values([Entry(new_key(), "AXEL", 25)], 5) == ["25", "25", "25", "24", "22"]
    assert layout.rows(ListName.FASTEST, [], 5)[0][1:3] == ("(EMPTY)", "-")


def test_the_classic_layout_lines_up():
    entries = [Entry(new_key(), "W" * 30, 107100), Entry(new_key(), "Jörg", 9)]
    lines = layout.as_text(ListName.ETERNAL, entries, 15).splitlines()[1:]
    assert lines[1] == "PLACE  2: Jörg" + "." * 29 + "      9"
    assert len({len(line) for line in lines}) == 1
