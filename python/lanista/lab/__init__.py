"""Runs of many matches."""
