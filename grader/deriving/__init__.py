"""An author's `diff`, `solve` and the like, which SymPy works out in a process of its own."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
