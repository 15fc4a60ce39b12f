from importlib.util import find_spec

import pytest

from pipeline.facts.table import FACTS, SYSTEM_FACTS


@pytest.mark.parametrize("model", FACTS, ids=lambda model: model.__name__)
def test_each_field_of_the_model_has_one_row(model):
    assert {name for name, fact in FACTS[model].items() if not fact.part_of} == set(model.__struct_fields__)


def test_a_fact_reads_only_what_is_made_before_it_and_for_no_rarer_need():
    earlier = {}
    for fact in SYSTEM_FACTS:
        assert set(fact.reads) <= earlier.keys() and fact.part_of in (None, *earlier), fact.name
        assert fact.need or not any(earlier[name].need for name in fact.reads), fact.name
        earlier[fact.name] = fact


def test_a_stage_that_is_given_by_name_is_a_module():
    modules = {fact.stage for rows in FACTS.values() for fact in rows.values() if isinstance(fact.stage, str)}
    assert modules and [name for name in modules if not find_spec(name)] == []
