"""The algebra behind forms, equations and antiderivatives."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
