from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.lib.pretty import pretty

import pigkit as pk

DIE = pk.Distribution(dict.fromkeys(range(1, 7), 1 / 6))
distributions = st.dictionaries(st.integers(-9, 9), st.integers(1, 9), min_size=1).map(
    lambda w: pk.Distribution({x: Fraction(n, sum(w.values())) for x, n in w.items()})
)


def test_a_die_is_exact_although_it_was_written_in_floats():
    assert (DIE.mean(), DIE.variance()) == (Fraction(7, 2), Fraction(35, 12))
    assert DIE.std() == pytest.approx(1.7078251277)
    assert (DIE.prob(2), DIE.prob(7), DIE.prob(np.int64(2))) == (Fraction(1, 6), 0, Fraction(1, 6))
    assert (DIE.cdf(2), DIE.cdf(2.5), DIE.at_least(5)) == (Fraction(1, 3),) * 3
    assert [DIE.quantile(q) for q in (0, 1 / 6, 0.5, 0.51, 1)] == [1, 1, 3, 4, 6]
    assert DIE.tail == 0


def test_sums():
    assert (DIE + DIE).prob(7) == Fraction(1, 6)
    assert sum([DIE] * 3).prob(10) == Fraction(27, 216)
    assert (DIE + -3).items()[0] == (-2, Fraction(1, 6))
    assert 1 + DIE == DIE + 1 != DIE


@given(distributions, distributions)
def test_means_and_variances_add(a, b):
    assert (a + b).mean() == a.mean() + b.mean()
    assert (a + b).variance() == a.variance() + b.variance()
    assert sum(p for _, p in (a + b).items()) == 1


@given(distributions)
def test_cdf_at_least_and_quantile_fit_together(d):
    for x, p in d.items():
        assert d.cdf(x) + d.at_least(x) == 1 + p
        assert d.quantile(d.cdf(x)) == x


def test_calculated_floats_are_accepted_and_stay_floats():
    p = (5 / 6) ** 20
    d = pk.Distribution({0: 1 - p - p * p, 1: p, 2: p * p})
    assert d.mean() == pytest.approx(p + 2 * p * p, abs=1e-15)


@pytest.mark.parametrize(
    ("chances", "message"),
    [
        ({1: 0.33, 2: 0.66}, "add up to 0.99"),
        ({}, "add up to 0"),
        ({1: -0.5, 2: 1.5}, "from 0 to 1"),
        ({"heads": 1}, "'heads' is not one"),
        ({float("nan"): 1}, "nan is not one"),
        ([0.5, 0.5], "each value with its probability"),
    ],
)
def test_bad_distributions(chances, message):
    with pytest.raises(pk.RuleError, match=message):
        pk.Distribution(chances)


def test_a_quantile_is_not_a_percentage():
    with pytest.raises(pk.RuleError, match="from 0 to 1"):
        DIE.quantile(50)


def test_how_answers_show():
    assert f"{DIE.mean():.2f} {DIE.prob(1):.1%} {DIE.prob(1)}" == "3.50 16.7% 1/6"
    assert [pretty(x) for x in (DIE.mean(), DIE.prob(1))] == ["7/2 = 3.5", "1/6 ≈ 0.166667"]
    assert repr(DIE) == "<Distribution: mean 3.5, standard deviation 1.70783>"
    assert "<td>6</td><td>0.166667</td><td>1/6</td>" in DIE._repr_html_()


def test_a_long_table_accounts_for_the_rows_it_leaves_out():
    html = pk.Distribution(dict.fromkeys(range(100), 0.01))._repr_html_()
    assert "<td>40 rarer values</td><td>0.4</td>" in html


def test_plot_draws_on_the_axes_given():
    from matplotlib.figure import Figure

    ax = Figure().subplots()
    assert DIE.plot(ax) is ax
    assert ax.has_data()


def test_sums_with_a_result_can_still_be_formatted():
    chance = pk.Distribution({0: 1 / 3, 1: 2 / 3}).prob(0)
    assert f"{1 - chance**2:.1%} {-chance * 2 / 5 + 1:.2f}" == "88.9% 0.87"
