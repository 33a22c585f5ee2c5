"""Holds the scenario's JSON Schema and its C++ reader to the same verdict."""
import re

from jsonschema import Draft202012Validator

from support import ROOT, load, run
from verdicts import VerdictTest, fields_not_in, places, replacements

SCHEMA = load(ROOT / "schemas" / "scenario.schema.json")
EVERY_FIELD = load(ROOT / "tests" / "data" / "every_field.scenario.json")

# The scenario is read before the profile, so a missing profile shows that it was taken, with nothing simulated.
ACCEPTED = re.compile("absent.ragdoll.json")


class ScenarioSchema(VerdictTest):
    def test_it_is_a_schema_that_takes_good_files(self):
        Draft202012Validator.check_schema(SCHEMA)
        saved = self.folder / "saved.json"
        self.succeed("simulate", self.fit(), "--scenario", "shotgun", "--save-scenario", saved)
        built_in = [*(ROOT / "resources" / "scenarios").iterdir(), *(ROOT / "resources" / "weapons").iterdir()]
        for scenario in (EVERY_FIELD, load(saved), *map(load, built_in)):
            Draft202012Validator(SCHEMA).validate(scenario)

    def test_the_example_has_every_field_of_the_schema(self):
        self.assertEqual(fields_not_in(EVERY_FIELD, SCHEMA), set())

    def test_both_give_the_same_verdict_on_every_small_change(self):
        cases = [(path, new) for path, old in places(EVERY_FIELD) for new in replacements(old)]
        cases += [(("later",), 1), (("events", 0, "later"), 1)]
        profile = self.folder / "absent.ragdoll.json"
        self.assert_same_verdicts(SCHEMA, EVERY_FIELD, cases, lambda file: run("simulate", profile, "--scenario", file),
                                  ACCEPTED)
