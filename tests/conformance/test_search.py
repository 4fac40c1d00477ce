"""`mcts` and `analyse`, in every registered game."""

import itertools
import signal

import pytest

import lanista
from support import GAMES, TESTS, VARIANTS, decisions, finish, observed, variant


def greedy_moments(game, seed):
    """Yields a match of `greedy` at each of its decisions."""
    match, greedy = game.new_match(seed), lanista.make_agent("greedy", seed)
    while not match.over:
        yield match
        match.play(greedy(match.view(match.seat), match.legal_actions()))


def ranking(analysis):
    return [(str(it.action), it.win_chance, it.simulations) for it in analysis.actions]


@pytest.mark.parametrize("name", VARIANTS)
def test_every_action_is_ranked_in_every_setup(name):
    match = variant(name).new_match(1)
    for _ in itertools.islice(decisions(match), 0, 300, 25):
        analysis = lanista.analyse(match.view(match.seat), simulations=30)
        legal, chances = match.legal_actions(), [it.win_chance for it in analysis.actions]
        assert sorted(str(it.action) for it in analysis.actions) == sorted(map(str, legal))
        assert chances == sorted(chances, reverse=True)
        assert 0 <= chances[-1] <= chances[0] == analysis.win_chance <= 1
        spent = [it.simulations for it in analysis.actions]
        assert min(spent) > 0
        assert sum(spent) == analysis.simulations <= max(30, len(legal))


@pytest.mark.parametrize("game", GAMES)
def test_a_search_repeats_on_any_thread_and_from_python(game):
    loaded, search = lanista.load(game), lanista.make_agent("mcts:16")
    one, two = (lanista.simulate(loaded, ["mcts:16", "greedy"], 2, 3, jobs) for jobs in (1, 2))
    handed = lanista.simulate(loaded, [lambda *asked: search(*asked), "greedy"], 2, 3)
    assert one.digest == two.digest == handed.digest
    assert one.digest != lanista.simulate(loaded, ["greedy"], 2, 3).digest


@pytest.mark.parametrize("name", [*(f"{game}:default" for game in GAMES), "arena-rex:duellum"])
def test_a_search_knows_no_secret_and_not_the_dice(name):
    """Two samples of one view differ in their dice and in whatever is hidden."""
    match = variant(name).new_match(2)
    for number, _ in enumerate(itertools.islice(decisions(match), 120)):
        if number < 4 or number % 20 == 0:
            seat, before = match.seat, observed(match)
            views = [match.view(seat), *(match.view(seat).sample(it).view(seat) for it in (1, 2))]
            first, *others = (ranking(lanista.analyse(view, 40, seed=5)) for view in views)
            assert others == [first, first]
            assert observed(match) == before


def test_a_small_search_beats_greedy():
    """`make strength` measures full budgets, game by game."""
    runs = [
        lanista.simulate(lanista.load(game), ["mcts:64", "greedy"], 16, jobs=1) for game in GAMES
    ]
    wins, losses = (sum(run.wins[agent] for run in runs) for agent in (0, 1))
    assert wins >= 1.5 * losses


@pytest.mark.parametrize(
    "name", [*(f"{game}:default" for game in GAMES), "wild-assent:teams", "ophidian:three-players"]
)
def test_the_win_chance_foretells_the_winner(name):
    """Late in a match it must beat the guess that knows nothing, by the Brier score."""
    game, errors, guesses = variant(name), 0, 0
    for seed in range(40 * max(game.teams)):
        seat = seed % len(game.seats)
        views = [(match := it).view(seat) for it in greedy_moments(game, seed)]
        won = seat in match.result.winners
        errors += (lanista.analyse(views[len(views) * 7 // 8], 8).win_chance - won) ** 2
        guesses += (1 / len(set(game.teams)) - won) ** 2
    assert errors < 0.7 * guesses


@pytest.mark.parametrize("name", ["wild-assent:teams", "ophidian:three-players"])
def test_a_finished_match_is_certain_for_each_seat(name):
    match = finish(variant(name).new_match(1))
    analyses = [lanista.analyse(match.view(seat)) for seat in range(len(match.game.seats))]
    assert [it.win_chance for it in analyses] == [
        seat in match.result.winners for seat in range(len(analyses))
    ]
    assert not any(it.actions for it in analyses)


def test_a_match_that_nobody_won_is_shared():
    looping = lanista.load("wizard-duel", position=TESTS / "conformance/wizard-duel/loop.toml")
    assert lanista.analyse(finish(looping.new_match(1), "random").view(0)).win_chance == 0.5


def test_a_waiting_seat_has_a_chance_and_no_actions():
    match = next(itertools.islice(greedy_moments(lanista.load("wild-assent"), 1), 150, None))
    own, other = (lanista.analyse(match.view(it), 200) for it in (match.seat, 1 - match.seat))
    assert other.actions == ()
    assert own.win_chance + other.win_chance == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    "search",
    [
        lambda view, actions: lanista.analyse(view, 10**6),
        lanista.make_agent("mcts:1000000"),
        lambda view, actions: lanista.simulate(lanista.load("ophidian"), ["mcts:1000000"], 1),
    ],
)
def test_a_long_search_hears_signals(search):
    """Signals that wait for native code to end arrive as one, so the third would come too late."""
    match, heard = lanista.load("ophidian").new_match(1), itertools.count(1)

    def handler(number, frame):
        if next(heard) == 3:
            raise TimeoutError

    before = signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
    try:
        with pytest.raises(TimeoutError):
            search(match.view(match.seat), match.legal_actions())
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize(
    "name", ["mcts:0", "mcts:", "mcts:-1", "mcts:1e3", "mcts:1000001", "mcts:٣"]
)
def test_a_bad_budget_is_refused(name):
    with pytest.raises(lanista.AgentError, match="from 1 to 1000000"):
        lanista.make_agent(name)
