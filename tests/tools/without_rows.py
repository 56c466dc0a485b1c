"""Takes each link row that a fixture covers away in turn, and runs the steps that use it.

Each step that then loses an edit must stop or be refused. It must not pass in silence.

usage: without_rows.py FOLDER ARGUMENT...      The arguments are those that migrate the folder.
"""
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

MARK = re.compile("«([^|»]*)\\|[^»]*»".encode())


def plan(tree, arguments):
    command = ["tdrefactor", "-C", tree, *arguments, "--json", "--partial", "--no-proof"]
    result = subprocess.run(command, capture_output=True)
    assert result.returncode in (0, 1), result.stderr.decode()
    return json.loads(result.stdout)


def places(findings):
    return {(found["file"], found["line"], found["column"]): found for found in findings}


def only_steps(tree, arguments, numbers):
    """The arguments for those steps alone, and the steps' former numbers."""
    if arguments[0] != "apply":
        return arguments, sorted(numbers)
    rule = yaml.safe_load((tree / arguments[1]).read_text())
    rule["steps"] = [rule["steps"][number - 1] for number in sorted(numbers)]
    (tree.parent / "part.yaml").write_text(json.dumps(rule))
    return ["apply", "../part.yaml", *arguments[2:]], sorted(numbers)


def silent_misses(tree, arguments, whole, row):
    wanted = [edit for edit in whole["edits"] if edit.get("link") == row]
    assert wanted, f"{row} explains no edit"
    arguments, numbers = only_steps(tree, arguments, {edit["step"] for edit in wanted})
    settings = tree / ".tdrefactor.yaml"
    own = yaml.safe_load(settings.read_text()) if settings.exists() else {"version": 1}
    idle = {"id": row, "is": "generated", "class": "NoSuchClass", "spelling": "NoSuchName"}
    settings.write_text(json.dumps({**own, "links": [*own.get("links", []), idle]}))
    report = plan(tree, arguments)
    settings.write_text(json.dumps(own))
    if report["status"] == "refused":
        return []
    known = places(whole["unresolved"])
    stopped = {numbers[found["step"] - 1] for place, found in places(report["unresolved"]).items()
               if place not in known}
    made = places(report["edits"])
    return [f"without {row}: {edit['file']}:{edit['line']} keeps '{edit['name']}'"
            for place, edit in places(wanted).items()
            if place not in made and edit["step"] not in stopped]


def without_headers(folder, argument):
    """Parsing LLVM's headers would be nearly all of the time, and links do not need them."""
    if not argument.startswith("-I") or "/usr/lib/" not in argument:
        return argument
    copy = Path(tempfile.mkdtemp(dir=folder))
    for path in Path(argument[2:]).glob("*/**/*.td"):
        link = copy / path.relative_to(argument[2:])
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path)
    return f"-I{copy}"


def main():
    source, *arguments = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(shutil.copytree(source, Path(folder, "tree")))
        for path in filter(Path.is_file, tree.rglob("*")):
            path.write_bytes(MARK.sub(rb"\1", path.read_bytes()))
        rows = (tree / "covers").read_text().split()
        (tree / "covers").unlink()
        arguments = [without_headers(folder, argument) for argument in arguments]
        whole = plan(tree, arguments)
        misses = [miss for row in rows for miss in silent_misses(tree, arguments, whole, row)]
    print(*misses, f"{len(rows)} rows, {len(misses)} silent misses", sep="\n")
    sys.exit(bool(misses))


main()
