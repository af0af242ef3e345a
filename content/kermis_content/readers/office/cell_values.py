"""What a spreadsheet's cell shows of its value."""

import datetime
import re
from fractions import Fraction

_NUMBER_LAYOUT = re.compile(r"(?P<before>[^#0[]*+)[#,]*+(?P<zeros>0++)(?:\.(?P<decimals>0++))?(?P<after>[^#0,]*+)")


def shown(value: object, layout: str) -> str:
    """`layout` is the cell's number format."""
    match value:
        case None:
            return ""
        case bool():
            return str(value)
        case int() | float():
            return _number(value, layout)
        case datetime.datetime() | datetime.time():
            return str(value).removesuffix(" 00:00:00").removesuffix(":00")
    return str(value).replace("_x000D_", " ").strip()


def _number(value: float, layout: str) -> str:
    """With the fraction, decimals, leading zeros or unit of its cell, which can be what the question is about."""
    if "%" in layout:
        return f"{100 * value:.10g}%"
    if "?/" in layout and value % 1:
        fraction = Fraction(abs(value)).limit_denominator(1000)
        whole = int(fraction) if " " in layout else 0
        return "-" * (value < 0) + f"{whole} " * bool(whole) + str(fraction - whole)
    plain = re.sub(r'\[\$([^]-]*)[^]]*\]|[_*].|["\\]', r"\1", layout.partition(";")[0])
    if (parts := _NUMBER_LAYOUT.fullmatch(plain)) and (parts["decimals"] or not value % 1):
        digits = f"{value:.{len(parts['decimals'] or '')}f}".zfill(len(parts["zeros"]))
        return f"{parts['before']}{digits}{parts['after']}".strip()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
