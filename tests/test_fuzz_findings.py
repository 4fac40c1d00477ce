"""What `make fuzz` has found, each cut down to the one edit that matters."""

import json

import pytest

import lanista
from lanista import _replay_file, campaign
from lanista.campaign import saves
from support import TESTS


@pytest.mark.parametrize(
    ("game", "part", "key", "value"),
    [
        ("wild-assent", "marks", "at", "a6"),
        ("wild-assent", "marks", "at", [2] * 72),
        ("wild-assent", "marks", "name", 0.5),
        ("wild-assent", "tokens", "health", [3, "x"]),
        ("wild-assent", "tokens", "notes", [1e300]),
        ("arena-rex", "tokens", "seat", 7),
        ("arena-rex", "tokens", "radius", None),
        ("arena-rex", "marks", "outline", None),
    ],
)
def test_a_replay_whose_scene_is_out_of_shape_is_refused(game, part, key, value, tmp_path):
    recording = _replay_file.read(TESTS / f"frozen/replay-v1/{game}-mid-ability.jsonl")
    scene = recording.entries[-1]["scene"] = json.loads(json.dumps(recording.entries[-1]["scene"]))
    scene[part][0][key] = value
    _replay_file.write(file := tmp_path / "match.jsonl", recording)
    with pytest.raises(lanista.ReplayError, match=rf"malformed.*scene\.{part}\.0\.{key}"):
        lanista.load_replay(file)


@pytest.mark.parametrize(
    "edit",
    [
        lambda state: state["agenda"][-1][1].clear(),
        lambda state: state["teams"][0]["heroes"].clear(),
    ],
    ids=["a step with no arguments", "a hero who is gone"],
)
def test_a_save_whose_parts_do_not_fit_is_refused(edit, tmp_path):
    save = json.loads((TESTS / "frozen/campaign-v1/save-jobs.json").read_text())
    edit(save["state"])
    save["checksum"] = saves._checksum({key: save[key] for key in ("content", "state")})
    (file := tmp_path / "team.json").write_text(json.dumps(save))
    with pytest.raises(lanista.SaveError, match="its parts do not fit"):
        campaign.look(file)


def test_a_typed_position_cannot_hold_work_in_progress(tmp_path):
    (file := tmp_path / "position.toml").write_text('position.Pending.steps = ["resolve"]')
    with pytest.raises(lanista.ContentError, match="only a save can stop in the middle"):
        lanista.load("wizard-duel", position=file)
