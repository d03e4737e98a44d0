"""From submissions to marks: whose each is, which answers count, and what they earn."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
