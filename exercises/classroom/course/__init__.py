"""A course: a folder with one roster and a term's sets."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
