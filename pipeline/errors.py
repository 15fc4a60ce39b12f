"""The one error that users are meant to see, and the wording that messages share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message says where and why; the commands print it and exit with 2."""


@contextmanager
def blamed_on(where: object) -> Iterator[None]:
    """Put a file or a key, if there is one, in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}" if where else str(error)) from None


def nearest(word: str, known: Iterable[str]) -> str:
    """Return a sentence that suggests the closest known spelling, or an empty string if none is close."""
    from difflib import get_close_matches

    by_folded = {each.casefold(): each for each in known}
    close = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.6)
    return f' Did you mean "{by_folded[close[0]]}"?' if close else ""


def not_one_of(value: object, allowed: Iterable[object], what: str = "allowed") -> str:
    """Return a message that `value` is not among `allowed`, with those and the nearest spelling."""
    words = [str(each) for each in allowed]
    return f'"{value}" is not {what}. Use one of: {", ".join(words)}.{nearest(str(value), words)}'


def first_few(items: Sequence[object], most: int) -> str:
    """Return such words as `0101, 0102 and 7 more`, naming at most `most` items."""
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more
