"""The desk's actions, driven with no terminal."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pytest

from drawsheet.desk.actions import Actions
from drawsheet.desk.desk import Desk
from drawsheet.desk.replies import Done, Interrupted, Question, Refused, Request, Saved, Sentence, Styled, Unfinished
from drawsheet.desk.starting import first_run, importing
from drawsheet.journal.disk import store
from helpers import NOW, load, read, write

FOUR = "Players: Ana, Bo, Cy, Dee\n"
FINISHED = FOUR + "M1 3-1\nM2 3-1\nM3 3-1\n"


@pytest.fixture(autouse=True)
def nothing_is_printed(capfd):
    yield
    assert capfd.readouterr() == ("", "")


def at_the_desk(text=None, **options):
    path = Path("night.txt") if text is None else write(text)
    return Actions(Desk(path, lambda: datetime.fromisoformat(NOW), **options))


def said(reply):
    told = (each.sentence if isinstance(each, Done) else each for each in reply.told)
    sentences = (each.parts for each in told if isinstance(each, Sentence))
    return ["".join(part.text if isinstance(part, Styled) else part for part in parts) for parts in sentences]


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("d 1-3 an", "20:15 M1 Ana 3-1 Dee"),
        ("dee 1-3", "20:15 M1 Ana 3-1 Dee"),
        ("dee won", "20:15 M1 Dee beat Ana"),
        ("dee won 7-?", "20:15 M1 Dee beat Ana 7-?"),
        ("dee won 7-6(4), 3-6, [10-8]", "20:15 M1 Ana 6-7(4) 6-3 [8-10] Dee"),
        ("7:05 pm b 3-1 c # late sheet", "19:05 M2 Bo 3-1 Cy  # late sheet"),
        ("note an v d: new ball", "20:15 note M1 Ana v Dee: new ball"),
        ("note bring: cake", "20:15 note bring: cake"),
        ("Message: Tea at nine", "Message: Tea at nine"),
    ],
)
def test_what_is_typed_is_written_in_full(typed, line):
    reply = at_the_desk(FOUR).enter(typed)
    assert (type(reply), reply.written[0].lines[-1], read().splitlines()[-1]) == (Saved, line, line)
    assert not any(each.is_trouble for each in reply.told if isinstance(each, Sentence))


def test_a_result_is_saved_with_what_follows_from_it():
    reply = at_the_desk(FOUR + "M1 3-1\nM2 3-1\n").enter("ana won")
    assert said(reply)[-1] == "Ana is the champion! Second: Bo."


def test_a_refusal_is_a_value():
    reply = at_the_desk(FOUR).enter("shw")
    assert (type(reply), reply.refusal.remedy, read()) == (Refused, 'Did you mean "show"?', FOUR)


@pytest.mark.parametrize(
    ("typed", "word", "rest"),
    [
        ("1", "show", ""),
        ("?", "help", ""),
        ("Serve off", "serve off", ""),
        ("find Dee", "find", "Dee"),
        ("4", "quit", ""),
    ],
)
def test_a_request_names_what_to_show(typed, word, rest):
    assert at_the_desk(FOUR).enter(typed) == Request(word, rest)


def test_a_wrong_answer_is_explained_and_an_empty_one_cancels():
    again = at_the_desk(FOUR).enter("2").answer("x")
    assert (again.text, again.is_repeated) == ("Match number:", True)
    assert again.told[0].cause == '"x" is not a match number.'
    assert (said(again.answer("1").answer("")), read()) == (["Nothing was changed."], FOUR)


def test_a_late_correction_offers_its_ways_out_or_is_refused_if_nobody_can_be_asked():
    assert "cancel M3" in at_the_desk(FINISHED, can_ask=False).enter("correct M1 1-3").refusal.remedy
    question = at_the_desk().enter("correct M1 1-3")
    assert ([word for word, _ in question.choices], read()) == (["cancel", "keep", "give up"], FINISHED)
    assert (type(question.answer("keep")), load()["champion"], load()["M1"]["winner"]) == (Saved, "Ana", "Dee")


def test_a_walkover_is_confirmed_and_offers_the_withdrawal():
    first = at_the_desk("Format: round robin\n" + FOUR).enter("ana beat bo, walkover")
    second = first.answer("y")
    assert (first.is_yes_no, said(first)[0], second.text) == (True, "This would follow:", "Withdraw Bo too?")
    assert second.answer("y").written[0].lines[-1] == "20:15 withdraw Bo"


def test_the_question_about_a_ruling_comes_with_what_was_saved():
    question = at_the_desk("Format: pools then knockout\nPlayers: Ana, Bo, Cy\nAna 1-0 Bo\nBo 1-0 Cy\n").enter(
        "cy 1-0 ana"
    )
    assert (type(question), len(question.written)) == (Question, 1)
    assert question.answer("c, an, b").written[0].lines == ["20:15 ruling Cy, Ana, Bo"]


def test_a_waiting_question_holds_no_lock_and_its_answer_meets_the_file_as_it_is_then():
    actions = at_the_desk(FOUR)
    question = actions.enter("2").answer("1")
    assert (type(at_the_desk().enter("M1 3-1")), type(actions.enter("M2 3-1"))) == (Saved, Saved)
    assert "already has a result" in question.answer("1-3").told[0].cause


@pytest.mark.parametrize(
    "typed", ["M2 3-1", "Message: Hello", "undo", "go", "withdraw bo", "restore", "M9 1-0", "queue"]
)
def test_a_preview_from_another_thread_is_what_enter_then_replies(typed, monkeypatch):
    actions = at_the_desk("Tables: 2\n" + FOUR)
    actions.enter("M1 3-1")
    older = read()
    actions.enter("note lost")
    write(older)
    before = files()
    with monkeypatch.context() as patch, ThreadPoolExecutor() as threads:
        patch.delattr(store, "locked")
        preview = threads.submit(actions.rehearsal().enter, typed).result()
    assert files() == before
    reply = actions.enter(typed)
    assert (type(preview), said(preview)) == (type(reply), said(reply))


def test_a_preview_leaves_the_desk_as_it_was_even_if_its_question_is_answered():
    actions = at_the_desk("[Open]\n" + FOUR + "[Juniors]\nPlayers: Eve, Fay, Gus, Hal\n")
    before = files()
    actions.rehearsal().enter("use open"), actions.rehearsal().enter("draw eve v fay")
    assert type(actions.rehearsal().enter("2").answer("1").answer("3-1")) is Saved
    assert (actions.competition().name, actions.draw_so_far, files()) == ("Juniors", (), before)


def test_undo_takes_back_a_line_typed_in_an_editor():
    at_the_desk(FOUR + "Ana beat Dee  # by hand\n").enter("undo")
    assert (load().errors, len(load().ready)) == ({}, 2)


def test_the_first_names_are_seeded_even_if_the_typing_is_cut_short():
    desk = at_the_desk("Players:\n").desk
    reply = desk.begin(lambda: first_run.take_names(desk)).answer("Ana; 1500").answer("Bo; 1700").answer(EOFError())
    assert (type(reply), load().players) == (Interrupted, ["Bo", "Ana"])


@pytest.mark.parametrize(("answer", "kind", "players"), [("y", Saved, 5), ("n", Unfinished, 4)])
def test_an_import_asks_before_it_adds(answer, kind, players):
    desk, listed = at_the_desk(FOUR).desk, write("Name\nEve\n", "list.csv")
    question = desk.begin(lambda: importing.add_list(desk, listed, None, None))
    assert (type(question.answer(answer)), len(load().players)) == (kind, players)


@pytest.mark.parametrize("line", ["use Open", "[Open]"])
def test_another_competition_can_be_chosen_after_an_editor_renames_the_one_in_use(line):
    actions = at_the_desk(f"[Open]\n{FOUR}[Juniors]\n{FOUR}")
    actions.competition()
    write(read().replace("Juniors", "Under 15"))
    assert isinstance(actions.enter("M1 3-1"), Refused)
    assert actions.enter("quit") == Request("quit")
    actions.enter(line)
    assert isinstance(actions.enter("M1 3-1"), Saved)
