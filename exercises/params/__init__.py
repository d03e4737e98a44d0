"""What varies from sheet to sheet: numbers, words, cases, lists of data, matrices and options."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
