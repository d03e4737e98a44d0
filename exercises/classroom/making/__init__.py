"""Makes problem sets: a variant for each student, and everything to hand out."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
