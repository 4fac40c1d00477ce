"""Saves: after every decision, checked, and never lost."""

import errno
import inspect
import json
import os
import shutil
import subprocess
import sys

import pytest

import lanista
from gauntlet.soak import kill_and_resume
from gauntlet.support import Table
from lanista import campaign
from lanista.campaign import saves
from lanista.campaign.flow import STEPS
from support import TESTS

FROZEN = sorted(TESTS.glob("frozen/campaign-v*/save-*.json"))


def seen(team):
    return team.decisions, team.decision.prompt, team.choices(), team.news(), team.record()


def rewrite(path, change):
    """Edits a save and makes its checksum right again."""
    data = json.loads(path.read_text())
    change(data)
    data["checksum"] = saves._checksum({key: data[key] for key in ("content", "state")})
    path.write_text(json.dumps(data))


@pytest.fixture
def path(tmp_path):
    Table(path=tmp_path / "team.json").campaign.close()
    return tmp_path / "team.json"


def test_a_campaign_loaded_afresh_for_each_decision_is_the_same_campaign(tmp_path):
    """`save.every-decision`"""
    path, unbroken, kinds = tmp_path / "team.json", campaign.new(seed=2), []
    campaign.new(path, seed=2).close()
    sensible, at_random = campaign.make_policy("sensible"), campaign.make_policy("random")
    while not ({"lottery", "loot", "jobs"} <= set(kinds) and kinds.count("command") >= 30):
        assert len(kinds) < 1500
        kinds.append(kind := unbroken.decision.kind)
        choices = unbroken.choices()
        if kind == "battle" and kinds.count("command") < 30:
            choice = "by hand"
        elif kind == "command":
            choice = at_random(unbroken.decision, choices[:-1]) if len(kinds) % 20 else "auto"
        else:
            choice = sensible(unbroken.decision, choices)
        with campaign.load(path) as loaded:
            assert seen(loaded) == seen(unbroken)
            loaded.play(choice)
        unbroken.play(choice)


def test_a_killed_process_loses_at_most_the_decision_that_it_was_saving(tmp_path):
    """`save.every-decision`"""
    kill_and_resume(tmp_path, kills=3)


def test_the_save_before_the_last_is_kept_beside_it(path):
    before = path.read_bytes()
    with campaign.load(path) as team:
        team.play("wait")
    assert path.with_name("team.json.bak").read_bytes() == before != path.read_bytes()


def test_a_refused_choice_changes_nothing(path):
    before = path.read_bytes()
    with campaign.load(path) as team, pytest.raises(lanista.IllegalAction, match="`run 1`"):
        team.play("run 2")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda it: it[: len(it) // 2], "damaged: it is cut short.*team.json.bak"),
        (lambda it: b"", "damaged: it is cut short"),
        (lambda it: it.replace(b'"time": 0', b'"time": 7'), "damaged: its checksum"),
        (lambda it: it.replace(b'"version": 1', b'"version": 2'), "needs a newer lanista"),
        (lambda it: b'{"format": "lanista-replay"}', "not a campaign's save"),
        (lambda it: b"[" * 100_000, "damaged"),
    ],
)
def test_a_damaged_or_newer_save_is_refused_and_left_untouched(path, spoil, reason):
    """`save.checked`"""
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    for opening in (campaign.load, campaign.look):
        with pytest.raises(lanista.SaveError, match=reason):
            opening(path)
    assert path.read_bytes() == spoilt
    shutil.copy(path.with_name("team.json.bak"), path)
    campaign.load(path).close()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda it: it["teams"][0]["heroes"][0]["hands"][0].update(card="flail"), "has `flail`"),
        (lambda it: it["teams"][0].update(time="soon"), "damaged: state.teams.0.time"),
        (lambda it: it.update(agenda=[["dance", []]]), "dance, which is no step"),
    ],
)
def test_a_save_that_does_not_fit_its_content_or_its_format_is_refused(path, change, reason):
    """`save.checked`"""
    rewrite(path, lambda data: change(data["state"]))
    with pytest.raises(lanista.SaveError, match=reason):
        campaign.load(path)


def test_a_save_keeps_its_content_when_the_file_is_gone(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('game = "gauntlet"\nstarting-weapons = ["mace", "dagger"]')
    campaign.new(tmp_path / "team.json", content=rules).close()
    rules.unlink()
    weapons = [it.words[2] for it in campaign.look(tmp_path / "team.json").choices()]
    assert weapons == ["mace", "dagger"]


def test_a_full_disk_loses_nothing(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with campaign.load(path) as team:
        files = {it: it.read_bytes() for it in path.parent.iterdir()}
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            with pytest.raises(lanista.SaveError, match=r"No space left.*as it was before"):
                team.play("wait")
        assert {it: it.read_bytes() for it in path.parent.iterdir()} == files
        team.save()
    assert campaign.look(path).time == 1


def test_a_second_process_is_told_and_may_still_look(path):
    def other(function):
        code = f"from lanista import campaign; campaign.{function}({str(path)!r})"
        return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr

    with campaign.load(path):
        assert "is open in another lanista" in other("load")
        assert other("look") == ""
    assert other("load") == ""


def test_a_new_campaign_replaces_no_file(path):
    before = path.read_bytes()
    with pytest.raises(lanista.SaveError, match="is there already"):
        campaign.new(path)
    assert path.read_bytes() == before


def test_a_closed_campaign_cannot_write_over_a_later_sitting(path):
    team = campaign.load(path)
    team.close()
    with pytest.raises(lanista.SaveError, match="is closed"):
        team.play("wait")


def shared_attempt(folder, crash_at, monkeypatch):
    """Ann and Bo run together, with one write failing as if the process died there."""
    folder.mkdir()
    ann, bo, writes, write = folder / "ann.json", folder / "bo.json", [], saves.write_whole
    for save in (ann, bo):
        Table(path=save, name=save.stem, players=[save.stem]).campaign.close()

    def failing(path, data):
        writes.append(path.name)
        if len(writes) == crash_at:
            raise KeyboardInterrupt
        write(path, data)

    def sit():
        with campaign.load(ann) as team:
            if team.time == 0 and team.decision.kind == "downtime":
                team.join(bo)
                team.play("run 1")
            while team.time == 0:
                adds = [it for it in team.choices() if it.words[0] == "add"]
                team.play((adds or team.choices())[0])

    with monkeypatch.context() as patch:
        patch.setattr(saves, "write_whole", failing)
        try:
            sit()
        except KeyboardInterrupt:
            sit()
    return writes, [seen(campaign.look(it)) for it in (ann, bo)]


def test_a_shared_attempt_reaches_each_save_once_wherever_it_crashes(tmp_path, monkeypatch):
    """`save.shared-attempt`"""
    writes, expected = shared_attempt(tmp_path / "whole", 0, monkeypatch)
    assert [(it[-1]["time"], it[-1]["away"]) for it in expected] == [(1, None)] * 2
    assert writes.count("bo.json") == 2
    for crash_at in {*range(1, 9), *range(len(writes) - 7, len(writes) + 1)}:
        assert shared_attempt(tmp_path / str(crash_at), crash_at, monkeypatch)[1] == expected


def test_a_team_is_in_one_attempt_at_a_time(tmp_path):
    """`save.shared-attempt`"""
    ann, bo, cy = (Table(path=tmp_path / f"{it}.json", players=[it]).campaign for it in "abc")
    bo.close()
    ann.join(bo.path)
    with pytest.raises(lanista.LanistaError, match="is in another attempt"):
        cy.join(bo.path)
    with campaign.load(bo.path) as away, pytest.raises(lanista.SaveError, match=r"a\.json"):
        away.play("wait")


@pytest.fixture
def joined(tmp_path):
    """The saves of a host and a guest, at the first battle of their run."""
    (folder := tmp_path / "club").mkdir()
    ann, bo = (Table(path=folder / f"{it}.json", players=[it]) for it in ("ann", "bo"))
    bo.campaign.close()
    ann.campaign.join(bo.campaign.path)
    ann.start().campaign.close()
    return ann.campaign.path, bo.campaign.path


def finish_attempt(path):
    with campaign.load(path) as team:
        while team.time == 0:
            team.play(team.choices()[0])
        return team.news()


def test_a_guest_whose_save_is_missing_is_kept_until_it_is_back(joined, tmp_path):
    ann, bo = joined
    bo.rename(tmp_path / "lost")
    assert "is kept here" in str(finish_attempt(ann)[-1])
    (tmp_path / "lost").rename(bo)
    campaign.load(ann).close()
    assert (campaign.look(bo).time, campaign.look(bo).decision.kind) == (1, "downtime")


def test_saves_that_are_moved_together_find_each_other(joined, tmp_path):
    moved = joined[0].parent.rename(tmp_path / "moved")
    finish_attempt(moved / "ann.json")
    assert campaign.look(moved / "bo.json").time == 1
    assert not joined[0].parent.exists()


def test_a_guest_that_leaves_gets_nothing_of_the_attempt(joined):
    ann, bo = joined
    with campaign.load(bo) as guest:
        assert [str(it) for it in guest.choices()] == ["leave"]
        guest.play("leave")
    finish_attempt(ann)
    assert (campaign.look(bo).time, campaign.look(bo).decision.kind) == (0, "downtime")


def test_a_decision_that_is_cut_short_is_never_saved(path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    before = path.read_bytes()
    monkeypatch.setitem(STEPS, "pass_time", interrupted)
    with campaign.load(path) as team:
        with pytest.raises(KeyboardInterrupt):
            team.play("wait")
        for again in (team.save, lambda: team.play("wait")):
            with pytest.raises(lanista.SaveError, match="cut short"):
                again()
    assert path.read_bytes() == before


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda it: f"{it.parent.name}/{it.stem}")
def test_a_frozen_save_opens_whole_and_plays_on(frozen, tmp_path):
    stored = json.loads(frozen.read_text())["state"]
    with campaign.load(shutil.copy(frozen, tmp_path)) as team:
        assert team.decision.kind == frozen.stem.removeprefix("save-")
        assert (team.decisions, team.time) == (stored["decisions"], stored["teams"][0]["time"])
        heroes = [it["name"] for it in team.record()["heroes"]]
        assert heroes == [it["name"] for it in stored["teams"][0]["heroes"]]
        later = team.time + 1
        team.run(campaign.make_policy("random"), until=lambda: team.time >= later)
        assert team.time == later


def test_every_step_that_a_save_may_name_still_takes_its_arguments():
    lists = list(TESTS.glob("frozen/campaign-v*/steps.json"))
    frozen = [it for file in lists for it in json.loads(file.read_text()).items()]
    for name, count in frozen:
        inspect.signature(STEPS[name]).bind("play", *[None] * count)
    ours = {name for name, it in STEPS.items() if it.__module__.startswith("lanista.")}
    assert ours <= set(dict(frozen)), "add the new steps to steps.json"
