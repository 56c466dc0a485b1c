"""Writes N valid TableGen programs, 0.td and so on, each from its own seed.

usage: random_programs.py N

They keep to the syntax of LLVM 14. Fields and arguments share a few names, so that they hide each
other.
"""
import random
import re
import sys

TYPES = ["int", "string", "bit", "list<int>", "dag", "Node"]
FORMS = {
    "int": ["!add({int}, {int})", "!and({int}, {int})", "!size({list<int>})", "{Node}.weight",
            "!foldl({int}, {list<int>}, sum, each, !xor(sum, each))", "Twice<{int}>.ret",
            "!find({string}, \"a\")", "!cond({bit}: {int}, true: {int})"],
    "string": ["!strconcat({string}, {string})", "!cast<string>({int})", "!substr({string}, 0, 2)",
               "!subst(\"a\", \"bb\", {string})", "!interleave({list<int>}, \"-\")"],
    "bit": ["!eq({int}, {int})", "!ne({string}, {string})", "!lt({int}, {int})"],
    "list<int>": ["[{int}, {int}]", "!listconcat({list<int>}, {list<int>})",
                  "!foreach(each, {list<int>}, !mul(each, {int}))",
                  "!filter(each, {list<int>}, !gt(each, {int}))"],
    "dag": ["(top {int}:$a, {Node})", "!con((top {string}), (top {dag}:$b))"],
    "Node": ["Node<{int}>", "!cast<Node>(\"top\")"],
}
ATOMS = {"int": ["0", "3", "-2"], "string": ['"a"', '"banana"', '""'], "bit": ["!eq(1, 1)"],
         "list<int>": ["[1, 2]", "[7]"], "dag": ["(top)"], "Node": ["top"]}


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.classes, self.multiclasses = [], []
        self.serial = 0

    def fresh(self, stem):
        self.serial += 1
        return f"{stem}{self.serial}"

    def name_for(self, kind):
        return f"{kind[0].lower()}{TYPES.index(kind)}{self.random.choice('xy')}"

    def value(self, kind, scope, depth=2):
        names = [name for name, known in scope if known == kind]
        if depth == 0 or self.random.random() < 0.3:
            return self.random.choice(names * 3 + ATOMS[kind])
        text = self.random.choice(FORMS[kind] + [f"!if({{bit}}, {{{kind}}}, {{{kind}}})"])
        text = re.sub(r"\beach\b", self.fresh("e"), text).replace("sum", self.fresh("s"))
        for hole in TYPES:
            while f"{{{hole}}}" in text:
                text = text.replace(f"{{{hole}}}", self.value(hole, scope, depth - 1), 1)
        return text

    def parameters(self):
        kinds = self.random.sample(TYPES, self.random.randint(1, 3))
        scope, texts = [], []
        for kind in kinds:
            default = f" = {self.value(kind, scope, 0)}" if kind == kinds[-1] else ""
            scope.append((self.fresh("p"), kind))
            texts.append(f"{kind} {scope[-1][0]}{default}")
        return f"<{', '.join(texts)}>", scope

    def call(self, templates, scope):
        name, parameters, fields = self.random.choice(templates)
        given = parameters[:len(parameters) - self.random.randint(0, 1)]
        return f"{name}<{', '.join(self.value(kind, scope) for _, kind in given)}>", fields

    def record(self, scope):
        """A field's value reads only fields of an earlier type, so none depends on itself."""
        parent, fields = self.call(self.classes, scope) if self.classes else ("", [])
        fields, lines = list(fields), []
        for kind in self.random.sample(TYPES, 3):
            field = (self.name_for(kind), kind)
            earlier = [known for known in fields if TYPES.index(known[1]) < TYPES.index(kind)]
            start = "let" if field in fields else kind
            lines.append(f"  {start} {field[0]} = {self.value(kind, scope + earlier)};\n")
            fields.append(field)
        return f"{' : ' if parent else ''}{parent} {{\n{''.join(lines)}}}\n", fields

    def statement(self, scope, suffix="", depth=2):
        choice = self.random.randrange(6 if depth else 3)
        if choice == 0 and self.multiclasses:
            return f"defm {self.fresh('M')}x{suffix} : {self.call(self.multiclasses, scope)[0]};\n"
        if choice < 3:
            name = f"{self.fresh('D')}x{suffix}" if choice < 2 else ""
            return f"def {name}{self.record(scope)[0]}"
        variable = self.fresh("v")
        inner = scope + [(variable, "int")]
        if choice == 3:
            body = self.statement(inner, f"{suffix}#{variable}", depth - 1)
            return f"foreach {variable} = 0...1 in {{\n{body}}}\n"
        if choice == 4:
            return (f"if true then {{\ndefvar {variable} = {self.value('int', scope)};\n"
                    f"{self.statement(inner, suffix, depth - 1)}}}\n")
        arms = [self.statement(scope, suffix, depth - 1) for _ in range(2)]
        return f"if !lt({self.random.choice('13')}, 2) then {{\n{arms[0]}}} else {{\n{arms[1]}}}\n"

    def program(self):
        text = ("class Node<int w> { int weight = w; }\ndef top : Node<1>;\n"
                "class Twice<int n> { int ret = !mul(n, 2); }\n")
        for _ in range(4):
            name, (head, scope) = self.fresh("C"), self.parameters()
            body, fields = self.record(scope)
            self.classes.append((name, scope, fields))
            text += f"class {name}{head}{body}"
        for _ in range(3):
            name, (head, scope) = self.fresh("MC"), self.parameters()
            body = self.statement(scope) + self.statement(scope)
            text += f"multiclass {name}{head} {{\n{body}}}\n"
            self.multiclasses.append((name, scope, []))
        return text + "".join(self.statement([]) for _ in range(8))


for number in range(int(sys.argv[1])):
    with open(f"{number}.td", "w") as file:
        file.write(Writer(number).program())
