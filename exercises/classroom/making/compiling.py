"""Runs Typst, on several cores, with fonts that come with the package."""

import json
import re
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

import pylopdf_fonts_ko
import typst

from exercises.classroom.making import say
from exercises.classroom.making.typesetting import Typesetter
from grader import BadInput, Lang

PendingPdf: TypeAlias = Callable[[], bytes]
"""Waits for a PDF that is being typeset."""
_Inputs: TypeAlias = tuple[tuple[str, str], ...]

_THREADS = 4
"""Typst lets go of the interpreter while it works."""


def code_point(symbol: str) -> str:
    return f"[U+{ord(symbol):04X}]"


class PdfCompiler:
    """The template, such as `making/sheet.typ`, has a function `typeset` that takes the data."""

    def __init__(self, template: str, lang: Lang, labels: Mapping[str, str]) -> None:
        self._template, self._typesetter = template, Typesetter(lang)
        self._settings = {"lang": lang, "labels": json.dumps(labels)}
        self._fonts = typst.Fonts(False, True, [pylopdf_fonts_ko.sans_path().parent])
        self._threads = ThreadPoolExecutor(_THREADS)
        self._compiler = lru_cache(_THREADS)(self._compiler_for)
        self.blocks = self._typesetter.blocks
        self.missing: dict[str, str] = {}
        """The symbols that no font has, each with what is printed in its place."""

    def start(self, data: object, most_missing: int) -> PendingPdf:
        """Each new symbol that no font has costs a run, and so their number is limited."""
        first_source = self._printable(self._source(data))
        first_attempt = self._run(first_source)

        def finished() -> bytes:
            # Here, and not in the threads, so that symbols are found in the same order every time.
            source, attempt, known = first_source, first_attempt, len(self.missing)
            while True:
                try:
                    return attempt()
                except typst.TypstError as error:
                    symbols = _lacking(error, source)
                    if not symbols or len(self.missing) - known > most_missing:
                        raise BadInput(say("cannot-typeset", detail=error.message)) from None
                    self.missing |= {symbol: code_point(symbol) for symbol in symbols}
                source = self._printable(source)
                attempt = self._run(source)

        return finished

    def _source(self, data: object) -> str:
        """With the data in a string. As an input, it would cost Typst all that it remembers."""
        text = json.dumps(data, ensure_ascii=False).replace("\\", "\\\\").replace('"', '\\"')
        return f'#import "/{self._template}": typeset\n#typeset(json(bytes("{text}")))'

    def _printable(self, source: str) -> str:
        return source.translate(str.maketrans(self.missing)) if self.missing else source

    def _run(self, source: str) -> PendingPdf:
        inputs = tuple((self._settings | self._typesetter.pictures).items())
        return self._threads.submit(self._compile, source, inputs).result

    def _compile(self, source: str, inputs: _Inputs) -> bytes:
        compiler = self._compiler(threading.get_ident(), inputs)
        # PDF/A forbids the empty box that Typst would otherwise print without a word.
        pdf = compiler.compile(source.encode(), pdf_standards="a-2b", timestamp=0, pdf_tags=False)
        assert isinstance(pdf, bytes)
        return pdf

    def _compiler_for(self, thread: int, inputs: _Inputs) -> typst.Compiler:
        """No two threads may share one."""
        root = Path(__file__).parents[1]
        return typst.Compiler(root=root, font_paths=self._fonts, sys_inputs=dict(inputs))


def _lacking(error: typst.TypstError, source: str) -> list[str]:
    quoted = "".join(re.findall(r'the text `?"(.+?)"`? could not be displayed', error.message))
    text = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), quoted)
    return [symbol for symbol in text if not symbol.isascii() and symbol in source]
