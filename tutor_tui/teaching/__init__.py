"""The teacher, in plain Python: no terminal is needed to hold a conversation."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
