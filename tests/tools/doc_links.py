"""Each relative link in the pages leads to a file, and to a heading that it has.

usage: doc_links.py PAGE...
"""
import re
import sys
from pathlib import Path


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", page.read_text())}


broken = []
for page in map(Path, sys.argv[1:]):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{page}: {name}#{anchor}")
sys.exit("\n".join(broken) or None)
