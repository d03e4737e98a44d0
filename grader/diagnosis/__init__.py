"""Why an answer is wrong: a listed mistake, one student's slip, or a class's pattern."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
