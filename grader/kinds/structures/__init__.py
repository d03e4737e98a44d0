"""The kinds whose answer has members, each of which is judged as a number or a formula is."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
