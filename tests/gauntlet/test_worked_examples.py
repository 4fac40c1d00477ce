"""The campaign's worked examples."""

from gauntlet.support import KO, Table


def test_a_tier_1_run_from_its_first_enemy_to_the_training_that_it_earns():
    """`foe.dice-order`, `token.earn`, `leech.cost`, `loot.reroll-spoil`, `train.time`"""
    table = Table().start(dice=[5, 1, 2, 9, 2])
    assert [(it["card"], it["gear"], it["at"]) for it in table.setup["blue"]] == [
        ("dverg-tainted-blood", ["axe(U)"], "front-left"),
        ("human-refugee", ["crossbow(U)"], "back-centre"),
    ]
    table.fight(blue_1=KO, blue_2=KO, dice=[3, 4]).until("battle")
    assert (table.attempt.tokens, table.attempt.enemy.stacks) == (2, {"trooper": 1})
    table.fight(blue_1=KO).do("pass", dice=[1, 3]).until("battle")
    table.fight(blue_1=KO, blue_2=KO).do("claim trooper human")
    assert table.attempt.tokens == 4
    table.do("stop", "roll 1", "take armor 1 armor-4", dice=[9, 7])
    table.do("roll 1", "take spell 1 mend", dice=[1, 2])
    table.do("roll 1", "reroll spoil", dice=[6, 2, 10])
    assert table.campaign.record()["qualified"] == [1]
    table.do("storage", "buy library", "pay loose mend/1", "store recipe-masterwork/1", "done")
    table.do("jobs human", "train human trooper A")
    sheet = table.campaign.record()
    assert (sheet["library"], sheet["heroes"][0]["locked"]) == (["recipe-masterwork/1"], 3)
