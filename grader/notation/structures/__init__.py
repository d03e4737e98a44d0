"""Reads the shape of an answer that has members. What each member says is read as any number is."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
