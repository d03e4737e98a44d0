"""Settling what is in review: the cases, the ways to decide each, and one person's sitting."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
