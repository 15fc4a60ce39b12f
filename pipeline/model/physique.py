"""What a body is like, given its size and its place: mass, gravity, temperature and tidal lock."""

from functools import cache, lru_cache
from math import cbrt, sqrt

from pipeline.bundled import bundled
from pipeline.model.bodies import BodyKind
from pipeline.model.system import Climate
from pipeline.rounding import rounded
from pipeline.uwp import EHEX, Profile, digit_set

EARTH_KM = 12_742
KM_PER_SIZE = 1600
ASTEROID_KM = 800
BREATHABLE = range(4, 10)
FROST_FLUX = 0.2  # ice lasts where it gets less than this share of Earth's light
LOCKING_AU = 0.62  # round one solar mass, after 4.5 billion years
CLOUD_SWING = 1.25  # how far clouds and ice may move the temperature of a world with air, as a ratio

_BLACK_BODY_K = 278.3  # in Earth's light
_SOLID_HEAT_K = 30.0  # with no light at all
_OWN_HEAT_K = {"gas-giant": 50.0, "belt": 10.0}
_ROCK_EXPONENT = 0.3  # diameter goes as this power of mass, which fits Cepheus's gravities
_ICE_MASS_SHARE = 0.4  # of a rocky world as large
_DATA = bundled("pipeline.model", "physique.toml")
_ALBEDO: dict[str, float] = _DATA["albedo"]
_SUITED = [
    (digit_set(row["atmosphere"]), digit_set(row["hydrographics"]), row["kelvin"]) for row in _DATA["suited"]
]
CLIMATE_KELVIN: dict[str, list[int]] = _DATA["climates"]


def main_diameter(size: int) -> int:
    return size * KM_PER_SIZE or ASTEROID_KM


def size_digit(diameter_km: int) -> int:
    """Return the UWP's size that is nearest to a diameter."""
    return min((diameter_km + KM_PER_SIZE // 2) // KM_PER_SIZE, len(EHEX) - 1)


@cache
def main_mass(size: int) -> float:
    """Return the mass that gives a world of this size the gravity that Cepheus lists."""
    listed = min(size, len(_DATA["gravity"]) - 1)
    gravity = _DATA["gravity"][listed] + (size - listed) * _DATA["gravity_step"]
    return rounded(gravity * (main_diameter(size) / EARTH_KM) ** 2)


@cache
def solid_mass(kind: BodyKind, diameter_km: int) -> float:
    share = _ICE_MASS_SHARE if kind == "ice" else 1.0
    return rounded(share * (diameter_km / EARTH_KM) ** (1 / _ROCK_EXPONENT))


def diameter_of(kind: BodyKind, mass: float) -> int:
    """To the nearest 100 km. Giants follow Neptune, Saturn and Jupiter, and then stop growing."""
    if kind == "gas-giant":
        km = min(49_000 * sqrt(mass / 17), 116_000 * (mass / 95) ** 0.155, 150_000)
    else:
        km = EARTH_KM * (mass / _ICE_MASS_SHARE if kind == "ice" else mass) ** _ROCK_EXPONENT
    return max(100, round(km / 100) * 100)


@lru_cache(maxsize=2048)
def gravity(mass: float, diameter_km: int) -> float:
    return float(f"{mass * (EARTH_KM / diameter_km) ** 2:.3g}")


def locking_au(host_mass: float) -> float:
    return LOCKING_AU * cbrt(host_mass)


def temperature(kind: BodyKind, flux: float) -> int:
    """In kelvin, with no greenhouse."""
    return _kelvin(_BLACK_BODY_K, flux * (1 - _ALBEDO[kind]), _OWN_HEAT_K.get(kind, _SOLID_HEAT_K))


def _kelvin(in_earth_light: float, flux: float, in_the_dark: float) -> int:
    return round(sqrt(sqrt(in_earth_light**4 * flux + in_the_dark**4)))


def suited_kelvin(profile: Profile, climate: Climate | None) -> list[int] | None:
    """Return the least and greatest temperature that make sense of a main world, if any do."""
    return CLIMATE_KELVIN[climate] if climate else _suited(profile.atmosphere, profile.hydrographics)


@cache
def _suited(atmosphere: int, hydrographics: int) -> list[int] | None:
    return next(
        (kelvin for airs, seas, kelvin in _SUITED if atmosphere in airs and hydrographics in seas), None
    )


@cache
def _kelvin_in_earth_light(atmosphere: int) -> float:
    albedo = _ALBEDO["air" if atmosphere > 1 else "dwarf"]
    greenhouse: float = _DATA["greenhouse"][min(atmosphere, 15)]
    return _BLACK_BODY_K * sqrt(sqrt(1 - albedo)) * greenhouse


def flux_for(profile: Profile, kelvin: float) -> float:
    """Return the light that would bring a main world to this temperature."""
    return (kelvin / _kelvin_in_earth_light(profile.atmosphere)) ** 4


def main_temperature(profile: Profile, flux: float) -> int:
    return _kelvin(_kelvin_in_earth_light(profile.atmosphere), flux, _SOLID_HEAT_K)


def with_clouds(profile: Profile, climate: Climate | None, kelvin: int) -> int:
    """Return the nearest temperature that suits the world, as far as clouds and ice can bring it there."""
    if profile.atmosphere < 2 or not (suited := suited_kelvin(profile, climate)):
        return kelvin
    return round(min(max(suited[0], kelvin / CLOUD_SWING, min(kelvin, suited[1])), kelvin * CLOUD_SWING))
