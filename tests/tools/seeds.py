"""Writes the first inputs of the fuzz targets, from the project's own fixtures.

usage: seeds.py FOLDER
"""
import re
import subprocess
import sys
from pathlib import Path

import yaml

PROJECT = Path(__file__).resolve().parents[2]
BACK_ENDS = ("instr-info", "searchable-tables", "emitter", "register-info", "subtarget",
             "asm-writer", "disassembler", "dag-isel", "pseudo-lowering")


def fixtures():
    """The files of each test, by their first folder."""
    for test in sorted(PROJECT.glob("tests/commands/*.test")):
        text = re.sub("«([^|»]*)\\|[^»]*»", r"\1", test.read_text(errors="replace"))
        parts = re.split(r"(?m)^#--- (.*)\n", text)[1:]
        folders = {}
        for path, body in zip(parts[::2], parts[1::2]):
            folders.setdefault(path.split("/")[0], {})[path.split("/", 1)[-1]] = body
        yield from folders.values()


def with_example(rule, files):
    before = {path: text for path, text in files.items() if path.endswith((".td", ".h", ".cpp"))}
    if "steps:" not in rule or "examples:" in rule or not before:
        return rule
    return rule + yaml.safe_dump({"examples": [{"name": "seed", "stays": before}]})


def generated():
    toy = PROJECT / "fixtures/toy"
    for name in BACK_ENDS:
        command = ["llvm-tblgen-14", f"-gen-{name}", "-I", toy, "-I", "/usr/lib/llvm-14/include",
                   toy / "Toy.td"]
        text = subprocess.run(command, capture_output=True, text=True).stdout
        # The generic opcodes make up most of the text.
        for own in (text, re.sub(r"(?m)^.*\b(G_\w+|OperandInfo\d\d)\b.*\n", "", text)):
            yield f"gen-{name}\n{own}"


def main():
    folders = list(fixtures())
    sources = [text for files in folders for path, text in files.items() if path.endswith(".td")]
    sources += [path.read_text() for path in sorted(PROJECT.glob("tests/commands/Inputs/**/*.td"))]
    rules = [with_example(text, files) for files in folders for path, text in files.items()
             if path.endswith(".yaml")]
    rules += [path.read_text() for path in sorted(PROJECT.glob("rules/**/*.yaml"))]
    grammar = [path.read_text() for path in sorted(PROJECT.glob("tests/grammar/*.txt"))]
    seeds = {"parser": sources + grammar, "evaluator": sources, "rules": rules,
             "tables": generated()}
    for target, texts in seeds.items():
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(texts):
            (folder / f"seed-{number}").write_text(text)


main()
