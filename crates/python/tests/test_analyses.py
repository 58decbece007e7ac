import pickle

import pytest

import lifeforms
from lifeforms import World

LIBRARY = lifeforms.library()


@pytest.mark.parametrize(
    ("name", "kind", "period", "ending", "generation"),
    [
        ("Block", "still life", 1, "repeats", 0),
        ("Pulsar", "oscillator", 3, "repeats", 0),
        ("Copperhead", "spaceship", 10, "repeats", 0),
        ("Gosper glider gun", "gun", 30, "emits", None),
        ("Diehard", "not periodic", None, "dies out", 130),
    ],
)
def test_a_classic_is_identified_and_foretold(name, kind, period, ending, generation):
    world = LIBRARY[name].replace(rule="Life:P0,0")
    identity, forecast = world.identify(), world.forecast()
    assert (identity.kind, identity.period, forecast.period) == (kind, period, period)
    assert (forecast.ending, forecast.generation, identity.lifespan) == (ending, *[generation] * 2)


def test_a_ship_has_its_heading():
    identity = lifeforms.read("bo$2bo$3o!").flip_left_right().identify()
    assert (identity.dx, identity.dy, identity.apgcode) == (-1, 1, "xq4_153")


def test_a_pattern_does_the_same_at_both_ends_of_its_range_of_rules():
    glider = lifeforms.read("xq4_153")
    rules = (glider.identify().min_rule, glider.identify().max_rule)
    assert rules == ("B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678")
    assert [glider.replace(rule=rule).identify().apgcode for rule in rules] == ["xq4_153"] * 2
    assert glider.replace(rule="WireWorld").identify().min_rule is None


def test_an_empty_world_has_answers_too():
    assert World().identify().kind == World().forecast().ending == "empty"
    assert World().census().objects == ()


def test_a_census_counts_what_has_left():
    world = lifeforms.read("b2o$2o$bo!")
    census = world.census()
    assert (sum(tally.count for tally in census.objects), census.settled) == (25, True)
    assert [(tally.name, tally.count) for tally in world.forecast().escaping] == [("Glider", 6)]
    assert pickle.loads(pickle.dumps(census)) == census
    with pytest.raises(ValueError, match="a census needs"):
        world.replace(rule="WireWorld").census()


def test_a_world_runs_backwards():
    target = lifeforms.read("3o$obo$obo!").move(40, -7)
    past = target.reverse(2, seconds=600, seed=1)
    assert (past.depth, past.ancestor.advance(2), past.no_past) == (2, target, False)


def test_a_world_with_no_past_says_so():
    past = World([[1]], "B/S").reverse(seconds=600)
    assert (past.ancestor, past.depth, past.no_past) == (None, 0, True)


def test_running_backwards_ends_with_its_time():
    past = LIBRARY["Sir Robin"].advance(1).crop((-20, -20, 40, 40)).reverse(10**6, seconds=0.1)
    assert not past.no_past
    with pytest.raises(ValueError, match="no cells"):
        World().reverse()
    with pytest.raises(ValueError, match="seconds"):
        World([[1]]).reverse(seconds=0)


def test_the_parts_of_a_hunt_add_up_through_pickles():
    whole = lifeforms.hunt(60, seed=2**64 - 1)
    parts = [range(40, 60), range(0), range(1), range(1, 40)]
    counts = [lifeforms.hunt(part, seed=2**64 - 1, threads=1) for part in parts]
    assert sum(pickle.loads(pickle.dumps(counts))) == whole
    assert whole.soups == 60
    assert whole != lifeforms.hunt(60, seed=1)


def test_a_sample_makes_its_object():
    counts = lifeforms.hunt(20, "HighLife:T40,40", seed=3, symmetry="D2_+1")
    rarest = counts.objects[-1].apgcode
    assert rarest in [tally.apgcode for tally in counts.samples(rarest)[0].census().objects]
    assert counts.samples("xs1_1") == ()
    assert pickle.loads(pickle.dumps(counts)) == counts


def test_soups_that_explode_are_kept_apart():
    counts = pickle.loads(pickle.dumps(lifeforms.hunt(2, "Seeds", seed=1)))
    [growth] = counts.growing
    assert (counts.unsettled, growth.kind, len(growth.samples)) == (2, "explosion", 2)


def test_a_faulty_hunt_is_refused():
    with pytest.raises(ValueError, match="cannot be added"):
        lifeforms.hunt(0) + lifeforms.hunt(0, symmetry="C2_1")
    with pytest.raises(ValueError, match="one by one"):
        lifeforms.hunt(range(0, 10, 2))
    with pytest.raises(ValueError, match="does not fit"):
        lifeforms.hunt(1, "Life:T8,8")
    with pytest.raises(ValueError, match="not one of the symmetries"):
        lifeforms.hunt(1, symmetry="C3")
