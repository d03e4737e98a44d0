"""Understands mistakes that no author listed, for one student and for a class."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
