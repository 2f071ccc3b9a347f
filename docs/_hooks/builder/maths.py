"""Typeset formulas as MathML during the build, so that a typo stops it."""

import re
from html import unescape

from math_core import LatexError, LatexToMathML

from builder.pages import Source

_MARKED = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)
_CONVERTER = LatexToMathML(fancy_error=False)


def mathml(latex: str, *, display: bool) -> str:
    return _CONVERTER.convert_with_local_state(latex, displaystyle=display)


def typeset(source: Source, html: str) -> str:
    """Replace the formulas that pymdownx.arithmatex marked."""

    def replace(found: re.Match[str]) -> str:
        latex, display = unescape(found[2]).strip(), found[1] == "div"
        try:
            formula = mathml(latex, display=display)
        except LatexError as error:
            raise source.fault(latex, f"bad formula {latex}: {error}") from None
        return f'<div class="formula" tabindex="0">{formula}</div>' if display else formula

    return _MARKED.sub(replace, html)
