"""The steps that make a surface, in order."""

from pipeline.dice import Dice
from pipeline.model.places import Place
from pipeline.model.surface import Surface
from pipeline.sky.prose.claims import claims_of
from pipeline.sky.surfaces.climate import roll_climate
from pipeline.sky.surfaces.editing import edited
from pipeline.sky.surfaces.entries import SurfaceEdits
from pipeline.sky.surfaces.features import expanses, lands_and_waters
from pipeline.sky.surfaces.globe import globe_of
from pipeline.sky.surfaces.landmarks import roll_landmarks
from pipeline.sky.surfaces.look import roll_look
from pipeline.sky.surfaces.naming import Namer
from pipeline.sky.surfaces.nations import with_nations
from pipeline.sky.surfaces.relief import roll_relief
from pipeline.sky.surfaces.rivers import roll_rivers
from pipeline.sky.surfaces.settlements import with_settlements
from pipeline.sky.surfaces.sphere import flags
from pipeline.sky.surfaces.terrain import roll_terrain


def roll_surface(
    place: Place, dice: Dice, style: str, edits: SurfaceEdits | None = None, replaced: str | None = None
) -> Surface:
    """Return the surface of a solid place, which agrees with its facts and its description.

    `dice` must be fresh, and this place's own. `style` is the name of the local style of names.
    `replaced` is any rolled text that a referee's own description stands in for: its ground stays.
    Raises InputError for an edit that cannot hold.
    """
    # The ground and its names come first, and see nothing of the people.
    globe = globe_of(place, claims_of(place.description, "ground") or claims_of(replaced, "ground"))
    relief = roll_relief(dice, globe)
    climate = roll_climate(dice, globe, relief)
    rivers = roll_rivers(dice, globe, relief, climate)
    terrain = roll_terrain(dice, globe, relief, climate, rivers)
    landmarks, laid = roll_landmarks(dice, globe, relief, terrain)
    for cell, kind in laid.items():
        terrain[cell] = kind
    sites = [
        *lands_and_waters(globe, relief),
        *relief.sites,
        *rivers.sites,
        *expanses(globe, relief, terrain),
        *landmarks,
    ]
    namer = Namer(dice, style)
    features = namer.features(sites, str(globe.claims.get("names")))

    claims = globe.claims | claims_of(place.description)
    surface = Surface(
        diameter_km=globe.diameter_km,
        locked=globe.locked,
        fluid=globe.fluid,
        terrain=tuple(terrain),
        sea=tuple(flags(relief.sea)),
        kelvin=tuple(climate.kelvin),
        height_m=tuple(rivers.height),
        look=roll_look(dice, globe, place, claims),
        rivers=tuple(rivers.flows),
        craters=tuple(relief.craters),
        features=tuple(features),
    )
    surface = with_settlements(surface, place, claims, dice, namer)
    surface = with_nations(surface, place, claims, dice, namer)
    return edited(surface, edits) if edits else surface
