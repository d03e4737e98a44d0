"""An author's text, with one variant's numbers and its maths."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
