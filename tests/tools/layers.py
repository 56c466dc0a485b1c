"""Holds the #include lines of src/ against the table of layers in docs/architecture.md.

A folder may include itself and the folders of lower rows. A foreign library is included only where
the table says, and no folder has more than 25 sources.

usage: layers.py PROJECT
"""
import re
import sys
from pathlib import Path

MOST_SOURCES = 25
LIBRARIES = {"clang-c/": "libclang", "git2": "libgit2", "tree_sitter/": "tree-sitter",
             "yaml.h": "libyaml"}

project = Path(sys.argv[1])
rows = re.findall(r"^\| (\d+) \| `([\w/-]+)` \|.*\|(.*)\|$",
                  (project / "docs/architecture.md").read_text(), re.M)
layer_of = {folder: int(layer) for layer, folder, _ in rows}
libraries_of = {folder: libraries for _, folder, libraries in rows}
folders = {}
for file in sorted((project / "src").rglob("*.[ch]")):
    if "generated" not in file.parent.parts:
        folders.setdefault(str(file.parent.relative_to(project / "src")), []).append(file)

faults = [f"{folder} is not both in the table and in src/" for folder in folders.keys() ^ layer_of]
for folder in sorted(folders.keys() & layer_of):
    if sum(file.suffix == ".c" for file in folders[folder]) > MOST_SOURCES:
        faults.append(f"{folder} has more than {MOST_SOURCES} sources")
    for file in folders[folder]:
        text = file.read_text()
        for other, name in re.findall(r'^#include "(.+)/(.+)"', text, re.M):
            if other != folder and layer_of.get(other, 0) >= layer_of[folder]:
                faults.append(f"{folder}/{file.name} includes {other}/{name}, which is not below")
        for header, library in LIBRARIES.items():
            if f"#include <{header}" in text and library not in libraries_of[folder]:
                faults.append(f"{folder}/{file.name} includes {library}")
print(*faults, f"{len(folders)} folders, {len(faults)} faults", sep="\n")
sys.exit(bool(faults))
