"""What students do in the browser, as the set keeps it and as grading meets it."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
