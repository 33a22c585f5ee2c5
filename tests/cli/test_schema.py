"""Holds the JSON Schema and the C++ reader to the same verdict."""
import copy
import json
import re

from jsonschema import Draft202012Validator

from support import ROOT, CommandTest, load, run

SCHEMA = load(ROOT / "schemas" / "profile.schema.json")
EVERY_FIELD = load(ROOT / "tests" / "data" / "every_field.ragdoll.json")
DELETE = object()

# The rules that relate one value to another, which a schema cannot state.
RELATIONS = re.compile("there is no (body|drive)|used twice|unit length|low angle|hull is flat|scale evenly|not rise")


def places(value, path=()):
    """Every value's path. Of a list of numbers, the first stands for all."""
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        if not (isinstance(key, int) and key > 0 and isinstance(item, (int, float))):
            yield path + (key,), item
            yield from places(item, path + (key,))


def changed(path, value):
    profile = parent = copy.deepcopy(EVERY_FIELD)
    for key in path[:-1]:
        parent = parent[key]
    if value is DELETE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return profile


def replacements(value):
    if isinstance(value, str):
        return [DELETE, "", "other", 1]
    if isinstance(value, (int, float)):
        return [DELETE, "1", -181, -0.5, 0, 2, 180, 2e9]
    return [DELETE, None, [], {}]


class Schema(CommandTest):
    validator = Draft202012Validator(SCHEMA)

    def test_it_is_a_schema_that_takes_good_files(self):
        Draft202012Validator.check_schema(SCHEMA)
        self.validator.validate(EVERY_FIELD)
        self.validator.validate(load(self.fit()))

    def test_the_example_has_every_field_of_the_schema(self):
        in_schema = {path[-1] for path, _ in places(SCHEMA) if path[-2:-1] == ("properties",)}
        self.assertEqual(in_schema - {path[-1] for path, _ in places(EVERY_FIELD)}, {"requires"})

    def test_both_give_the_same_verdict_on_every_small_change(self):
        cases = [(path, new) for path, old in places(EVERY_FIELD) if not (path[0] == "auto" and len(path) > 4)
                 for new in replacements(old)]
        cases += [(("requires",), []), (("requires",), ["cloth"]), (("later",), 1), (("bodies", 0, "later"), 1)]
        file, refused = self.folder / "changed.json", 0
        for path, new in cases:
            profile = changed(path, new)
            file.write_text(json.dumps(profile))
            result = run("inspect", file)
            with self.subTest(path=path, new="deleted" if new is DELETE else new):
                if self.validator.is_valid(profile):
                    self.assertTrue(result.returncode == 0 or RELATIONS.search(result.stderr), result.stderr)
                else:
                    self.assertEqual(result.returncode, 3)
                    refused += 1
        self.assertTrue(len(cases) / 4 < refused < len(cases) * 3 / 4, f"{refused} of {len(cases)} were bad")
