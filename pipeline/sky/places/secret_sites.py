"""What is hidden at places, for the referee alone. It is rolled last, so that nothing else depends on it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pipeline.model.places import Place, SecretSite
from pipeline.sky.places.context import Context
from pipeline.sky.places.writing import describe_site


def with_secret_sites(places: Sequence[Place], contexts: Mapping[str, Context]) -> tuple[Place, ...]:
    """Return the places with their rolled sites, and with the system's pirate and secret bases among them."""
    first = contexts[places[0].id]
    bases = dict.fromkeys(
        [*(base for base in first.system.bases if base == "pirate"), *first.system.secret_bases]
    )
    lairs = {base: _lair(base, places, first) for base in bases}
    hiding = []
    for place in places:
        context = contexts[place.id]
        dice = context.dice("secret_sites")
        sites = [
            SecretSite(f"{base}-base", describe_site("pirates" if base == "pirate" else "base", place, dice))
            for base in bases
            if lairs[base] is place
        ]
        if (entered := context.edit.secret_sites) is not None:
            sites += [SecretSite(site.kind, site.text) for site in entered]
        elif (kind := dice.consult(context.tables["secret_site"])) != "nothing":
            sites.append(SecretSite(kind, describe_site(kind, place, dice)))
        hiding.append(replace(place, secret_sites=tuple(sites)))
    return tuple(hiding)


def _lair(base: str, places: Sequence[Place], context: Context) -> Place:
    """Return the place that hides a base: by lot, of those that are empty and have ground to dig in."""

    def merit(place: Place) -> tuple[bool, bool, bool, int]:
        lot = context.all_dice(place.id, "lair", 0).number(f"lot for the {base} base", 1000)
        return not place.main, not place.people, place.kind != "gas-giant" and place.temperature_k < 450, lot

    return max(places, key=merit)
