"""Holds the JSON Schema against rule files, and against the keys that tdrefactor itself takes.

usage: schema.py SCHEMA.json RULE.yaml...
"""
import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema
import yaml

UNKNOWN = {"qqqqqqqqqqqqqqqq": 1}


def listed(rule, lead):
    """What the program lists as the choices where the rule has a bad one."""
    Path("probe.yaml").write_text(json.dumps({"version": 1, **rule}))
    errors = subprocess.run(["tdrefactor", "test", "probe.yaml"], capture_output=True, text=True)
    return set(re.search(f"{lead} (.*)", errors.stderr)[1].split(", "))


def check_keys(definition, rule):
    keys = listed(rule, "the keys here are:")
    assert keys == set(definition["properties"]), keys ^ set(definition["properties"])


def main():
    schema = json.loads(Path(sys.argv[1]).read_text())
    definitions = schema["definitions"]
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in sys.argv[2:]:
        validator.validate(yaml.safe_load(Path(path).read_text()))
    step = {"remove": "X"}
    assert not validator.is_valid({"version": 1, "steps": [{**step, **UNKNOWN}]})
    assert not validator.is_valid({"version": 1, "steps": [{"rename": "X"}]})

    verbs = listed({"steps": [UNKNOWN]}, "a step has one of the keys")
    choices = schema["properties"]["steps"]["items"]["anyOf"]
    assert verbs == {choice["$ref"].split("/")[-1] for choice in choices}
    for verb in verbs:
        check_keys(definitions[verb], {"steps": [{verb: "X", **UNKNOWN}]})
    check_keys(schema, UNKNOWN)
    check_keys(definitions["condition"], {"steps": [{**step, "where": UNKNOWN}]})
    check_keys(definitions["example"], {"steps": [step], "examples": [UNKNOWN]})
    for verb in "edit", "leave":
        check_keys(definitions[verb], {"steps": [step], "decisions": [{verb: "X", **UNKNOWN}]})
    kinds = listed({"steps": [{**step, "kind": "none"}]}, "the kinds are")
    assert kinds == set(definitions["kind"]["enum"])


main()
