import itertools
import json
import math
from dataclasses import asdict

import numpy as np
import polars as pl
import pytest

import lanista
from lanista.lab.ratings import ratings, score_interval
from support import run, variant

GAME = lanista.load("wizard-duel")


@pytest.mark.parametrize(
    "name", ["wizard-duel:default", "wild-assent:teams", "ophidian:three-players"]
)
def test_twins_split_every_pair_of_matches(name):
    """The same choices on the same dice from swapped seats: what one wins, so does the other."""
    result = lanista.tournament(variant(name), ["greedy", "greedy"], 39)
    (met,) = result.matchups
    assert (result.agents, result.matches) == (["greedy (1)", "greedy (2)"], 40)
    assert met.wins == met.losses > 15
    assert met.low < met.score == 0.5 < met.high
    assert [it.rating for it in result.ratings] == [0, 0]


def test_everyone_meets_everyone_from_both_seats_on_the_same_dice(tmp_path):
    def first(view, actions):
        return actions[0]

    out, replays = tmp_path / "out", tmp_path / "replays"
    result = lanista.tournament(GAME, ["random", "greedy", first], 6, 2, out=out, replays=replays)
    assert [(it.agent, it.opponent) for it in result.matchups] == list(
        itertools.combinations(["random", "greedy", "first"], 2)
    )
    assert result.ratings[0].agent == "greedy"
    for (one, other), met in zip([(0, 1), (0, 2), (1, 2)], result.matchups, strict=True):
        place = f"{one + 1}-{other + 1}"
        rows = pl.read_parquet(out / place / "*.parquet")
        assert rows["agents"].to_list() == [[0, 1], [1, 0]] * 3
        files = sorted((replays / place).iterdir())
        assert [json.loads(it.read_text().split("\n")[0])["match"] for it in files] == [
            0,
            0,
            1,
            1,
            2,
            2,
        ]
        lanista.load_replay(files[3]).verify()
        assert met.wins + met.losses + met.draws + met.capped == 6
        assert (
            met.score == result.matrix[one][other] == (met.wins + (met.draws + met.capped) / 2) / 6
        )
        assert result.matrix[other][one] == pytest.approx(1 - met.score)
    native = lanista.tournament(GAME, ["random", "greedy"], 6, 2, jobs=3)
    assert native.matchups == result.matchups[:1]


def test_the_command_prints_what_the_function_gives():
    arguments = "tournament", "wizard-duel", "--agents", "random,greedy", "-n", 20
    printed, result = (
        json.loads(run(*arguments, "--json").stdout),
        lanista.tournament(GAME, ["random", "greedy"], 20),
    )
    assert printed | {"seconds": 0} == asdict(result) | {"seconds": 0}
    text = run(*arguments).stdout
    assert text.index("greedy") < text.index("random") < text.index("Score against")


@pytest.mark.parametrize(
    ("agents", "message"),
    [(["greedy"], "2 to 64 agents"), (["random", "greedy", "printed"], "prints no AI")],
)
def test_a_bad_field_is_refused_before_any_match(agents, message):
    with pytest.raises(lanista.LanistaError, match=message):
        lanista.tournament(GAME, agents, progress=pytest.fail)


def test_a_score_of_three_in_four_is_191_points():
    (one, *_), (other, *_) = ratings(2, {(0, 1): np.tile([1.0, 0.5], 50_000)})
    assert one == -other == pytest.approx(400 * math.log10(3) / 2, abs=0.1)


@pytest.mark.parametrize("score", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("pairs", [1, 10**6])
def test_sweeps_and_dead_heats_give_finite_intervals(score, pairs):
    scores = np.full(pairs, score)
    low, high = score_interval(scores)
    assert 0 <= low <= score <= high <= 1
    assert low < high
    for rating, low, high in ratings(3, dict.fromkeys([(0, 1), (0, 2), (1, 2)], scores)):
        assert -5000 < low <= rating <= high < 5000


def test_a_cycle_rates_everyone_alike():
    won, lost = np.ones(50), np.zeros(50)
    assert [it[0] for it in ratings(3, {(0, 1): won, (1, 2): won, (0, 2): lost})] == [0, 0, 0]


def test_intervals_cover_the_truth_though_matches_share_their_luck():
    rng, truth, trials = np.random.default_rng(1), [150, 0, -50, -100], 400
    scores_covered = ratings_covered = 0
    for _ in range(trials):
        # Half the time, a match's luck is that of its deal, in every matchup and from both seats.
        deal, scores = rng.random((100, 1)), {}
        for one, other in itertools.combinations(range(4), 2):
            luck = np.where(rng.random((100, 2)) < 0.5, deal, rng.random((100, 2)))
            scores[one, other] = (luck < 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))).mean(
                axis=1
            )
        low, high = score_interval(scores[0, 1])
        scores_covered += low <= 1 / (1 + 10 ** (-150 / 400)) <= high
        _, low, high = ratings(4, scores)[0]
        ratings_covered += low <= truth[0] <= high
    # Three standard errors either side of 95%.
    assert 0.917 < scores_covered / trials < 0.983
    assert 0.917 < ratings_covered / trials < 0.983
