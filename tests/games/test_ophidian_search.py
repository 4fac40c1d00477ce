"""What the search does only in Ophidian 2360, with its hidden hands and its Waves."""

import tomli_w

import lanista


def last_wave(folder, red, blue):
    """Red is to act. Nobody can pay for a card, and blue's hand differs from world to world."""
    position = {
        "wave": 4,
        "red": {"resources": 0, **red},
        "blue": {"resources": 0, "hand": ["5 dear"], **blue},
    }
    any_card = {"sign": "positive", "cost": 99, "requires": ["universal"]}
    cards = {
        "gladiator": {name: {"vp": 2, "life": 6, "attack": 2} for name in ("a", "b", "c")},
        "strategy": {
            "dear": any_card | {"type": "quick-hit", "effect": "nothing"},
            "pup": any_card | {"type": "minion", "life": 9, "attack": 1},
        },
    }
    (content := folder / "cards.toml").write_text(tomli_w.dumps(cards))
    (file := folder / "position.toml").write_text(tomli_w.dumps({"position": position}))
    return lanista.load("ophidian", content=content, position=file).new_match(1)


def test_it_expects_a_rival_in_the_lead_to_answer_a_pass_with_a_pass(tmp_path):
    """Red can kill for the lead. `greedy` would give it a second chance, by Attacking."""
    dying, spent = {"field": "action", "wounds": 5, "set": True}, {"set": True}
    match = last_wave(
        tmp_path,
        {"play": {"a": {"field": "action"}}},
        {"vp": 1, "play": {"a": dying, "b": spent, "pup": {}}},
    )
    careless = match.copy()
    careless.play("pass")
    assert lanista.make_agent("greedy")(careless.view(1), careless.legal_actions()) != "pass"

    ranked = lanista.analyse(match.view(0), 900).actions
    assert str(ranked[0].action) == "attack with red-a"
    assert next(it.win_chance for it in ranked if it.action == "pass") < 0.3


def test_a_large_budget_plays_the_wave_out(tmp_path):
    """Nobody can Attack, so red's lead will stand. But six Retreats may come first."""
    team = {name: {"field": "action", "wounds": 5, "set": True} for name in "abc"}
    view = last_wave(tmp_path, {"vp": 1, "play": team}, {"hand": [], "play": team}).view(0)
    assert lanista.analyse(view, 999).win_chance < 0.99
    assert lanista.analyse(view, 1000).win_chance == 1


def test_between_waves_it_spends_a_tenth_of_its_budget():
    match, same = lanista.load("ophidian").new_match(1), {False: [], True: []}
    while len(same[True]) < 15:
        view, actions = match.view(match.seat), match.legal_actions()
        small, large = (lanista.make_agent(it)(view, actions) for it in ("mcts:40", "mcts:400"))
        same[view.phase == "wave"].append(small == large)
        match.play(large)
    assert same[False]
    assert all(same[False])
    assert not all(same[True])
