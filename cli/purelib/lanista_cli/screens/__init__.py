"""The full-screen game, replay viewer and campaign. Users' text is never read as markup here."""
