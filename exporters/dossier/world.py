"""The main world and its people, in plain words."""

from collections.abc import Iterator

from exporters.dossier.figures import celsius, figure, large
from exporters.dossier.key import LABELS, WORDS, base_names, meaning, trade_code_name
from exporters.dossier.orbits import parent_words
from exporters.dossier.parts import Item
from exporters.dossier.remarks import remark_items
from pipeline.model.seas import seas_of
from pipeline.model.system import System, Tech
from pipeline.uwp import DIGIT_INDEX, digit_value

_SEA_WORDS = {"frozen": ", all of it ice", "icy": ", much of it ice", "alien": ", and not water"}


def physical_items(system: System) -> Iterator[Item]:
    main = system.main_body
    yield from _digit_item(system, "port")
    if main and main.diameter_km and main.gravity_g:
        yield from _digit_item(system, "size", f"{main.diameter_km:,} km across, {figure(main.gravity_g)} g")
    else:
        yield from _digit_item(system, "size")
    yield from _digit_item(system, "atmosphere")
    for item in _digit_item(system, "hydrographics"):
        yield item._replace(text=item.text + _SEA_WORDS.get(seas_of(system) or "", ""))
    yield from _unknown_parts(system)
    if system.climate:
        yield Item("Climate", system.climate.title())
    if main and main.temperature_k is not None:
        yield Item("Mean temperature", celsius(main.temperature_k))
    if main and main.locked:
        yield Item("Tidal lock", f"Keeps one face to its {parent_words(system, main.moon_of or '') or 'sun'}")


def social_items(system: System) -> Iterator[Item]:
    exact = system.people and digit_value(system.pbg[0])
    yield from _digit_item(system, "population", f"About {large(system.people or 0)}" if exact else None)
    # An empty world's zeros mean nothing, but any other digit was put there on purpose.
    for part in ("government", "law", "tech"):
        if system.people != 0 or system.uwp[DIGIT_INDEX[part]] != "0":
            yield from _digit_item(system, part)
    if (tech := system.tech) and tech.mneme is not None:
        yield Item("Tech era", _era_words(tech))
    if system.trade_codes:
        names = [
            f"{name} ({code})" if (name := trade_code_name(code)) else code for code in system.trade_codes
        ]
        yield Item("Trade codes", ", ".join(names))
    yield from remark_items(system)
    if bases := base_names(system):
        yield Item("Bases", ", ".join(bases))
    if system.zone:
        yield Item("Travel zone", f"{system.zone.title()} – {WORDS['zones'][system.zone]}")


def _era_words(tech: Tech) -> str:
    """Return the era, and how Mneme's level for it relates to the UWP's tech level."""
    rounding = ", which the UWP rounds down," if tech.cepheus % 1 else ""
    relation = f"Tech level {tech.cepheus:g}{rounding} is level {tech.mneme} on Mneme's own scale."
    return f"{tech.era}. {relation}" if tech.era else relation


def _digit_item(system: System, part: str, words: str | None = None) -> Iterator[Item]:
    digit = system.uwp[DIGIT_INDEX[part]]
    if system.known_uwp and (usual := meaning(part, digit)):
        value = digit_value(digit) or 0
        number = f" ({value})" if value > 9 and part in ("law", "tech") else ""
        yield Item(LABELS[part], f"{digit}{number} – {words or usual}")


def _unknown_parts(system: System) -> Iterator[Item]:
    """Yield an item that names the parts of the UWP that are not known, if there are any."""
    unknown = [label for part, label in LABELS.items() if not meaning(part, system.uwp[DIGIT_INDEX[part]])]
    if not system.known_uwp:
        yield Item("UWP", "Unknown")
    elif unknown:
        yield Item("Unknown", ", ".join(unknown).capitalize())
