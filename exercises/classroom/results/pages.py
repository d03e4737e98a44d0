"""Reports: each is one page that needs nothing but itself."""

from pathlib import Path

import jinja2

from grader.text.messages import Lang, in_language, printable, spoken


def page(template: str, lang: Lang, **fields: object) -> str:
    """The template is named from this package's parent, as `results/report.html.jinja`."""

    def written(value: object) -> object:
        text = spoken(value, lang)
        return printable(text) if type(text) is str else text

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=written,
        trim_blocks=True,
    )
    return environment.get_template(template).render(lang=lang, in_language=in_language, **fields)
