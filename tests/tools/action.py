"""Runs the steps of a composite action in the current folder, as GitHub's runner would.

usage: action.py ACTION_FOLDER TEMPORARY_FOLDER INPUT=VALUE...
"""
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

folder, temporary, *pairs = sys.argv[1:]
inputs = dict(pair.split("=", 1) for pair in pairs)
action = yaml.safe_load(Path(folder, "action.yml").read_text())
assert action["runs"]["using"] == "composite" and inputs.keys() <= action["inputs"].keys()
paths = Path(temporary, "paths")
paths.touch()
for step in action["runs"]["steps"]:
    # An expression within a script would let an input run as code.
    assert step["shell"] == "bash" and "${{" not in step["run"]
    own = {name: re.sub(r"\$\{\{ inputs\.(\w+) }}", lambda use: inputs[use[1]], value)
           for name, value in step.get("env", {}).items()}
    status = subprocess.call(["bash", "-eo", "pipefail", "-c", step["run"]], env={
        **os.environ, **own, "GITHUB_ACTION_PATH": folder, "RUNNER_TEMP": temporary,
        "GITHUB_PATH": str(paths), "GITHUB_STEP_SUMMARY": f"{temporary}/summary.md",
        "PATH": os.pathsep.join([*paths.read_text().splitlines(), os.environ["PATH"]])})
    if status:
        sys.exit(status)
