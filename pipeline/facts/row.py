"""The columns of the table of facts."""

from collections.abc import Callable, Set
from enum import IntEnum
from typing import Any, NamedTuple

from pipeline.model.chart import Need
from pipeline.model.system import System
from pipeline.sky.rules import Rules
from pipeline.sky.systems import Stage
from pipeline.value_types import Text

# These two stand beside the fields of `[[known]]`, but cannot be typed there.
ANYWHERE = "anywhere"  # known of every hex, explored or not
EVERYTHING = "everything"  # known where an entry has no `fields`, and everywhere if there is no entry


class Reach(IntEnum):
    """How far from its hex a fact of a world is read, which tells a rebuild what an edit can change."""

    SYSTEM = 1  # by nothing but other facts of the same system
    NEARBY = 2  # by any chart that looks at its hex through `Space`
    ANYWHERE = 3  # by any chart, as when a stage goes through all the [[world]] entries


class Fact(NamedTuple):
    """One row. Its `name` is a field of the model, unless the row is `part_of` another."""

    name: str
    # What makes it: a function that runs when the fact is blank, or the module that makes it from more than
    # the system itself. Without a stage, it comes only from an edit or a file.
    stage: Stage | str | None = None
    # The facts that it follows from. An edit of any of them blanks it, so that its stage runs again.
    reads: tuple[str, ...] = ()
    reroll: str | None = None  # the part of `reroll` that rolls it again
    # The fields of `[[known]]` that show it. With none it is secret. Unless the field is its own name, it
    # shows only where all that it reads is known too.
    shown_by: tuple[str, ...] = ()
    need: Need | None = None  # it is made only for a format with this need
    # Without one, it is NEARBY for a fact that a function makes, and ANYWHERE for any other.
    reach: Reach | None = None

    dice: str | None = None  # the name of its stage's dice. Released facts depend on it.
    entered_as: Any = None  # its type in a campaign file, if an entry may set it
    title: str | None = None  # what `diff` calls it, if not its name
    # Returns as much of it as may show, given the facts that are known. It stands in for the rule above.
    censor: Callable[[Any, Set[str]], Any] | None = None
    is_blank: Callable[[System], bool] | None = None  # where that is more than having its default value

    # A part lets others read some of a fact, so that an edit of the rest leaves them alone.
    part_of: str | None = None
    value: Callable[[System, Rules], object] | None = None
    digit: int | None = None  # instead of `value`: the part is this character of the fact

    # An import without `fill` gains no fact, except as these three allow.
    brings: tuple[str, ...] = ()  # the facts that an edit or a reroll of this one cannot do without
    comes_with: str | None = None  # an import that has that fact has this one too, even if it is empty
    follows_bodies: bool = False  # every system with bodies has it, and its stage gives any other nothing

    @property
    def is_prose(self) -> bool:
        """Whether it is text that may run to several paragraphs."""
        return self.entered_as in (Text, tuple[Text, ...])

    @property
    def words(self) -> str:
        return self.title or self.name.replace("_", " ")
