"""The kinds of value that a referee may type in a campaign file, with their limits.

A pattern's `description` finishes the sentence "It must be ..." in an error.
"""

from typing import Annotated

from msgspec import Meta

from pipeline import limits

Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Reroll = Annotated[int, Meta(ge=0, le=limits.REROLL)]
YearsAgo = Annotated[int, Meta(ge=0, le=limits.YEARS)]
Week = Annotated[int, Meta(ge=-limits.WEEKS, le=limits.WEEKS)]
Digit = Annotated[int, Meta(ge=0, le=15)]
HighDigit = Annotated[int, Meta(ge=0, le=30)]
Hydrographics = Annotated[int, Meta(ge=0, le=10)]
WorldCount = Annotated[int, Meta(ge=1, le=limits.BODIES)]
Importance = Annotated[int, Meta(ge=-9, le=9)]
Code = Annotated[
    str, Meta(pattern=r"^[A-Z0-9][A-Za-z0-9]{1,3}\Z", description='2 to 4 letters or digits, such as "Lc"')
]
Uwp = Annotated[
    str,
    Meta(
        pattern=r"^[A-EX][0-9A-F]{2}[0-9A][0-9A-F]{2}[0-9A-HJ-NP-W]-[0-9A-HJ-NP-W]\Z",
        description='a UWP such as "A867949-C": a port from A to E or X, six digits, a hyphen and one more',
    ),
]
PlaceUwp = Annotated[
    str,
    Meta(
        pattern=r"^[A-HXY][0-9A-F]{2}[0-9A][0-9A-F]{2}[0-9A-HJ-NP-W]-[0-9A-HJ-NP-W]\Z",
        description='a UWP such as "H200268-A": a port (A to H, X or Y), six digits, a hyphen and one more',
    ),
]
Upp = Annotated[str, Meta(pattern=r"^[0-9A-HJ-NP-Z]{6}\Z", description='six digits, such as "7A8697"')]
Pbg = Annotated[str, Meta(pattern=r"^[0-9][0-9A-F]{2}\Z", description='three digits, such as "503"')]
Ex = Annotated[str, Meta(pattern=r"^\([0-9A-HJ-NP-Z]{3}[-+][0-9]\)\Z", description='like "(A8C+2)"')]
Cx = Annotated[str, Meta(pattern=r"^\[[0-9A-HJ-NP-Z]{4}\]\Z", description='like "[9C5B]"')]
Nobility = Annotated[str, Meta(pattern=r"^[BcCDeEfFGH]*\Z", description="letters from BcCDeEfFGH")]
Colour = Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z", description='a colour such as "#3366CC"')]
Letters = Annotated[str, Meta(pattern=r"^[A-Pa-p]+\Z", description='letters from A to P, such as "ABEF"')]
TradeCode = Annotated[str, Meta(pattern=r"^[A-Za-z]{2}\Z", description='two letters, such as "Ag"')]
