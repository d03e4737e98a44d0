"""Grades a class: from the files handed in to marks, feedback and a report."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
