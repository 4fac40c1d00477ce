"""Saving, opening and verifying replays."""

import pytest

import lanista
from lanista import _replay_file
from support import finish, run


@pytest.fixture
def file(tmp_path):
    game = lanista.load("wizard-duel", setup="quarry", changes={"arcane-rocket.damage": 4})
    finish(game.new_match(8)).save(tmp_path / "match.jsonl")
    return tmp_path / "match.jsonl"


def rewrite(file, change):
    """As another version of lanista might have written it, with a good checksum."""
    recording = _replay_file.read(file)
    change(recording)
    _replay_file.write(file, recording)


def test_a_replay_holds_its_content_and_shows_every_board(tmp_path):
    content = tmp_path / "cards.toml"
    content.write_text("spell.arcane-rocket.range = 2")
    match, boards = lanista.load("wizard-duel", content=content).new_match(1), []
    match.play("discipline storm")
    greedy = lanista.make_agent("greedy")
    while not match.over:
        match.play(greedy(match.view(match.seat), match.legal_actions()))
        boards.append(str(match.view(0)))
    match.save(tmp_path / "match.jsonl")
    content.unlink()
    replay = lanista.load_replay(tmp_path / "match.jsonl")
    replay.verify()
    assert [replay.board(step) for step in range(2, len(replay.steps))] == boards
    assert [event for step in replay.steps for event in step.events] == match.log()
    assert replay.result == match.result


def test_under_other_rules_a_replay_still_shows_and_verify_names_the_first_difference(file):
    def change(recording):
        recording.header["cards"]["spell"]["arcane-rocket"]["damage"] = 3
        recording.header["rules_revision"] = 0

    rewrite(file, change)
    assert run("replay", file, "--plain").returncode == 0
    done = run("replay", file, "--verify")
    assert done.returncode == 1
    assert "differs at step 0: the replay has scene.panels" in done.stderr
    assert "rules revision 0" in done.stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: it.entries[2].update(dice=[9]), r"step 2 \(`discipline \w+`\).*dice = \[9\]"),
        (lambda it: it.entries[5].update(action="end turn"), r"step 5 .*setup\.deploy-order"),
        (lambda it: it.header.update(seed=9), "differs at step"),
        (lambda it: it.end["result"].update(rounds=99), "the end.*result.rounds = 99"),
        (lambda it: it.entries.pop(), "differs at the end"),
    ],
)
def test_verify_finds_any_difference(file, change, message):
    rewrite(file, change)
    with pytest.raises(lanista.ReplayMismatch, match=message):
        lanista.load_replay(file).verify()


def test_resuming_reruns_nothing(file):
    rewrite(file, lambda it: it.entries[5].update(action="a move that these rules lack"))
    assert lanista.load_match(file).over


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version":1', b'"version":2', "format version 2"),
        (b"wins.", b"loses.", "checksum"),
        (b'\n{"seat":1', b'\n{"seat"1', r"match\.jsonl:3: this replay is damaged|:4: "),
        (b"lanista-replay", b"shopping-list", "not a lanista replay"),
    ],
)
def test_a_damaged_or_newer_replay_is_refused(file, old, new, message):
    file.write_bytes(file.read_bytes().replace(old, new, 1))
    with pytest.raises(lanista.ReplayError, match=message):
        lanista.load_replay(file)


@pytest.mark.parametrize(
    "change",
    [
        lambda it: it.header.pop("seats"),
        lambda it: it.end.update(generator="xyz"),
        lambda it: it.end["position"]["pending"].update(steps=[{"ask": "reroll"}], end=None),
        lambda it: it.end["position"]["red"].update(discipline="unheard-of"),
    ],
)
def test_a_malformed_save_with_a_good_checksum_is_an_ordinary_error(file, change):
    rewrite(file, change)
    with pytest.raises(lanista.LanistaError):
        lanista.load_match(file).view(0).prompt  # noqa: B018


def test_windows_line_ends_do_not_spoil_a_replay(file):
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    lanista.load_replay(file).verify()
    lanista.load_match(file).save(file)
    assert b"\r" not in file.read_bytes()


def test_saving_never_replaces_another_kind_of_file(file):
    notes = file.with_name("notes.txt")
    notes.write_text("mine")
    with pytest.raises(lanista.LanistaError, match="left alone"):
        lanista.load_match(file).save(notes)
    assert notes.read_text() == "mine"
