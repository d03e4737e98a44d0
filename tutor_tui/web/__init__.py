"""A course in the browser: the same sheets, judge and dialogue, behind a link for each student."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
