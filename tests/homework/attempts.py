"""What students might write: (right attempts, wrong attempts) for every checked question.

Each attempt runs after the master's own answers, so it replaces only what it names. The first right
attempt reaches the answer by a route of its own, without the master's working or pigkit's analysis.
"""

TOOLS = """
import math, random, statistics
from fractions import Fraction as F
from functools import cache
from itertools import product
import numpy as np
import pigkit as pk

def share(cases, test):
    cases = list(cases)
    return F(sum(map(test, cases)), len(cases))

def root(f):  # of a straight line
    return f(0) / (f(0) - f(1))

def duel(faces, goal, *players):
    '''Plain value iteration. A face of 0 busts, and with no strategies both players are perfect.'''
    start, seats = {}, range(len(players) or 1)
    scoring = [(face, p) for face, p in faces.items() if face]
    def hold(who, score, other, total):
        return 1 - start.get(((who + 1) % len(seats), other, score + total), 0.5)
    def roll(who, score, other, total):
        worth, bust = [1] * (goal + max(faces)), faces[0] * hold(who, score, other, 0)
        for t in range(goal - score - 1, total - 1, -1):
            rolling = bust + sum([p * worth[t + face] for face, p in scoring])
            holding = hold(who, score, other, t)
            rolls = players[who](t, score, other) if players else rolling > holding
            worth[t] = rolling if rolls else holding
        return rolling
    for a, b in sorted(product(range(goal), repeat=2), key=sum, reverse=True):
        for who in seats if players or a <= b else []:
            for _ in range(20):
                old = start.get((who, a, b), 2)
                start[who, a, b] = roll(who, a, b, 0)
                start[(who + 1) % len(seats), b, a] = roll((who + 1) % len(seats), b, a, 0)
                if abs(old - start[who, a, b]) < 1e-5:
                    break
    return start, roll, hold

@cache
def perfect():
    return duel(COMET, 50)

def turns_alone(faces, goal, target):
    '''The chance of having finished after 0, 1, 2 ... turns.'''
    @cache
    def done(turns, score, total):
        if score + total >= goal:
            return 1
        if turns == 0:
            return 0
        if total >= target:
            return done(turns - 1, score + total, 0)
        return sum(
            p * (done(turns, score, total + face) if face else done(turns - 1, score, 0))
            for face, p in faces.items()
        )
    return [done(turns, 0, 0) for turns in range(70)]

SPINNER = [0, 2, 3, 2, 0, 5, 2, 10, 0, 3, 2, 5]
D10 = range(1, 11)
BOTH = list(product(range(1, 5), range(1, 9)))
D4 = {0: 1 / 4, 2: 1 / 4, 3: 1 / 4, 4: 1 / 4}
COMET = {0: 0.2, 1: 0.4, 4: 0.3, 12: 0.1}

def small_tree(a, b):
    return 0 if a == 1 else 4 if a == 4 else 0 if b == 1 else a + b

def toss_points(a, b):
    worth = {"razorback": 5, "trotter": 5, "snouter": 10}
    if a == b:
        return 4 * worth[a] if a in worth else 1
    return worth.get(a, 0) + worth.get(b, 0)

def printed_mean(value):
    n = {"dot": 80, "no_dot": 100, "razorback": 160, "trotter": 44, "snouter": 16}
    return sum(F(n[a] * n[b], 400**2) * value(a, b) for a in n for b in n)

def coach(total, score, other):
    return other > 23 or total <= (11 if other > score else 7)
"""

TRIP = """
{before}
def trip(target):
    basket = 0
    while basket {compare} {target}:
        roll = {roll}
        if roll == 1:
            {spill}
        basket += {add}
    return {result}
"""


def trip(**changes):
    usual = {"before": "", "compare": "<", "target": "target", "roll": "random.randint(1, 8)"}
    usual |= {"spill": "return 0", "add": "roll", "result": "basket"}
    return TRIP.format(**usual | changes)


def plan(rule):
    return f"def plan(turn_total, score, opponent): return {rule}"


def league(rule):
    return f"def league_strategy(turn_total, score, opponent): return {rule}"


def game(name, goal, sides, *rows):
    """Each row is (faces, points, effect)."""
    outcomes = [f"pk.Outcome('{i}', {n}/{sides}, {p}, '{e}')" for i, (n, p, e) in enumerate(rows)]
    return f"{name} = pk.Game('mine', [{', '.join(outcomes)}], goal={goal})"


def coins(*counts):
    rows = [(n, heads, "score" if heads else "bust") for heads, n in enumerate(counts)]
    return game("three_coins", 20, sum(counts), *rows)


def hole(goal=60, first="wipe", twos=((10, 2, "score"),), sixes=5, top=15):
    rows = [(1, 0, first), (3, 0, "bust"), *twos, (sixes, 6, "score"), (1, top, "score")]
    return game("black_hole", goal, 20, *rows)


HOMEWORK_1 = {
    "q1": (["nia_score = 36", "nia_score = 36.0", "nia_score = '36'"], ["nia_score = 49"]),
    "q2": (
        ["wrong_turn = 5; omar_score = sum([3, 5, 2, 2, 2, 5, 3, 2, 10, 3, 2])"],
        ["wrong_turn = 6", "omar_score = 47"],
    ),
    "q3": (
        ["chance_of_number = share(SPINNER, bool)", "chance_of_number = '75%'"],
        ["chance_of_number = 75", "chance_of_number = 0,75", "chance_of_number = 0.8"],
    ),
    "q4": (
        ["chance_to_win = share(SPINNER, lambda s: 47 + s >= 50)", "chance_to_win = 0.416"],
        ["chance_to_win = 0.25", "chance_to_win = 0.4"],
    ),
    "q5": (["twos = SPINNER.count(2) * 75"], ["twos = 150", "twos = 301"]),
    "q6": (
        [
            "luck = random.Random(3120)\n"
            "short_run, long_run = (luck.choices(SPINNER, k=n).count(0) / n for n in (40, 4000))",
            "short_run, long_run = 0.375, 0.259",
        ],
        ["short_run = 0.25", "long_run = 0.25", "short_run, long_run = long_run, short_run"],
    ),
    "q7": (
        ["short_miss, long_miss = (short_run - 0.25) * 40, (long_run - 0.25) * 4000"],
        ["short_miss = 0.125", "long_miss = -35"],
    ),
    "q8": (
        ["chance_of_ten = share(SPINNER, lambda s: s == 10); muds_all_day = 20 + 30 * 3"],
        ["chance_of_ten = 0.5", "muds_all_day = 100", "muds_all_day = 90"],
    ),
}

HOMEWORK_2 = {
    "q1": (
        ["three_safe = share(product(D10, repeat=3), lambda r: min(r) > 2)", "three_safe = 0.51"],
        ["three_safe = (5 / 6) ** 3", "three_safe = 0.4", "three_safe = 0.5"],
    ),
    "q2": (
        ["exactly_one = share(product(D10, D10), lambda r: min(r) <= 2 < max(r))"],
        ["exactly_one = 0.16", "exactly_one = 0.36"],
    ),
    "q3": (
        [
            "def chance_of_loss(n): return sum(0.8**k * 0.2 for k in range(n))",
            "chance_of_loss = lambda dives: round(1 - 0.8**dives, 3)",
        ],
        [
            "def chance_of_loss(n): return n / 5",
            "def chance_of_loss(n): return 1 - 0.8**5",
            "def chance_of_loss(n): print(1 - 0.8**n)",
            "def chance_of_loss(n): return 1 - 0.8 ^ n",
        ],
    ),
    "q4": (["legendary = math.ceil(math.log(0.1, 0.8))"], ["legendary = 10", "legendary = 10.3"]),
    "q5": (
        ["def lost_on_dive(n): return chance_of_loss(n) - chance_of_loss(n - 1)"],
        ["def lost_on_dive(n): return 0.8**n - 1 * 0.2", "def lost_on_dive(n): return 0.2"],
    ),
    "q6": (
        [
            "simulated_mean = statistics.mean(dives)\n"
            "more_dives = sum(k * 0.8 ** (k - 1) * 0.2 for k in range(1, 300))",
            "simulated_mean = 5.07",
        ],
        ["simulated_mean = 5", "more_dives = 2", "more_dives = simulated_mean"],
    ),
    "q7": (
        ["first_dive = np.mean([face * (face > 2) for face in D10])"],
        ["first_dive = 5.5", "first_dive = 6.5", "first_dive = 5"],
    ),
    "q8": (
        [
            "def expected_change(b): return F(sum(f if f > 2 else -b for f in D10), 10)\n"
            "break_even = root(expected_change)",
            "def expected_change(bag): return 0.8 * (bag + 6.5) - bag",
        ],
        [
            "def expected_change(bag): return 5.2 - bag / 10",
            "def expected_change(bag): return abs(5.2 - bag / 5)",
            "break_even = 20",
        ],
    ),
    "q9": (
        ["knot_break_even = root(lambda b: sum(f if f > 2 else -F(b, 4) for f in D10))"],
        ["knot_break_even = 26", "knot_break_even = 6.5"],
    ),
}

HOMEWORK_3 = {
    "q1": (
        [
            "ends = [small_tree(a, b) for a, b in product(range(1, 5), repeat=2)]\n"
            "chance_of_0, chance_of_4 = ends.count(0) / 16, ends.count(4) / 16"
        ],
        ["chance_of_0 = 7 / 16", "chance_of_4 = 1 / 4"],
    ),
    "q2": (
        ["small_tree_mean = np.mean([small_tree(*r) for r in product(range(1, 5), repeat=2)])"],
        ["small_tree_mean = 4.9", "small_tree_mean = 3"],
    ),
    "q3": (
        [
            "def trip(target, basket=0):\n"
            "    if basket >= target: return basket\n"
            "    roll = random.randint(1, 8)\n"
            "    return 0 if roll == 1 else trip(target, basket + roll)",
            "def trip(target):\n"
            "    basket = 0\n"
            "    for roll in [random.randint(1, 8) for _ in range(100)]:\n"
            "        if roll == 1: return 0\n"
            "        basket += roll\n"
            "        if basket >= target: return basket",
            trip(before="from random import randint", roll="randint(1, 8)"),
            trip(roll="random.choice([1, 2, 3, 4, 5, 6, 7, 8])"),
            trip(roll="np.random.randint(1, 9)"),
            trip(spill="print('Oh no!'); basket = 0; break"),
        ],
        [
            trip(compare="<="),
            trip(target="20"),
            trip(target="10"),
            trip(roll="random.randint(1, 6)"),
            trip(roll="random.randrange(1, 8)"),
            trip(roll="random.randint(0, 7)"),
            trip(spill="break"),
            trip(spill="basket = 0; continue"),
            trip(add="random.randint(1, 8)"),
            trip(add="0"),
            trip(result="target"),
        ],
    ),
    "q4": (
        [
            "def mean_apples(target, n):\n"
            "    worth = cache(\n"
            "        lambda b: b if b >= target else sum(worth(b + f) for f in range(2, 9)) / 8\n"
            "    )\n"
            "    return worth(0)",
            "def mean_apples(target, n): return np.mean([trip(target) for _ in range(n)])",
        ],
        [
            "def mean_apples(target, n): return trip(target) * n / n",
            "def mean_apples(t, n): return np.mean([x for _ in range(n) if (x := trip(t))])",
            "def mean_apples(target, n): return 13.9",
        ],
    ),
    "q5": (
        [
            "def counted_trip(rolls):\n"
            "    faces = [random.randint(1, 8) for _ in range(rolls)]\n"
            "    return 0 if 1 in faces else sum(faces)"
        ],
        [
            "def counted_trip(rolls): return 0",
            "def counted_trip(rolls):\n"
            "    faces = [random.randint(1, 8) for _ in range(1, rolls)]\n"
            "    return 0 if 1 in faces else sum(faces)",
        ],
    ),
    "q6": (
        ["chance_of_spill = share(BOTH, lambda r: 1 in r)"],
        ["chance_of_spill = 3 / 8", "chance_of_spill = 11 / 36", "chance_of_spill = 1 / 3"],
    ),
    "q7": (
        ["def chance_of_adding(n): return sum(2 <= n - a <= 8 for a in (2, 3, 4)) / 32"],
        [
            "def chance_of_adding(n): return share(BOTH, lambda r: sum(r) == n)",
            "def chance_of_adding(n): return share(BOTH, lambda r: r[0] > 1 and sum(r) == n)",
        ],
    ),
    "q8": (
        [
            "def change(cart):\n"
            "    return lambda b: sum(-b if 1 in r else sum(r) for r in BOTH) - cart\n"
            "break_even, harsh_break_even = root(change(0)), root(change(40))",
            "break_even, harsh_break_even = 15.3, 11.6",
        ],
        ["break_even = 15", "harsh_break_even = break_even", "harsh_break_even = 12.8"],
    ),
}

HOMEWORK_4 = {
    "q1": (
        ["razorback = (monday['razorback'] + friday['razorback']) / 400"],
        ["razorback = 0.433", "razorback = 40"],
    ),
    "q2": (
        ["def shares(c): return dict(zip(c, np.array([*c.values()]) / sum(c.values())))"],
        [
            "def shares(c): return {k: v / len(c) for k, v in c.items()}",
            "def shares(c): return [v / sum(c.values()) for v in c.values()]",
            "def shares(c):\n    for k in c: c[k] /= sum(c.values())\n    return c",
        ],
    ),
    "q3": (
        ["jowler_at_most = round(1.96**2 / (400 + 1.96**2), 5)"],
        ["jowler_at_most = 0", "jowler_at_most = printed.interval('leaning_jowler')"],
    ),
    "q4": (
        ["pigs_needed = 1.96**2 * 0.4 * 0.6 / 0.016**2"],
        ["pigs_needed = 1200", "pigs_needed = 3200"],
    ),
    "q5": (
        [
            "chance_fooled = sum(math.comb(10, k) * 3**k * 5 ** (10 - k) for k in range(6, 11))\n"
            "chance_fooled /= 8**10",
            "def razorbacks_in(n): return sum(random.random() < 3 / 8 for _ in range(n))",
        ],
        [
            "def razorbacks_in(n): return sum(random.randint(1, 8) < 3 for _ in range(n))",
            "def razorbacks_in(n): return n * (random.randint(1, 8) <= 3)",
            "chance_fooled = sum(seen > 6 for seen in visitors) / 10000",
            "chance_fooled = visitors.count(6) / 10000",
        ],
    ),
    "q6": (
        [
            "expect_two = 200 * printed_mean(lambda *pigs: pigs.count('razorback') == 2)\n"
            "expect_one = 200 * printed_mean(lambda *pigs: pigs.count('razorback') == 1)"
        ],
        ["expect_two = 64", "expect_one = 48"],
    ),
    "q7": (
        [
            "def pig_out_chance(s):\n"
            "    return sum(s[a] * s[b] for a in s for b in s if {a, b} == {'dot', 'no_dot'})"
        ],
        ["def pig_out_chance(s): return 2 * s['dot'] ** 2", "def pig_out_chance(s): return 0.24"],
    ),
    "q8": (
        ["points_per_toss = printed_mean(toss_points)"],
        ["points_per_toss = 4.7", "points_per_toss = 8"],
    ),
    "q9": (
        [
            "call_value = printed_mean(\n"
            "    lambda a, b: (2 if a == b == 'razorback' else -2) * toss_points(a, b)\n"
            ")"
        ],
        ["call_value = -call_value", "call_value = 6.4", "call_value /= 2"],
    ),
}

HOMEWORK_5 = {
    "q1": (
        ["gold_spread = statistics.pstdev([0] * 5 + [8] * 3 + [18] * 2)"],
        ["gold_spread = 48", "gold_spread = gold.std", "gold_spread = 7"],
    ),
    "q2": (
        [
            "def variance(w):\n"
            "    return sum(x * x * w[x] for x in w) - sum(x * w[x] for x in w) ** 2",
            "def variance(wheel): return pk.Distribution(wheel).variance()",
        ],
        ["def variance(w): return statistics.variance(w)", "def variance(w): return 16"],
    ),
    "q3": (
        [
            "with_silver, with_gold = (\n"
            "    share(product(wheel, wheel), lambda spins: sum(spins) >= 16)\n"
            "    for wheel in ([4, 6, 6, 8], [0] * 5 + [8] * 3 + [18] * 2)\n"
            ")"
        ],
        ["with_gold = 1 - (gold + gold).cdf(16)", "with_silver = silver.at_least(8)"],
    ),
    "q4": (
        ["chance_of_holiday = turns_alone(D4, 14, 14)[1]"],
        ["chance_of_holiday = pk.turn_distribution(final, host).at_least(14)"],
    ),
    "q5": (
        ["turns_to_allow = sum(p < 0.9 for p in turns_alone(D4, 30, 9))"],
        ["turns_to_allow = 9", "turns_to_allow = 12"],
    ),
    "q6": (
        [
            plan("coach(turn_total, score, opponent)"),
            plan("np.bool_(coach(turn_total, score, opponent)) and score + turn_total < 30"),
            "def plan(opponent, score, turn_total): return coach(turn_total, score, opponent)",
        ],
        [
            plan("opponent > 24 or turn_total < (12 if score < opponent else 8)"),
            plan("opponent >= 24 or turn_total <= (12 if score < opponent else 8)"),
            plan("opponent >= 24 or turn_total < (12 if score <= opponent else 8)"),
            plan("opponent >= 24 or turn_total < (12 if score + turn_total < opponent else 8)"),
            plan("score >= 24 or turn_total < (12 if score < opponent else 8)"),
            plan("not coach(turn_total, score, opponent)"),
            plan("'roll' if coach(turn_total, score, opponent) else 'hold'"),
        ],
    ),
    "q7": (
        ["simulated_share = duel(D4, 30, coach, lambda t, *_: t < 9)[0][0, 0, 0]"],
        ["simulated_share = 1 - simulated_share", "simulated_share *= 20000"],
    ),
    "q8": (
        [
            "start = duel(D4, 30, coach, lambda t, *_: t < 9)[0]\n"
            "fair_chance = round((start[0, 0, 0] + 1 - start[1, 0, 0]) / 2, 4)",
            "fair_chance = pk.tournament(final, {'a': plan, 'b': host}).both_seats('a', 'b')",
        ],
        ["fair_chance = going_first", "fair_chance = 0.543"],
    ),
    "q9": (
        ["lucky_trophy = share(product([0, 1], repeat=12), lambda wins: sum(wins) >= 9)"],
        ["lucky_trophy = 220 / 2**12", "lucky_trophy = (66 + 12 + 1) / 2**12"],
    ),
}

HOMEWORK_6 = {
    "q1": (
        [
            "start = duel({0: 0.6, 1: 0.4}, 2, *[lambda *_: True] * 2)[0]\n"
            "level, behind = round(start[0, 1, 1], 4), round(start[0, 0, 1], 4)"
        ],
        ["level = 2 / 3", "behind = 0.16"],
    ),
    "q2": (
        ["def settle(up, sweeps): return (1 - (up - 1) ** sweeps) / (2 - up)"],
        [
            "def settle(up, sweeps): return 1 / (2 - up)",
            "def settle(up, sweeps): return (1 - (up - 1) ** (sweeps - 1)) / (2 - up)",
        ],
    ),
    "q3": (
        [coins(*[[bin(n).count("1") for n in range(8)].count(heads) for heads in range(4)])],
        [coins(1, 2, 2, 3), coins(1, 3, 2, 2), coins(1, 2, 2, 1)],
    ),
    "q4": (
        [hole(twos=[(1, 2, "score") for _ in range(5, 15)])],
        [
            hole(goal=100),
            hole(first="bust"),
            hole(first="eliminate"),
            hole(twos=[(9, 2, "score")], sixes=6),
            hole(top=20),
            "black_hole = 60",
        ],
    ),
    "q5": (
        [
            "_, rolling, holding = perfect()\n"
            "cost_of_holding = round(rolling(0, 20, 44, 16) - holding(0, 20, 44, 16), 4)"
        ],
        ["cost_of_holding = roll", "cost_of_holding = hold", "cost_of_holding = hold - roll"],
    ),
    "q6": (
        [
            "start = perfect()[0]\n"
            "first_player = round(start[0, 0, 0], 4)\n"
            "head_start = min(range(50), key=lambda points: abs(start[0, 0, points] - 0.5))"
        ],
        ["first_player = 0.5306", "head_start = 4"],
    ),
    "q7": (
        [
            "left = [1 - p for p in turns_alone(COMET, 50, 14)]\n"
            "minutes = sum(now * now + then * now for now, then in zip(left, left[1:])) / 3"
        ],
        ["minutes *= 3", "minutes = 2 * pk.turns_to_goal(comet, box_advice).mean() / 3"],
    ),
    "q8": (
        [
            league("opponent >= 32 or turn_total < 14"),
            "def league_strategy(opponent, turn_total): return opponent > 29 or turn_total < 16",
        ],
        [
            league("turn_total < 17"),
            league("True"),
            league("None"),
            league("random.random() < 0.8"),
            league("turn_total < 5") + "\ndef against_the_box(strategy): return 1",
        ],
    ),
}

ATTEMPTS = dict(
    enumerate([HOMEWORK_1, HOMEWORK_2, HOMEWORK_3, HOMEWORK_4, HOMEWORK_5, HOMEWORK_6], start=1)
)
