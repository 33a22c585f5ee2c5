"""Holds the JSON Schema and the C++ reader to the same verdict."""
import re

from jsonschema import Draft202012Validator

from support import CUTOUT, ROOT, load, run
from verdicts import VerdictTest, fields_not_in, places, replacements

SCHEMA = load(ROOT / "schemas" / "profile.schema.json")
EVERY_FIELD = load(ROOT / "tests" / "data" / "every_field.ragdoll.json")

# The rules that relate one value to another, which a schema cannot state.
RELATIONS = re.compile("there is no (body|drive)|used twice|unit length|low angle|hull is flat|scale evenly|not rise"
                       "|leaves its plane|for queries only|has no length")


class Schema(VerdictTest):
    validator = Draft202012Validator(SCHEMA)

    def test_it_is_a_schema_that_takes_good_files(self):
        Draft202012Validator.check_schema(SCHEMA)
        self.validator.validate(EVERY_FIELD)
        self.validator.validate(load(self.fit()))

    def test_the_example_has_every_field_of_the_schema(self):
        self.assertEqual(fields_not_in(EVERY_FIELD, SCHEMA), {"planar"})
        planar = load(self.fit(CUTOUT))
        self.validator.validate(planar)
        self.assertEqual((planar["requires"], planar["planar"]), (["planar"], True))

    def test_both_give_the_same_verdict_on_every_small_change(self):
        cases = [(path, new) for path, old in places(EVERY_FIELD) if not (path[0] == "auto" and len(path) > 4)
                 for new in replacements(old)]
        cases += [(("requires",), []), (("requires",), ["planar"]), (("requires",), ["planar", "cloth"]),
                  (("later",), 1), (("bodies", 0, "later"), 1)]
        self.assert_same_verdicts(SCHEMA, EVERY_FIELD, cases, lambda file: run("inspect", file), RELATIONS)
