"""Runs Typst, with fonts that come with the package."""

import json
import re
from pathlib import Path

import pylopdf_fonts_ko
import typst

from exercises.classroom.making import say
from exercises.classroom.making.typesetting import Typesetter
from grader import BadInput, Lang


def code_point(symbol: str) -> str:
    return f"[U+{ord(symbol):04X}]"


class PdfCompiler:
    def __init__(self, template: Path, lang: Lang) -> None:
        fonts = typst.Fonts(False, True, [pylopdf_fonts_ko.sans_path().parent])
        self._compiler = typst.Compiler(template, root=Path(__file__).parents[1], font_paths=fonts)
        self._lang, self._typesetter = lang, Typesetter(lang)
        self.blocks = self._typesetter.blocks
        self.missing: dict[str, str] = {}
        """The symbols that no font has, each with what is printed in its place."""

    def pdf(self, data: object, most_missing: int) -> bytes:
        """Each new symbol that no font has costs a run, and so their number is limited."""
        source, known = json.dumps(data, ensure_ascii=False), len(self.missing)
        while True:
            source = source.translate(str.maketrans(self.missing)) if self.missing else source
            try:
                # PDF/A forbids the empty box that Typst would otherwise print without a word.
                pdf = self._compiler.compile(
                    sys_inputs={"data": source, "lang": self._lang, **self._typesetter.pictures},
                    pdf_standards="a-2b",
                    timestamp=0,
                    pdf_tags=False,
                )
            except typst.TypstError as error:
                symbols = _lacking(error, source)
                if not symbols or len(self.missing) - known > most_missing:
                    raise BadInput(say("cannot-typeset", detail=error.message)) from None
                self.missing |= {symbol: code_point(symbol) for symbol in symbols}
            else:
                assert isinstance(pdf, bytes)
                return pdf


def _lacking(error: typst.TypstError, source: str) -> list[str]:
    quoted = "".join(re.findall(r'the text `?"(.+?)"`? could not be displayed', error.message))
    text = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), quoted)
    return [symbol for symbol in text if not symbol.isascii() and symbol in source]
