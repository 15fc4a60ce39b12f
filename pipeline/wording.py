"""English that the pipeline, the pages and the commands all write."""

from collections.abc import Sequence


def joined_with_and(items: Sequence[str]) -> str:
    """Return such as `iron, salt and wine`, or an empty string for no items."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def with_the(name: str) -> str:
    """Return a name such as `Lantern Compact` or `The Teeth` as it stands inside a sentence."""
    return f"the {name.removeprefix('The ').removeprefix('the ')}"
