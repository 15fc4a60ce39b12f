"""Numbers as a referee would say them."""

from functools import lru_cache
from math import floor, log10

_DAYS_A_YEAR = 365.25
FREEZING_K = 273
_LARGE = ((10**15, "quadrillion"), (10**12, "trillion"), (10**9, "billion"), (10**6, "million"))


@lru_cache(maxsize=4096)
def figure(value: float, digits: int = 3) -> str:
    """Return `value` to `digits` significant digits, with commas. Only extreme values get an exponent."""
    if not value or not 1e-7 <= abs(value) < 1e15:
        return f"{value:.{digits}g}"
    decimals = digits - 1 - floor(log10(abs(value)))
    if decimals <= 0:
        return f"{round(value, decimals):,.0f}"
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".")


def large(value: float) -> str:
    """Return `value` to three significant digits, such as `640,000` or `1.28 million`."""
    value = float(f"{value:.3g}")
    for unit, name in _LARGE:
        if unit <= value < 1000 * unit:
            return f"{figure(value / unit)} {name}"
    return figure(value)


def counted(count: int, one: str, several: str | None = None) -> str:
    """Return a count with its noun, such as `no moons`, `1 moon` or `1,200 moons`."""
    number = f"{count:,}" if count else "no"
    return f"{number} {one if count == 1 else several or one + 's'}"


def period(years: float) -> str:
    """Return an orbit's period in hours, days or years, whichever suits it."""
    days = years * _DAYS_A_YEAR
    if days < 1:
        return f"{figure(days * 24)} h"
    return f"{figure(days)} d" if years < 1 else f"{large(years)} y"


def duration(hours: float) -> str:
    """Return a time in its two largest units, such as `33m 20s`, `6h 17m` or `7d 8h`."""
    for count, per, major, minor in ((hours * 3600, 60, "m", "s"), (hours * 60, 60, "h", "m")):
        whole, rest = divmod(round(count), per)
        if whole < (60 if major == "m" else 24):
            return f"{whole}{major} {rest}{minor}"
    days, rest = divmod(round(hours), 24)
    return f"{days}d {rest}h" if days < 100 else f"{large(days)} d"


def celsius(kelvin: int) -> str:
    return f"{kelvin - FREEZING_K:,} °C"


def money(credits: int) -> str:
    """Return a sum such as `Cr1,500` or `-Cr200`."""
    return f"{'-' if credits < 0 else ''}Cr{abs(credits):,}"
