"""What a person sees in the terminal: the tutor and the command line."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
