"""CSV files and workbooks, as people save and open them."""

from grader.text.messages import Catalogue

say = Catalogue(__file__)
