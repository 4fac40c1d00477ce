"""Each game's cards and a position, as the first release stored them."""

import tomllib

import pytest

import lanista
from support import GAMES, TESTS, finish

FOLDER = TESTS / "frozen/content-v1"


def fields(game):
    """A cell has no line end after its last line."""
    return {
        card.id: {key: it.strip() if isinstance(it, str) else it for key, it in card.fields.items()}
        for card in game.cards.values()
    }


@pytest.mark.parametrize("game", GAMES)
def test_the_cards_open_whole_and_alike_from_a_workbook_and_from_toml(game):
    from_toml, from_sheets = (
        fields(lanista.load(game, content=FOLDER / game / it, replace=True))
        for it in ("cards", "cards.xlsx")
    )
    files = [tomllib.loads(it.read_text("utf-8")) for it in (FOLDER / game).glob("cards/*.toml")]
    kinds = [cards for file in files for cards in file.values() if isinstance(cards, dict)]
    stored = {(card, key) for cards in kinds for card in cards for key in cards[card]}
    assert len(stored) > 100
    assert stored <= {(card, key) for card, own in from_toml.items() for key in own}
    assert from_sheets == from_toml


@pytest.mark.parametrize("game", GAMES)
def test_a_position_opens_whole_and_plays_on(game):
    file = FOLDER / game / "position.toml"
    loaded = lanista.load(game, content=file.with_name("cards"), replace=True, position=file)
    assert finish(loaded.new_match(1)).result
    # Each value that it gives is expected of the match that starts there.
    assert [result.failure for result in lanista.check(file)] == [None]


def test_a_deck_list_opens_whole():
    decks = {"decks": ["deck-list", "tech-starter"]}
    match = lanista.load("ophidian", content=FOLDER / "deck-list.txt", setup=decks).new_match(1)
    piles = match.view(0).player.piles
    assert len(piles["deck"]) + len(piles["hand"]) == 50
