"""Reads rosters and submissions, as people really save them."""
