"""Who is in the class."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
