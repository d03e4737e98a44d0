"""What an author would want to know about an exercise before students do."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
