"""Reads rosters and submissions, as people really save them."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
