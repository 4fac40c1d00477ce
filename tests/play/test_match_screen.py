"""The full-screen game."""

import math
import threading

import pytest
from piloting import ODD_NAME, SHORT, at_table, piloted, sitting, until

import lanista
from lanista_cli.screens.dialogs import DiceDialog, HandOver, PageDialog
from lanista_cli.screens.match import MatchScreen
from lanista_cli.screens.replay import ReplayScreen
from lanista_cli.table import seats
from lanista_cli.table.session import Session
from support import GAMES

FACE_OFF = """
game = "wizard-duel"
[position]
phase = "action"
spell = "arcane-rocket"
activating = "red-wizard"
red = { discipline = "storm", wizard = { at = "a1" } }
blue = { discipline = "stone", wizard = { at = "d1" } }
"""


@pytest.fixture
def face_off(tmp_path):
    (path := tmp_path / "position.toml").write_text(FACE_OFF)
    return lambda **more: lanista.load("wizard-duel", position=path, **more).new_match(1)


@pytest.mark.parametrize("game", GAMES)
@piloted
async def test_a_person_plays_to_the_end_by_keys_clicks_and_typing(game, tmp_path):
    match, file = lanista.load(game, **SHORT[game]).new_match(2), tmp_path / "match.jsonl"
    session, greedy = Session(match, ["human", "easy"], file), lanista.make_agent("greedy")
    ways, meant = [], []
    async with sitting(lambda: MatchScreen(session)) as person:
        assert all(it in person.text for it in (match.game.primer[:30], "human", "easy"))
        await person.press("enter")
        while not (match := session.match).over:
            action = str(greedy(match.view(0), match.legal_actions()))
            chooser = person.screen.chooser
            (at,) = [at for at, it in enumerate(chooser.shown) if it.text == action]
            aims = [it.aims[:1] for it in chooser.shown]
            spot = person.screen.table.board.canvas.named(aims[at])
            if spot and sum(it[0] in spot.names for it in aims if it) == 1 and len(ways) % 2:
                ways.append("board")
                await person.click_on(aims[at][0])
                assert session.match is match
                await person.click_on(aims[at][0])
            elif at == 0 and "list" not in ways:
                ways.append("list")
                await person.click(chooser.options, (3, 0))
            elif at < 3:
                ways.append("keys")
                await person.press(*["down"] * at, "enter")
            else:
                ways.append("typed")
                await person.type(action)
            assert session.match is not match, (ways[-1], action, person.text)
            meant.append(action)
        assert f"[{match.result.rule}]" in str(person.screen.chooser.prompt.content)
        await person.settle(but=())
    replay = lanista.load_replay(file)
    assert [step.action for step in replay.steps if step.seat == 0] == meant
    assert {"board", "list", "keys"} <= set(ways)
    assert replay.result == match.result
    replay.verify()


@piloted
async def test_an_attack_has_its_odds_and_the_log_its_arithmetic(face_off):
    match = face_off(changes={"arcane-rocket.damage": 2, "storm.skill": 4, "stone.defence": 4})
    async with at_table(match) as person:
        await person.settle(but=())
        # With Skill and Defence level, 15 of 36 throws have the higher die, and half of 6 ties win.
        assert "target blue-wizard (Stone Wizard) hurts 50%" in person.reads(person.screen.chooser)
        await person.press("enter")
        assert "against Defence" in person.reads(person.screen.table.events)
        await person.click(person.screen.table.events.children[0], (2, 0))
        assert person.screen.page.title.startswith("Rules: ")


@piloted
async def test_why_not_hint_rules_and_cards_answer_and_change_nothing(face_off):
    async with at_table(match := face_off()) as person:
        screen = person.screen
        assert "•" in person.reads(screen.table.board)
        await person.click_on("h8")
        assert "move.distance" in person.reads(screen.table.readout)
        (rule,) = lanista.rules("wizard-duel", "move.distance")
        for ask, answer in [
            (lambda: person.press("f4"), rule.text),
            (lambda: person.type("why move h8"), rule.text),
            (lambda: person.type("rule move.distance"), rule.text),
            (lambda: person.type("rule knocked out"), "win.knockout"),
            (lambda: person.press("f3"), "Your chance to win"),
            (lambda: person.type("card rw"), "Storm (discipline storm)"),
            (lambda: person.type("odds target blue-wizard"), "0 damage"),
            (lambda: person.press("f1"), "Win by"),
        ]:
            await ask()
            assert isinstance(person.screen, PageDialog)
            assert answer in person.reads(person.screen.children[0])
            await person.press("escape")
        await person.type("move h7")
        assert "(move.distance). F4" in person.reads(screen.table.readout)
        assert screen.chooser.input.selected_text == "move h7"
        await person.type("ish")
        assert screen.session.match is match


@piloted
async def test_a_doubled_key_makes_one_decision_and_lifts_no_cover():
    match = until("ophidian", lambda it: it.verb == "pass")
    async with at_table(match, ("human", "human")) as person:
        session, person.app.pace = person.app.sessions[0], 60
        await person.press("enter")
        table = person.screen
        table.chooser.delay = 60
        await person.press("enter")
        assert session.match is match
        table.action_type("hint")
        table.action_type("pass")
        await person.settle()
        await person.press("enter", "escape")
        while table.desk_lane._is_running:
            await person.settle()
        await person.settle()
        assert isinstance(person.screen, HandOver)


@pytest.mark.parametrize("names", [("normal", "human", "human"), ("human", "normal", "human")])
@piloted
async def test_no_hand_is_shown_but_that_of_a_person_who_has_taken_the_terminal(names):
    match = lanista.load("ophidian", setup="three-players").new_match(2)
    async with at_table(match, names) as person:
        first, second = (at for at, name in enumerate(names) if name == "human")
        assert person.screen.who == match.game.seats[first]
        await person.press("enter")
        assert person.screen.view.seat == first
        await person.type(f"seat {match.game.seats[first]} normal")
        assert person.screen.who == match.game.seats[second]


@piloted
async def test_the_arrow_keys_pick_on_the_board_and_undo_takes_it_back(face_off):
    async with at_table(match := face_off()) as person:
        session = person.screen.session
        await person.press("tab", "up", "left", "enter")
        assert session.match.view(0).unit("red-wizard").cell == "c2"
        await person.type("finish")
        assert session.match.decisions > 2
        await person.press("f5", "f5")
        assert session.match is match


@piloted
async def test_any_point_of_an_open_table_can_be_clicked_with_its_distance_shown():
    match = until("arena-rex", lambda it: it.verb == "to")
    mover = match.view(0).acting
    async with at_table(match, ("human", "human"), size=(120, 40)) as person:
        await person.press("f7")
        board, (x, y) = person.screen.table.board, mover.at
        name = min(
            (it.names[0] for it in board.canvas.spots.values() if "," in it.names[0]),
            key=lambda it: abs(complex(*map(float, it.split(","))) - complex(x + 1, y + 3)),
        )
        assert name not in board.terms.offered
        await person.click_on(name)
        inches = math.dist(mover.at, map(float, name.split(",")))
        assert f'{inches:.1f}" from {mover.id}' in person.text
        await person.click_on(name)
        after = person.app.sessions[0].match.view(0).unit(mover.id)
        assert after.at == tuple(map(float, name.split(",")))


@piloted
async def test_two_people_hand_over_and_never_see_each_others_hands():
    match = until("ophidian", lambda it: it.verb == "pass")
    async with at_table(match, ("human", "human"), size=(100, 40)) as person:
        session, seen = person.app.sessions[0], []
        while len(set(seen)) < 2:
            seat = session.match.seat
            own, other = (set(session.match.view(it).hand) for it in (seat, 1 - seat))
            if seen[-1:] != [seat]:
                assert isinstance(person.screen, HandOver)
                assert not any(card in person.text for card in own | other)
                await person.press("enter")
            names = {match.game.cards[card].name for card in other - own}
            assert names
            assert all(card in person.text for card in own)
            assert not any(it in person.text for it in names | (other - own))
            seen.append(seat)
            await person.type("pass")


@piloted
async def test_dice_are_taken_from_a_real_table(face_off, tmp_path):
    match, file = face_off(changes={"arcane-rocket.damage": 2}), tmp_path / "match.jsonl"
    async with at_table(match, file=file, asks_dice=True) as person:
        session = person.screen.session
        await person.press("enter")
        assert "Roll a D6 for red-wizard's skill roll." in person.text
        await person.press("escape")
        assert session.match.decisions == 0
        await person.press("enter")
        await person.type("7")
        assert "no face of this die" in person.text
        await person.press("6", "enter")
        assert "red-wizard rolls 6 for skill" in person.text
        await person.type("1")
        assert not isinstance(person.screen, DiceDialog)
        await person.settle(but=())
    replay = lanista.load_replay(file)
    assert replay.steps[1].dice == (6, 1)
    replay.verify()


@piloted
async def test_the_screen_answers_while_an_agent_thinks_and_ctrl_c_keeps_the_match(
    monkeypatch, face_off
):
    release = threading.Event()
    monkeypatch.setattr(seats, "choice", lambda name, match: release.wait(60))
    async with at_table(face_off()) as person:
        session = person.screen.session
        person.screen.chooser.input.value = "finish"
        await person.pilot.press("enter", "f1")
        assert isinstance(person.screen, PageDialog)
        assert session.match.seat == 1
        await person.pilot.press("ctrl+c")
    release.set()
    assert "--resume" in session.close()
    assert lanista.load_match(session.file).decisions == session.match.decisions > 0


@pytest.mark.parametrize(
    ("size", "theme"), [((80, 24), "textual-dark"), ((150, 50), "textual-light")]
)
@piloted
async def test_odd_names_show_as_typed_and_more_room_is_used(size, theme, face_off, tmp_path):
    changes = {"storm.name": ODD_NAME, "arcane-rocket.name": ODD_NAME}
    async with at_table(face_off(changes=changes), size=size, file=tmp_path / "m.jsonl") as person:
        person.app.theme, screen = theme, person.screen
        await person.click_on("red-wizard")
        await person.press("escape", "tab", "left", "left", "left", "tab")
        for widget in (screen.table.readout, screen.sides, screen.chooser):
            assert ODD_NAME in person.reads(widget)
        assert ("16/16" in person.reads(screen.table.board)) == (size[0] > 80)
        await person.type("target blue-wizard")
        assert ODD_NAME in person.reads(screen.table.events)
        for line in ("cards", "card storm", "log", ODD_NAME, f"why {ODD_NAME}"):
            await person.type(line)
            assert ODD_NAME in person.text, line
            await person.press("escape")
        await person.settle(but=())
        await person.app.push_screen(ReplayScreen(lanista.load_replay(tmp_path / "m.jsonl")))
        await person.press("end")
        assert ODD_NAME in person.reads(person.screen.table.events)
