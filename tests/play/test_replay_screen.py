"""The full-screen viewer of replays."""

import pytest
from piloting import piloted, sitting

import lanista
from lanista_cli.screens.match import MatchScreen
from lanista_cli.screens.replay import ReplayScreen
from support import GAMES, finish


def saved(game, folder, **more):
    finish(lanista.load(game, **more).new_match(1)).save(path := folder / "match.jsonl")
    return lanista.load_replay(path)


@pytest.mark.parametrize("game", GAMES)
@piloted
async def test_it_steps_and_jumps_by_round(game, tmp_path):
    replay = saved(game, tmp_path)
    second = next(at for at in range(len(replay.steps)) if replay.resume(at).view(0).round == 2)
    async with sitting(lambda: ReplayScreen(replay)) as person:
        screen = person.screen
        await person.press("right", "right", "left")
        assert "Step 1 of" in person.text
        while screen.at < second:
            await person.press("pagedown")
        assert screen.at == second
        await person.press("right", "pageup")
        assert screen.at == second
        await person.click(screen.timeline, (79, 0))
        assert replay.steps[-1].events[-1].text in person.reads(screen.table.events)


@piloted
async def test_each_seat_sees_only_its_own_hand(tmp_path):
    replay = saved("ophidian", tmp_path)
    hands = [set(replay.resume(4).view(seat).hand) for seat in (0, 1)]
    assert len(hands[0] - hands[1]) > 3 < len(hands[1] - hands[0])
    async with sitting(lambda: ReplayScreen(replay), size=(150, 50)) as person:
        await person.press(*["right"] * 4)
        for shown in (hands[0] | hands[1], hands[0], hands[1]):
            board = person.reads(person.screen.table.board).split()
            assert {card for card in hands[0] | hands[1] if card in board} <= shown
            assert len(shown.intersection(board)) >= 4
            await person.press("s")


@piloted
async def test_a_person_takes_over_at_the_costliest_decision_and_the_replay_is_kept(tmp_path):
    match, path = lanista.load("wizard-duel").new_match(1), tmp_path / "match.jsonl"
    agents = lanista.make_agent("random"), lanista.make_agent("greedy")
    while not match.over:
        match.play(agents[match.seat](match.view(match.seat), match.legal_actions()))
    match.save(path, agents=["human", "greedy"])
    replay, before = lanista.load_replay(path), path.read_bytes()
    async with sitting(lambda: ReplayScreen(replay, analyses=True)) as person:
        worst = person.screen.review.mistakes[0]
        assert f"Step {worst.step}, red" in person.text
        assert all(it in person.reads(person.screen.timeline) for it in ("50%", "!", "█"))
        await person.press("down", "t", "enter")
        assert isinstance(person.screen, MatchScreen)
        await person.type(str(worst.better))
        session = person.screen.session
    session.close()
    steps = lanista.load_replay(session.file).steps
    assert steps[: worst.step] == replay.steps[: worst.step]
    assert steps[worst.step].action == str(worst.better)
    assert path.read_bytes() == before
