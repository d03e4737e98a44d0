"""The command line. Each command calls one function and prints."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
