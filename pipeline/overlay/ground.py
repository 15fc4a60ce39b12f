"""Keeping what a description says of the ground through an edit, since the world's map is made from it."""

from msgspec.structs import replace

from pipeline.facts.freshness import filled
from pipeline.model.system import System
from pipeline.sky.prose.claims import Sentence, sentences_of
from pipeline.sky.prose.facts import facts_of
from pipeline.sky.prose.writing import MOST_SENTENCES, sentence_on
from pipeline.sky.systems import Roller
from pipeline.trade_codes import trade_codes

GROUND_DIGITS = ("size", "atmosphere", "hydrographics")
# All that the phrases about the ground have conditions on.
_GROUND_FACTS = ("size", "atm", "hyd", "shape", "heat", "seas", "life", "motion", "sun")


def with_kept_ground(system: System, unedited: System, roller: Roller, is_own_text: bool) -> System:
    """Return the system with the ground that it would have if the edit had left its people alone.

    A rolled description gets that sentence about the ground. Beside a referee's own, it is kept for the map.
    """
    if not unedited.description or (system.description in (None, unedited.description) and not is_own_text):
        return system
    if is_new_ground := _ground(system) != _ground(unedited):
        unedited = _with_new_ground(unedited, system, roller)
    sentences = sentences_of(system.description)
    kept = _about_ground([*sentences_of(unedited.description), *sentences_of(unedited.replaced_ground)])
    if is_own_text:
        return replace(system, replaced_ground=kept.text if kept and kept.claims else None)
    rolled = _about_ground(sentences)
    texts = [each.text for each in sentences]
    if kept and rolled and (kept.claims != rolled.claims or not is_new_ground):
        texts[sentences.index(rolled)] = kept.text
    elif kept and kept.claims and not rolled:
        texts.insert(sentences[0].topic == "marvel", kept.text)
    elif rolled and rolled.claims and not kept:
        texts.remove(rolled.text)
        if all(each.topic != "air" for each in sentences):
            texts.insert(
                sentences.index(rolled), sentence_on("air", system, roller.dice("air", "description"))
            )
    return replace(system, description=" ".join(filter(None, texts[:MOST_SENTENCES])), replaced_ground=None)


def _about_ground(sentences: list[Sentence]) -> Sentence | None:
    return next((each for each in sentences if each.topic == "ground"), None)


def _ground(system: System) -> object:
    """Return the size, air, seas and orbit, as far as they bear on the ground."""
    facts = facts_of(system, system.profile) if system.profile else {}
    kelvin = system.main_body and system.main_body.temperature_k
    return [facts.get(name) for name in _GROUND_FACTS], kelvin


def _with_new_ground(unedited: System, edited: System, roller: Roller) -> System:
    """Return the edited system with its unedited people, and the description that is rolled for that."""
    mixed = replace(
        edited,
        uwp=unedited.uwp[0] + edited.uwp[1:4] + unedited.uwp[4:],
        pbg=unedited.pbg[0] + edited.pbg[1:],
        zone=unedited.zone,
        bases=unedited.bases,
        trade_codes=unedited.trade_codes,
        description=None,
        replaced_ground=None,
    )
    if mixed.profile and mixed.uwp != unedited.uwp:
        mixed = replace(
            mixed, trade_codes=trade_codes(mixed.profile, roller.rules.settings.worlds.rules, mixed.zone)
        )
    return filled(mixed, roller, ("details",))
