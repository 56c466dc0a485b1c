"""Holds `!match` against llvm-tblgen-22 on seeded regexes, valid and invalid.

usage: random_regexes.py SEED COUNT

tblgen stops at an invalid regex, so each is evaluated alone.
"""
import json
import random
import subprocess
import sys
from pathlib import Path
from typing import Optional

ATOMS = ["a", "b", "ab", "_", " ", "1", ".", "-", "]", "}", "{", "{,1}", "^", "$", "[[:<:]]",
         "[[:>:]]", "\\.", "\\b", "\\<", "\\d", "\\w", "\\\\", "\\{", "\\0", "()", "\n"]
MEMBERS = ["a", "b", "a-b", "-", "]", "^", "\\", "[", ".", " -1", "--1", "[:alpha:]", "[:digit:]",
           "[:space:]", "[:punct:]", "[:upper:]", "[.a.]", "[.hyphen.]", "[.space.]-[.one.]",
           "[.low-line.]", "[.left-brace.]", "[=b=]", "[=period=]"]
REPEATS = ["*", "+", "?", "{2}", "{0}", "{1,}", "{0,2}", "{1,2}"]
FAULTS = ["(", ")", "[", "|", "*", "\\", "\\2", "{1", "{2,1}", "{256}", "{1,x}", "[b-a]", "(?:a)",
          "[[:word:]]", "[[.ab.]]", "[[=-=]]", "[a-b-c]", "[[:alpha]", "+?"]
TEXTS = ["", "a", "b", "ab", "ba", "aa", "abab", "a b", "a_b", " a ", "a1", "1", "a.b", "a-b", "d",
         "w", "0", "<a", "{", "a{,1}", "}", "]", "[", "^", "\\", "a\n", "\nb", "A", "_", "aab1 b"]


def atom(rng: random.Random, depth: int) -> str:
    kind = rng.random()
    if kind < 0.2 and depth:
        return f"({alternatives(rng, depth - 1)})"
    if kind < 0.4:
        return f"[{rng.choice(['', '^'])}{''.join(rng.choices(MEMBERS, k=rng.randint(1, 3)))}]"
    return rng.choice(ATOMS)


def alternatives(rng: random.Random, depth: int) -> str:
    def piece() -> str:
        return atom(rng, depth) + (rng.choice(REPEATS) if rng.random() < 0.25 else "")
    branches = ("".join(piece() for _ in range(rng.randint(1, 3)))
                for _ in range(rng.choice([1, 1, 2])))
    return "|".join(branches)


def regex(rng: random.Random) -> str:
    text = alternatives(rng, 2)
    kind = rng.random()
    if kind < 0.1:
        return f"({rng.choice(['a|b', '.', '[ab]+', 'a*'])}){atom(rng, 0)}?\\1"
    at = rng.randint(0, len(text))
    return text[:at] + rng.choice(FAULTS) + text[at:] if kind < 0.3 else text


def matches(command: list[str]) -> Optional[list[int]]:
    """None if the regex is rejected."""
    result = subprocess.run([*command, "Regex.td"], capture_output=True)
    if result.returncode == 1 and b"error: " in result.stderr:
        return None
    result.check_returncode()
    return json.loads(result.stdout)["Probe"]["matches"]


def main() -> None:
    rng, count = random.Random(int(sys.argv[1])), int(sys.argv[2])
    invalid = differing = 0
    for _ in range(count):
        pattern = json.dumps(regex(rng))
        Path("Regex.td").write_text("def Probe { list<bit> matches = "
                                    f"!foreach(t, {json.dumps(TEXTS)}, !match(t, {pattern})); }}")
        ours = matches(["tdrefactor", "records"])
        theirs = matches(["llvm-tblgen-22", "--dump-json"])
        invalid += theirs is None
        if ours != theirs:
            differing += 1
            print(f"{pattern}\n  ours   {ours}\n  tblgen {theirs}")
    print(f"{count} regexes, {invalid} invalid, {differing} differ")
    sys.exit(differing > 0)


main()
