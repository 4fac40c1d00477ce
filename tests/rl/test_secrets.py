"""Change only one seat's secrets, and no adapter tells the others anything different."""

import numpy as np
import pytest

import lanista
from games.test_ophidian import WARRIORS, starters, titles
from lanista import rl
from rl.scripts import Script, each_adapter, openspiel_states, script_of, told

DISCREET = ("skip", "keep", "promote", "end", "attack", "advance", "pass", "place", "choose")


def discreet(actions):
    """Never shows a card, and picks alike whatever it holds."""
    texts = [str(action) for action in actions]
    return next((it for verb in DISCREET for it in texts if it.startswith(verb)), texts[0])


@pytest.fixture(scope="module", params=[(2, 0), (2, 1), (3, 1)], ids=str)
def twins(request, tmp_path_factory):
    """Two matches of Ophidian in which the keeper has one team, and no other card in common."""
    (players, keeper), file = request.param, tmp_path_factory.mktemp("twins") / "secret.txt"
    usable = ["Raw Recruit", "Vat Clone", "24 Dodge", *titles("warrior") * 3]
    useless = ["Temple Novice", "Sleeper Agent", *titles("psionic") * 2, *titles("tech") * 3]
    # These opponents have nothing that looks at a hand, or Discards from it.
    decks = starters("mystic", "summoner")[: players - 1]
    decks.insert(keeper, "secret")

    def script(cards):
        file.write_text("\n".join([*WARRIORS, *cards]))
        given = {"setup": {"decks": decks}, "changes": {"dodge.deck-max": 24}}
        greedy = lanista.make_agent("greedy")
        return Script(
            lanista.load("ophidian", content=file, **given),
            lambda view, actions: (
                discreet(actions) if view.seat == keeper else greedy(view, actions)
            ),
            until=lambda match: match.seat != keeper and match.view(0).to_dict()["wave"] == 2,
        )

    return keeper, script(usable), script(useless)


def given_to_others(seen, keeper):
    """At each decision of theirs. The keeper is asked more often if it holds cards it could use."""
    return [
        (it, {seat: rest for seat, rest in it.others.items() if seat != keeper})
        for it in seen
        if it.seat != keeper
    ]


@each_adapter
def test_a_hand_and_a_deck_list_change_nothing_that_the_others_get(through, twins):
    keeper, *scripts = twins
    one, other = (through(script, watch=True)[0] for script in scripts)
    assert len(given_to_others(one, keeper)) > 10
    assert given_to_others(one, keeper) == given_to_others(other, keeper)

    own = [[it for it in seen if it.seat == keeper] for seen in (one, other)]
    assert len(own[0]) > len(own[1])
    assert own[0][0].observation != own[1][0].observation


def test_openspiel_resamples_alike_whatever_the_real_secrets(twins):
    keeper, *scripts = twins
    worlds = [[], []]
    for script, sampled in zip(scripts, worlds, strict=True):
        for state in openspiel_states(script):
            if (seat := state.current_player()) != keeper:
                world = state.resample_from_infostate(seat, lambda: 0.5)
                sampled.append((str(world), world.history(), told(world, keeper)[1:]))
    assert worlds[0] == worlds[1]


@each_adapter
@pytest.mark.parametrize(
    ("name", "setup", "before"),
    [("wizard-duel", "default", []), ("arena-rex", "duellum", ["first red"])],
)
def test_the_second_to_pick_learns_nothing_of_the_first_pick(through, name, setup, before):
    game, to_second, to_first = lanista.load(name, setup=setup), set(), set()

    def script(pick):
        def agent(view, actions):
            return next(picks, None) or actions[0]

        picks = iter([*before, pick])
        return Script(game, agent, until=lambda match: match.decisions == len(before) + 2)

    choices = script(None).listed[len(before)]
    for pick in choices:
        last = through(script(pick), watch=True)[0][-1]
        assert last.seat == 1
        to_second.add(repr((last.observation, last.ids, last.others.get(1))))
        to_first.add(repr(last.others.get(0)))
    assert len(choices) > 1
    assert len(to_second) == 1
    assert to_first == {"None"} or len(to_first) == len(choices)


def test_a_learner_cannot_tell_what_a_built_in_opponent_picked():
    """In some rows Red has already picked when Blue is asked."""
    game = lanista.load("wizard-duel")
    step = rl.VectorEnv(game, 32, "random", team=1).reset(seed=1)
    assert len(np.unique(step.observations, axis=0)) == len(np.unique(step.masks, axis=0)) == 1


@pytest.mark.parametrize("name", ["ophidian:default", "ophidian:three-players"])
def test_a_resampled_state_is_another_that_the_seat_cannot_tell_apart(name):
    for at, state in enumerate(openspiel_states(script_of(name))):
        if at % 25 == 0 or state.is_terminal():
            for seat in range(state.num_players()):
                worlds = [state.resample_from_infostate(seat, lambda it=it: it) for it in (0, 0.5)]
                assert told(worlds[0], seat) == told(worlds[1], seat) == told(state, seat)
                assert len({str(it) for it in [state, *worlds]}) == 3


def test_an_information_state_recalls_what_an_observation_does_not():
    states = [state.clone() for state in openspiel_states(script_of("wizard-duel:default"))]
    for seat in (0, 1):
        recalled = [
            it.information_state_string(seat) for it in states if it.current_player() == seat
        ]
        assert len({text.rsplit("\n", 1)[1] for text in recalled}) == len(recalled)
