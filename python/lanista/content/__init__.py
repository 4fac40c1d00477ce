"""Reads content, and remembers where each value came from."""
