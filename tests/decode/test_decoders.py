"""The search, the ILP and brute force check each other on seeded random problems."""

from dataclasses import replace
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest

from sentfuse._decode.beam import beam_search
from sentfuse._decode.ilp import relax
from sentfuse._decode.problem import Problem
from sentfuse._decode.search import driver
from sentfuse._decode.selection import select
from sentfuse._decode.solve import DEFAULT_BUDGET, solve

KINDS = (
    "groups",
    "overlap",
    "required",
    "implications",
    "min",
    "max",
    "lengths",
    "sparse",
    "forward",
    "ties",
)
DECODERS = ("search", "ilp")


def random_problem(seed, n, kinds=None):
    """With no kinds named, a random mixture of them."""
    rng = np.random.default_rng(seed)
    if kinds is None:
        kinds = [kind for kind in KINDS if rng.random() < 0.4]

    def some_nodes(most):
        return rng.integers(n, size=rng.integers(1, most + 1)).tolist()

    nodes, arcs = rng.normal(rng.normal(0.3), 1.5, n), rng.normal(-1, 1.5, (n + 1, n + 1))
    if "ties" in kinds:
        nodes, arcs = nodes.round(), arcs.round()
    if "sparse" in kinds:
        arcs[rng.random(arcs.shape) < 0.4] = -np.inf
        nodes[rng.random(n) < 0.1] = -np.inf
    if "forward" in kinds:
        arcs[:n, :n][np.tri(n, dtype=bool)] = -np.inf
    groups = []
    if "groups" in kinds:
        labels = rng.integers(1 + n // 2, size=n)
        groups += [np.flatnonzero(labels == label).tolist() for label in range(1 + n // 2)]
    if "overlap" in kinds:
        groups += [some_nodes(3) for _ in range(1 + n // 3)]
    required = [some_nodes(3) for _ in range(rng.integers(1, 4))]
    implications = [(int(rng.integers(n)), some_nodes(2)) for _ in range(1 + n // 2)]
    least = int(rng.integers(1, 2 + n // 2)) if "min" in kinds else 0
    return Problem(
        nodes,
        arcs,
        groups,
        required=required if "required" in kinds else (),
        implications=implications if "implications" in kinds else (),
        lengths=rng.integers(4, size=n) if "lengths" in kinds else None,
        min_length=least,
        max_length=least + int(rng.integers(2 + n // 2)) if "max" in kinds else None,
    )


def selection_problem(seed, n):
    """Nodes in a fixed order, most of which need a parent."""
    problem, rng = random_problem(seed, n), np.random.default_rng(seed)
    entering = problem.arc_scores[n]
    arcs = np.vstack([np.where(np.tri(n, n + 1, dtype=bool), -np.inf, entering), entering])
    order = rng.permutation(n).tolist()
    tree = [(order[i], [order[rng.integers(i)]]) for i in range(1, n) if rng.random() < 0.8]
    return replace(problem, arc_scores=arcs, implications=[*tree, *problem.implications[:2]])


def obeys(problem, nodes):
    used = set(nodes)
    length = sum(1 if problem.lengths is None else problem.lengths[node] for node in nodes)
    return (
        0 < len(used) == len(nodes)
        and all(len(used & set(group)) <= 1 for group in problem.groups)
        and all(used & set(members) for members in problem.required)
        and all(used & set(others) for node, others in problem.implications if node in used)
        and problem.min_length <= length <= (np.inf if problem.max_length is None else problem.max_length)
    )


def true_score(problem, nodes):
    arcs = pairwise([problem.size, *nodes, problem.size])
    return sum(problem.node_scores[node] for node in nodes) + sum(problem.arc_scores[arc] for arc in arcs)


def brute_force(problem):
    """The score of every valid path, best first."""
    sets = (nodes for size in range(problem.size + 1) for nodes in combinations(range(problem.size), size))
    orders = (order for nodes in sets if obeys(problem, nodes) for order in permutations(nodes))
    return sorted(
        (score for order in orders if (score := true_score(problem, order)) > -np.inf), reverse=True
    )


def checked_scores(problem, solution):
    """The solution's scores, after checking everything that it claims about its own paths."""
    scores = [path.score for path in solution.paths]
    assert all(obeys(problem, path.nodes) for path in solution.paths)
    assert scores == pytest.approx([true_score(problem, path.nodes) for path in solution.paths])
    assert len({path.nodes for path in solution.paths}) == len(scores)
    assert scores == sorted(scores, reverse=True)
    assert all(-np.inf < score <= solution.bound + 1e-9 for score in scores)
    return scores


def assert_exact(problem, solution, expected):
    assert solution.optimal
    assert checked_scores(problem, solution) == pytest.approx(expected)
    assert solution.bound == pytest.approx(max(expected, default=-np.inf))


@pytest.mark.parametrize("kinds", [[], *([kind] for kind in KINDS), KINDS[:7], None], ids=str)
def test_the_search_the_ilp_and_brute_force_agree_on_the_best_paths(kinds):
    for seed in range(48):
        problem = random_problem(seed, 1 + seed % 6, kinds)
        expected = brute_force(problem)
        for k in (1, 4, 40):
            assert_exact(problem, solve(problem, "search", k), expected[:k])
        if seed < 12:
            assert_exact(problem, solve(problem, "ilp", 3), expected[:3])


@pytest.mark.parametrize("seed", range(40))
def test_the_search_agrees_with_the_ilp_on_larger_problems_at_any_scale(seed):
    problem, k = random_problem(seed, 8 + seed % 10), 1 + seed % 2
    expected = checked_scores(problem, solve(problem, "ilp", k))
    for scale in (1, 1e-6, 1e7):
        scaled = replace(
            problem, node_scores=problem.node_scores * scale, arc_scores=problem.arc_scores * scale
        )
        solution = solve(scaled, "search", k)
        assert solution.optimal
        assert [true_score(problem, path.nodes) for path in solution.paths] == pytest.approx(expected)


def test_the_best_path_is_the_same_whatever_the_order_of_nodes_or_the_number_asked_for():
    # These are large enough to need cuts and branching, and too slow for the ILP.
    for seed in range(24):
        problem = random_problem(seed, 40)
        order = np.random.default_rng(seed).permutation(40)
        place, with_end = np.argsort(order), [*order, 40]
        shuffled = replace(
            problem,
            node_scores=problem.node_scores[order],
            arc_scores=problem.arc_scores[np.ix_(with_end, with_end)],
            groups=[place[group].tolist() for group in problem.groups],
            required=[place[members].tolist() for members in problem.required],
            implications=[(place[node], place[others].tolist()) for node, others in problem.implications],
            lengths=problem.node_lengths()[order],
        )
        expected = checked_scores(problem, solve(problem, k=3, budget=10**10))
        assert_exact(shuffled, solve(shuffled, k=3, budget=10**10), expected)
        assert_exact(shuffled, solve(shuffled), expected[:1])


def test_the_shortcut_for_choosing_nodes_agrees_with_the_search_and_brute_force():
    for seed in range(300):
        problem = selection_problem(seed, 1 + seed % 10)
        expected = checked_scores(problem, driver.search(problem, 12, DEFAULT_BUDGET))
        assert_exact(problem, select(problem, 12, DEFAULT_BUDGET), expected)
        if problem.size < 6:
            assert expected == pytest.approx(brute_force(problem)[:12])


@pytest.mark.parametrize("least", [-3, 0, 10**9])
@pytest.mark.parametrize("most", [-3, None, 10**9])
def test_the_shortcut_takes_limits_far_outside_the_possible_lengths(least, most):
    problem = replace(selection_problem(1, 5), required=(), min_length=least, max_length=most)
    assert_exact(problem, select(problem, 3, DEFAULT_BUDGET), brute_force(problem)[:3])


def test_the_search_takes_over_when_the_shortcut_meets_too_many_broken_sets():
    n = 24
    arcs = np.vstack([np.where(np.tri(n, n + 1, dtype=bool), -np.inf, 0), np.zeros(n + 1)])
    problem = Problem(np.arange(1.0, n + 1), arcs, groups=[range(n)])
    assert select(problem, 2, DEFAULT_BUDGET) is None
    assert_exact(problem, solve(problem, k=2), [n, n - 1])


@pytest.mark.parametrize("budget", [0, 30_000, 300_000])
def test_a_small_budget_still_gives_a_valid_path_and_a_true_bound_every_time(budget):
    unproven = 0
    for seed in range(60):
        problem = random_problem(seed, 30)
        best, solution = solve(problem), solve(problem, k=2, budget=budget)
        assert best.optimal
        scores = checked_scores(problem, solution)
        assert bool(scores) == bool(best.paths)
        assert solution.bound >= best.bound - 1e-6
        assert not solution.optimal or solution.bound == pytest.approx(best.bound)
        assert solution == solve(problem, k=2, budget=budget)
        unproven += not solution.optimal
    assert unproven > 0


def test_the_beam_gives_only_valid_paths_and_mostly_good_ones():
    good = possible = 0
    for seed in range(100):
        problem = random_problem(seed, 5)
        expected, solution = brute_force(problem), beam_search(problem, 3, DEFAULT_BUDGET)
        scores = checked_scores(problem, solution)
        if expected:
            assert solution.bound >= expected[0] - 1e-9
            possible += 1
            good += bool(scores) and scores[0] >= expected[:3][-1] - 1e-9
    assert good > 0.7 * possible


@pytest.mark.parametrize("n", [300, 2000])
def test_a_large_problem_with_tight_limits_gets_a_valid_path(n):
    problem = replace(
        random_problem(0, n, ["groups", "implications"]),
        required=[[5], [n // 2], [n - 1]],
        min_length=14,
        max_length=14,
    )
    assert len(checked_scores(problem, solve(problem))) == 1


@pytest.mark.parametrize("decoder", DECODERS)
def test_a_rich_cycle_that_start_cannot_reach_is_never_used(decoder):
    arcs = np.full((4, 4), -np.inf)
    arcs[3, 0] = arcs[0, 3] = arcs[1, 2] = arcs[2, 1] = arcs[2, 3] = 0
    problem = Problem(np.array([1.0, 50, 50]), arcs)
    assert_exact(problem, solve(problem, decoder, 3), [1])


def test_a_problem_where_all_paths_tie_is_still_proven():
    problem = Problem(np.zeros(80), np.zeros((81, 81)), min_length=10)
    assert_exact(problem, solve(problem, k=5), [0] * 5)


@pytest.mark.parametrize("decoder", DECODERS)
@pytest.mark.parametrize(
    "change",
    [
        {"required": [[]]},
        {"required": [[0], [1]], "groups": [[0, 1]]},
        {"required": [[0]], "implications": [(0, [])]},
        {"min_length": 4},
        {"max_length": 0},
        {"min_length": 3, "max_length": 2},
        {"min_length": 3, "max_length": 3, "lengths": np.array([2, 2, 2])},
        {"arc_scores": np.full((4, 4), -np.inf)},
        {"node_scores": np.zeros(0), "arc_scores": np.zeros((1, 1))},
    ],
)
def test_an_impossible_problem_is_proven_to_have_no_path(decoder, change):
    for arcs in (np.zeros((4, 4)), np.vstack([np.where(np.tri(3, 4), -np.inf, 0), np.zeros(4)])):
        problem = replace(Problem(np.ones(3), arcs), **change)
        assert_exact(problem, solve(problem, decoder), [])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"arc_scores": np.zeros((3, 3))}, "4 by 4"),
        ({"node_scores": np.array([0, np.nan, 0])}, "NaN"),
        ({"arc_scores": np.full((4, 4), np.inf)}, "infinity"),
        ({"lengths": np.array([1, -1, 1])}, "length"),
        ({"groups": [[0, 3]]}, "does not have"),
        ({"implications": [(-1, [0])]}, "does not have"),
    ],
)
def test_a_malformed_problem_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        solve(replace(Problem(np.ones(3), np.zeros((4, 4))), **change))


def test_scores_may_have_any_type_or_layout_and_are_left_unchanged():
    problem = random_problem(3, 8, ["ties", "groups"])
    arcs = np.asfortranarray(problem.arc_scores, np.float32)
    arcs.flags.writeable = False
    assert solve(replace(problem, arc_scores=arcs)) == solve(problem)
    assert np.array_equal(problem.arc_scores, random_problem(3, 8, ["ties"]).arc_scores)


def test_the_relaxation_is_a_balanced_flow_that_bounds_the_best_path():
    for seed in range(20):
        problem = random_problem(seed, 8, ["groups", "max"] if seed % 2 else ["overlap"])
        relaxed, best = relax(problem), solve(problem)
        if best.paths:
            assert relaxed.score >= best.bound - 1e-6
            assert relaxed.arcs.sum(axis=0) == pytest.approx([*relaxed.nodes, 1], abs=1e-6)
            assert relaxed.arcs.sum(axis=1) == pytest.approx([*relaxed.nodes, 1], abs=1e-6)
            scored = relaxed.nodes @ problem.node_scores + (relaxed.arcs * problem.arc_scores).sum()
            assert relaxed.score == pytest.approx(scored)
    assert relax(Problem(np.ones(2), np.zeros((3, 3)), min_length=3)) is None
