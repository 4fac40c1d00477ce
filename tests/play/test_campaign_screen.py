"""The campaign on a full screen."""

from piloting import ODD_NAME, piloted, sitting

from lanista import campaign
from lanista_cli.screens.campaign import CampaignScreen


@piloted
async def test_a_team_is_founded_and_plays_a_run_with_one_battle_by_hand(tmp_path):
    sensible, pages, kinds = campaign.make_policy("sensible"), {}, []
    with campaign.new(tmp_path / "team.json", name=ODD_NAME, seed=1) as team:
        async with sitting(lambda: CampaignScreen(team)) as person:
            assert "five tiers" in person.text
            await person.press("escape")
            assert ODD_NAME in person.reads(person.screen.heading)
            assert "Dagger (weapon dagger)" in person.text
            while not (team.time and team.decision.kind == "downtime"):
                screen, before, kind = person.screen, team.decisions, team.decision.kind
                pages[kind], by_hand = screen.tabs.active, kinds.count("command")
                kinds.append(kind)
                if kind == "battle" and not by_hand:
                    await person.type("by hand")
                elif kind == "command" and by_hand < 4:
                    assert "R1" in person.reads(screen.table.board)
                    await person.click(screen.chooser.options, (3, 0))
                else:
                    choice = (
                        "auto"
                        if kind == "command"
                        else str(sensible(team.decision, team.choices()))
                    )
                    at = [it.text for it in screen.chooser.shown].index(choice)
                    await (person.press(*["down"] * at, "enter") if at < 3 else person.type(choice))
                assert team.decisions > before, person.text
            for page, words in [
                ("roster", "human"),
                ("loot", "vault"),
                ("cups", "Lyre Cup"),
                ("downtime", "1 time"),
            ]:
                await person.click(f"Tab#{page}")
                assert words in person.reads(person.screen.page)
            await person.type("policy")
            assert team.time > 1
    assert [pages[it] for it in ("weapon", "downtime", "battle", "command")] == [
        "roster",
        "downtime",
        "cups",
        "battle",
    ]
    assert campaign.look(tmp_path / "team.json").decisions == team.decisions
