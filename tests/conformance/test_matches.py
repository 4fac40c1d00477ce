"""One match at a time, for every registered game."""

import copy
import itertools
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lanista
from support import GAMES, SOAK, VARIANTS, decisions, finish, observed, variant


@pytest.mark.parametrize("name", VARIANTS)
def test_a_copy_pickle_or_save_at_any_decision_plays_on_the_same(name, tmp_path):
    game, file = variant(name), tmp_path / "match.jsonl"
    original = game.new_match(2)

    def through_a_save(match):
        match.save(file)
        return lanista.load_match(file)

    # Each twin is remade from itself again and again, so anything that is lost stays lost.
    ways = [copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match)), through_a_save]
    twins = [game.new_match(2) for _ in ways]
    count = 130 if name.endswith(("default", "stress")) else 30
    for number, action in enumerate(itertools.islice(decisions(original), count)):
        if SOAK or number % 5 == 4:
            twins = [way(twin) for way, twin in zip(ways, twins, strict=True)]
            assert [observed(twin) for twin in twins] == [observed(original)] * len(ways)
        for twin in twins:
            twin.play(action)
        last = action
    if not original.over:
        original.play(last)
    assert [twin.log() for twin in twins] == [original.log()] * len(ways)
    through_a_save(twins[-1])
    lanista.load_replay(file).verify()


@pytest.mark.parametrize("name", VARIANTS)
def test_a_stale_action_is_played_if_legal_and_else_refused_by_a_listed_rule(name):
    match, stale, refusals = variant(name).new_match(3), {}, set()
    for number, _ in enumerate(itertools.islice(decisions(match), 400)):
        # A point may be legal without being on the menu.
        fixed = (it for it in match.legal_actions() if "," not in str(it))
        stale |= {str(action): action for action in fixed}
        if number % 7:
            continue
        before, legal = observed(match), set(map(str, match.legal_actions()))
        for text in sorted(stale.keys() - legal)[number % 5 :: 5]:
            with pytest.raises(lanista.IllegalAction) as refusal:
                match.play(stale[text])
            refusals.add(refusal.value.rule)
        assert observed(match) == before
    finish(match)
    with pytest.raises(lanista.IllegalAction, match="over"):
        match.play(min(stale, key=len))
    listed = {rule.id for rule in lanista.rules(match.game.id)}
    assert len(refusals) > 3
    assert refusals - {None} <= listed
    assert {event.rule for event in match.log()} <= listed


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=150)
@given(data=st.data())
def test_junk_is_refused_and_changes_nothing(game, data):
    match = variant(f"{game}:default").new_match(1)
    list(itertools.islice(decisions(match), data.draw(st.integers(1, 60))))
    verbs = st.sampled_from([str(action).split()[0] for action in match.legal_actions()])
    tails = st.text(min_size=1).map(lambda text: f"{text}?") | st.integers(min_value=1000)
    junk = data.draw(
        st.builds("{} {}".format, verbs, tails)
        | st.text(st.characters(), max_size=3).map(lambda text: f"{text}?")
        | st.sampled_from(["", " ", "\0", "\ud800", "x" * 10**5, -1, 0, 2**70, None, b"", 1.5])
    )
    before = observed(match)
    with pytest.raises(lanista.IllegalAction):
        match.play(junk)
    assert observed(match) == before


@pytest.mark.parametrize("game", GAMES)
def test_what_is_kept_of_a_decision_outlasts_the_play_that_follows(game):
    match, kept = lanista.load(game).new_match(1), []
    while not match.over and match.decisions < 40:
        if match.decisions % 3 == 0:
            view, actions = match.view(match.seat), match.legal_actions()
            kept.append((view, actions, match.view(match.seat).to_dict(), list(map(str, actions))))
        match.play(match.legal_actions()[-1])
    assert len(kept) > 3
    for view, actions, position, texts in kept:
        assert (view.to_dict(), list(map(str, actions))) == (position, texts)


@pytest.mark.parametrize("game", GAMES)
def test_no_view_holds_the_seed(game):
    seed = 918273645546372819
    match = lanista.load(game).new_match(seed)
    for _ in itertools.islice(decisions(match), 150):
        assert str(seed) not in repr(observed(match))


@pytest.mark.parametrize("game", GAMES)
def test_only_the_deciding_seat_is_prompted_or_can_be_played_for(game):
    match, greedy = lanista.load(game).new_match(1), lanista.make_agent("greedy")
    other = match.view((match.seat + 1) % len(match.game.seats))
    assert match.view(match.seat).prompt
    assert not other.prompt
    with pytest.raises(lanista.LanistaError, match="nothing to decide"):
        greedy(other, match.legal_actions())
