"""Every part of a campaign's history in one bundle, for the modules that read most of them."""

from typing import NamedTuple

from pipeline.history.allegiances import Allegiances
from pipeline.history.dealings import Diplomacy
from pipeline.history.fallen import FallenStates
from pipeline.history.inputs import HistoryInputs
from pipeline.history.powers import Powers
from pipeline.history.settlement import Settling
from pipeline.history.shared_stories import SharedStories
from pipeline.history.state_stories import StateStories
from pipeline.history.telling import Teller


class Narrator(NamedTuple):
    inputs: HistoryInputs
    teller: Teller
    settlement: Settling
    fallen: FallenStates
    powers: Powers
    diplomacy: Diplomacy
    allegiances: Allegiances
    states: StateStories
    shared: SharedStories
