"""Pages from templates, in which a phrase is put into the page's language and text stays text."""

from functools import cache
from pathlib import Path

import jinja2

from grader.text.messages import Lang, in_language, printable, spoken


def page(template: str, lang: Lang, **fields: object) -> str:
    """A report, which needs nothing but itself. It is named as `results/report.html.jinja` is."""
    return templates_in(Path(__file__).parents[1], lang).get_template(template).render(fields)


@cache
def templates_in(folder: Path, lang: Lang) -> jinja2.Environment:
    def written(value: object) -> object:
        text = spoken(value, lang)
        return printable(text) if type(text) is str else text

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=written,
        trim_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"lang": lang, "in_language": in_language}
    return environment
