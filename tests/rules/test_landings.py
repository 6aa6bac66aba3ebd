from fractions import Fraction as F
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pigkit as pk
from pigkit.rules.landings import POSITIONS, wilson

counts = st.integers(0, 500)
tallies = st.builds(pk.Landings, st.dictionaries(st.sampled_from([*POSITIONS]), counts), counts)


def test_the_published_samples():
    order = ["dot", "no_dot", "trotter", "razorback", "snouter", "leaning_jowler"]
    assert [pk.KERN.counts[p] for p in order] == [3607, 4180, 1057, 2674, 363, 73]
    assert [pk.BALLARD.counts[p] for p in order] == [1294, 1344, 365, 767, 137, 32]
    assert (pk.KERN.pigs, pk.KERN.oinkers, pk.KERN.piggybacks) == (11954, 23, 0)


def test_positions_are_shares_of_pigs_and_touching_is_a_share_of_tosses():
    tally = pk.Landings({"dot": 10, "No dot": 4}, oinkers=2, piggybacks=1)
    assert (tally.estimate("dot"), tally.estimate("snouter")) == (F(10, 14), 0)
    assert (tally.estimate("oinker"), tally.estimate("piggyback")) == (F(2, 10), F(1, 10))
    assert (tally.interval("dot"), tally.interval("oinker")) == (wilson(10, 14), wilson(2, 10))


@pytest.mark.parametrize("key, label", [*POSITIONS.items(), ("piggyback", "Piggy Back")])
def test_a_position_can_be_named_as_the_table_shows_it(key, label):
    assert pk.KERN.estimate(label) == pk.KERN.estimate(key)


@pytest.mark.parametrize(
    "hits, trials, interval",
    [(5, 10, (0.2366, 0.7634)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_wilson_intervals(hits, trials, interval):
    assert wilson(hits, trials) == pytest.approx(interval, abs=5e-5)


@given(st.integers(1, 10**5), st.integers(1, 10**5))
def test_each_end_of_an_interval_is_196_of_its_own_standard_errors_away(hits, misses):
    trials = hits + misses
    scores = [(hits / trials - p) / sqrt(p * (1 - p) / trials) for p in wilson(hits, trials)]
    assert scores == pytest.approx([1.959964, -1.959964], abs=1e-5)


@given(tallies, tallies)
def test_tallies_pool(a, b):
    assert (a + b).counts == {p: a.counts[p] + b.counts[p] for p in POSITIONS}
    assert (a + b).oinkers == a.oinkers + b.oinkers
    assert len({a + b, b + a, sum([a, b])}) == 1
    assert eval(repr(a), {"Landings": pk.Landings}) == a


def test_a_tally_cannot_be_changed_by_accident():
    pk.KERN.counts["dot"] = 0
    assert pk.KERN.counts["dot"] == 3607


def test_the_table_does_not_rule_out_what_was_not_seen():
    html = pk.Landings({"dot": 10})._repr_html_()
    assert "<td>Snouter</td><td>0</td><td>0.00%</td><td>0.00% to 27.75%</td><td>not seen" in html
    assert "<td>?</td><td>0.00% to 100.00%</td>" in pk.Landings({})._repr_html_()


@pytest.mark.parametrize(
    "attempt, message",
    [
        (lambda: pk.Landings([30, 20]), "counts by position"),
        (lambda: pk.Landings({"snoutr": 3}), "Did you mean 'snouter'"),
        (lambda: pk.Landings({"dot": -1}), "count of 'dot'"),
        (lambda: pk.Landings({"dot": 0.3}), "whole number"),
        (lambda: pk.Landings({}, oinkers=-1), "oinkers must be"),
        (lambda: pk.Landings({}).estimate("dot"), "Toss some first"),
        (lambda: pk.KERN.interval("sider"), "A position must be one of"),
    ],
)
def test_bad_tallies_are_explained(attempt, message):
    with pytest.raises(pk.RuleError, match=message):
        attempt()
