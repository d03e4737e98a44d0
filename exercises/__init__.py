"""What is asked: exercises as data, their variants, and problem sets made from them."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
