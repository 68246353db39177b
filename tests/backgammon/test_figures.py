"""The figures, the verdict and the parts of a review, on matches whose decisions are known."""

from datetime import date
from math import sqrt
from random import Random

import pytest

from drawsheet.backgammon.families import families
from drawsheet.backgammon.figures import Sample, figures, verdict
from drawsheet.backgammon.review import review
from helpers import sweep
from simulated_players import decision, decisions, played

DAY = date(2026, 3, 13)


def match(loss, count, length=7, game=1):
    return Sample(length, [decision(loss, game), *[decision(0, game)] * (count - 1)])


def test_pr_is_summed_before_it_is_divided_and_has_its_interval():
    pr = figures([match(0.4, 100), match(0.6, 50), match(0.5, 100)]).pr
    # Less 3 times its decisions, each match leaves -100, 150 and -50. Student's t for three matches is 4.303.
    assert (pr.value, pr.interval) == (pytest.approx(3), pytest.approx((0, 3 + 4.303 * sqrt(1.5 * 35_000) / 250)))


def test_mwc_loss_is_as_for_seven_points_and_money_games_have_none():
    mixed = figures([match(1.2, 30, 1), match(2.4, 30, 9), match(6, 30, 0)])
    assert (mixed.mwc7.value, mixed.decisions) == (pytest.approx(sqrt(7) * 30 / 4), 90)
    assert figures([match(1, 30, 0)]).mwc7 is None


def test_a_single_match_takes_its_interval_from_its_games_and_a_single_game_has_none():
    games = [*match(0.1, 20).decisions, *match(0.3, 20, game=2).decisions]
    assert figures([Sample(7, games)]).pr.interval == pytest.approx((0, 5 + 12.706 * 2.5))
    assert figures([match(0.1, 40)]).pr.interval is None


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ([match(2, 50), match(2.1, 50)], "worse"),
        ([match(0, 50), match(0.02, 50)], "better"),
        ([match(0.4, 50), match(0.6, 50)], "usual"),
        ([match(2, 10), match(2, 9)], "insufficient"),
        ([match(4, 100)], "insufficient"),
    ],
)
def test_the_verdict(now, expected):
    assert verdict(figures(now), figures([match(loss, 50) for loss in (0.4, 0.45, 0.5, 0.55, 0.6)])) == expected


@pytest.mark.parametrize("swing", [0, 0.35], ids=["steady", "with good and bad days"])
def test_equal_play_is_seldom_called_better_or_worse_and_far_worse_play_often_is(swing):
    chance = Random(1)
    level, poor = (
        [Sample(7, decisions(chance, pr, swing)) for _ in range(count)] for pr, count in ((6, 300), (20, 60))
    )
    draws = [
        (now, chance.sample(level, now + usual))
        for now in (1, 2, 3, 6)
        for usual in (5, 20)
        for _ in range(sweep(40, 200))
    ]
    called = [verdict(figures(each[:now]), figures(each[now:])) in ("worse", "better") for now, each in draws]
    found = [verdict(figures(chance.sample(poor, 4)), figures(chance.sample(level, 20))) for _ in range(50)]
    assert sum(called) / len(called) < 0.06
    assert found.count("worse") > len(found) / 2


def test_the_usual_level_is_five_matches_or_more_in_the_365_days_before():
    def usual_with(day):
        others = [played(match(0.5, 50).decisions)] * 4 + [played(match(0.5, 50).decisions, day)]
        return review([played(match(0.5, 50).decisions)], others, DAY).whole.usual is not None

    days = [date(2025, 3, 12), date(2025, 3, 13), date(2026, 3, 12), DAY, date(2026, 3, 14), None]
    assert [usual_with(day) for day in days] == [False, True, True, False, False, False]


@pytest.mark.parametrize("seed", range(sweep(4, 24)))
def test_the_parts_add_up_to_the_whole(seed):
    chance = Random(seed)
    matches = [played(decisions(chance, 8), length=chance.choice([1, 5, 11])) for _ in range(1 + seed % 4)]
    found = review(matches, [], DAY)
    whole = found.whole.now
    for parts in (found.by_decision, found.by_score, found.by_pace):
        own = [each.now for each in parts if each.now.decisions]
        assert sum(each.decisions for each in own) == whole.decisions
        assert sum(each.pr.value * each.decisions for each in own) == pytest.approx(whole.pr.value * whole.decisions)
        assert sum(each.mwc7.value for each in own) == pytest.approx(whole.mwc7.value)
    named, *rest = found.families
    assert sum(each.pr for each in [*(family.cost for family in named), *rest]) == pytest.approx(whole.pr.value)


def test_decisions_are_counted_from_the_start_of_each_match():
    tired = [decision(0.1 if number == 91 else 0) for number in range(1, 101)]
    parts = review([played(tired), played(tired[:31])], [], DAY).by_decision
    assert [(each.now.decisions, each.now.pr.value) for each in parts] == [(60, 0), (31, 0), (30, 0), (10, 5)]


def test_pace_is_judged_within_a_match_and_a_kind_of_decision():
    def timed(*seconds, action="checker play"):
        return [decision(0.1 * (each == max(seconds)), action=action, seconds=each) for each in seconds]

    matches = [played([*timed(1, 2, 3), *timed(50, 60, action="double")]), played(timed(100, 200))]
    parts = review(matches, [], DAY).by_pace
    assert [(each.now.decisions, round(each.now.pr.value)) for each in parts] == [(3, 0), (3, 50), (1, 0)]
    assert review([played([decision(0.1)])], [], DAY).by_pace == []


def test_a_part_that_stands_out_alone_is_only_to_confirm():
    def halves(first, second, number):
        return played([*match(first + number / 100, 30).decisions, *match(second + number / 50, 30).decisions])

    usual = [halves(0.5, 0.5, number) for number in range(6)]
    alone, with_the_whole = (review([halves(first, 1, 2), halves(first, 1, 3)], usual, DAY) for first in (0, 0.5))
    assert [each.verdict for each in (alone.whole, alone.by_decision[1])] == ["usual", "to confirm"]
    assert [each.verdict for each in (with_the_whole.whole, *with_the_whole.by_decision[:2])] == [
        "worse",
        "usual",
        "worse",
    ]


def test_at_most_three_families_are_named_and_only_those_that_are_sure():
    sure = [decision(loss, plan=plan) for plan, loss in (("a", 0.05), ("b", 0.2), ("c", 0.1), ("d", 0.04))] * 5
    few, one_blunder = [decision(0.9, plan="e")] * 4, [decision(loss, plan="f") for loss in (3, *[0.03] * 5)]
    found = families([*sure, *few, *one_blunder, decision(0.01)], [])
    assert [each.plan for each in found.named] == ["b", "c", "a"]
    assert (found.to_confirm.decisions, found.slips.decisions) == (15, 1)
