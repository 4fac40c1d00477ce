"""Draws scenes. Nothing here knows a game."""
