"""A set for a class: making it, taking in what comes back, marking it, and the results."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
