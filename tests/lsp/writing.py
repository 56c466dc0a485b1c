from base import ServerTest


class Writing(ServerTest):
    def type_in(self, marked):
        """Puts half-written text, with a `|` for the cursor, before the last statement."""
        text = self.instrs.read_text()
        start = text.index("def Uses")
        self.client.edit(self.instrs, 0, len(self.client.texts[self.instrs]),
                         text[:start] + marked.replace("|", "") + "\n" + text[start:])
        return self.client.at(self.instrs, start + marked.index("|"))

    def offers(self, marked):
        found = self.client.ask("textDocument/completion", **self.type_in(marked))
        return [item["label"] for item in found["items"]]

    def test_completion_in_text_that_does_not_parse(self):
        self.start(self.instrs)
        for marked, wanted in [
                ("def A : Ins|", ["Inst", "Instruction"]),
                ("defm A : |", ["Forms"]),
                ("defm A : Forms<1>, Op|", ["Operand"]),
                ("def A : Inst<1> { let |", ["Mnemonic", "Opcode", "InOperandList", "Namespace",
                                             "Predicates", "Size"]),
                ("def A : Predicate<\"\"> {\n  let |\n}", ["CondString"]),
                ("let Size = 1, Pred|", ["Predicates"]),
                ("def A : Inst<1> { let Predicates = [Has|", ["HasWings"]),
                ("def A : Inst<1, mne|", ["mnemonic = "]),
                ("multiclass M<int width> { defvar wide = 1; foreach widen = [1] in "
                 "def A : Inst<wid|", ["wide", "widen", "width"]),
                ("defvar x = !foreach(each, [SOAR], eac|", ["each"]),
                ("defvar x = SOAR.Mn|", ["Mnemonic"]),
                ("defvar x = HasWings.|", ["CondString"]),
                ("defvar x = !cast<Pred|", ["Predicate"]),
                ("class C<list<Oper|", ["Operand"]),
                ("defvar x = !lists|", ["listsplat"]),
                ("defvar x = Lat|", []),
                ("def : Pat<(ins imm:$value), (ins $v|", ["value"]),
                ("multi|", ["multiclass"]),
                ("def A { le|", ["let"]),
                ("def Ins|", []),
                ("// Ins|", []),
                ('def A : Inst<1, "Has|', []),
                ("def Broken : Inst<(1;\ndef A : Oper|", ["Operand"]),
                ('include "ba|', ["base/"]),
                ('include "base/|"', ["Base.td"])]:
            with self.subTest(marked):
                self.assertEqual(self.offers(marked), wanted)

    def test_signature_help(self):
        client = self.start(self.instrs)
        for marked, wanted in [("def A : Inst<|", "int opcode"),
                               ("def A : Inst<!add(1, 2|", "int opcode"),
                               ('def A : Inst<1, "a, |b">;', 'string mnemonic = "nop"'),
                               ("def A : Inst<mnemonic = |", 'string mnemonic = "nop"'),
                               ("defm A : Forms<Predicate<|", "string condition"),
                               ("defm A : Forms<|", "int opcode")]:
            found = client.ask("textDocument/signatureHelp", **self.type_in(marked))
            [signature] = found["signatures"]
            start, end = signature["parameters"][found["activeParameter"]]["label"]
            self.assertEqual(signature["label"][start:end], wanted, marked)
        outside = self.type_in("def A : Inst<1>|")
        self.assertIsNone(client.ask("textDocument/signatureHelp", **outside))

    def test_inlay_hints(self):
        self.start(self.instrs)
        text = self.text_of(self.instrs)
        hints = self.ask("inlayHint", self.instrs, range=self.whole(self.instrs))
        self.assertEqual([hint["label"] + text[self.offset(text, hint["position"]):][:2]
                          for hint in hints],
                         ["opcode:!a", "opcode:1,", 'mnemonic:"s', "opcode:2>", "opcode:4>"])

    def test_folding(self):
        self.start()
        for path, wanted in [(self.instrs, [(1, 2), (4, 8), (11, 15), (13, 14), (18, 20), (23, 24),
                                            (26, 28)]),
                             (self.base, [(1, 17), (4, 5), (10, 11), (12, 16)])]:
            self.assertEqual([(fold["startLine"] + 1, fold["endLine"] + 1)
                              for fold in self.ask("foldingRange", path)], wanted)

    def decoded(self, numbers):
        types = self.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
        line = column = 0
        for at in range(0, len(numbers), 5):
            lines, columns, length, kind, declares = numbers[at:at + 5]
            line, column = line + lines, columns + (0 if lines else column)
            span = {"start": {"line": line, "character": column},
                    "end": {"line": line, "character": column + length}}
            yield f"{self.covered(self.instrs, span)} {types[kind]}{'!' * declares}"

    def test_semantic_tokens(self):
        self.start(self.instrs)
        self.replace(self.instrs, "// There are few.", "/* Two\nlines */")
        tokens = list(self.decoded(self.ask("semanticTokens/full", self.instrs)["data"]))
        for wanted in ["/* Two comment", "lines */ comment", "Inst class!", "Instruction class",
                       "Forms interface", "opcode parameter", "Size property", "HOP_ri enumMember",
                       "!add function", "$amount variable", '"nop" string', "int keyword"]:
            self.assertIn(wanted, tokens)
        span = {"start": {"line": 19, "character": 0}, "end": {"line": 19, "character": 20}}
        found = self.ask("semanticTokens/range", self.instrs, range=span)["data"]
        self.assertEqual(list(self.decoded(found)),
                         ["/* é😀 */ comment", "def keyword", "SOAR enumMember!"])


class Diagnostics(ServerTest):
    def fault(self, path, code):
        found = self.client.diagnostics(path, lambda all: any(one["code"] == code for one in all))
        return next(one for one in found if one["code"] == code)

    def fixed(self, path, fault):
        [action] = self.ask("codeAction", path, range=fault["range"],
                            context={"diagnostics": [fault]})
        return self.edited(action["edit"])[path]

    def test_each_stage_and_its_fix(self):
        client = self.start(self.instrs)
        clean = self.text_of(self.instrs)
        self.assertEqual(client.diagnostics(self.instrs), [])
        for old, new, code, word in [("Forms<2>", "Forms<2>>", "syntax", None),
                                     ("Forms<2>", "Froms<2>", "unknown-name", "Froms"),
                                     ("Size = 4", "Sise = 4", "unknown-name", "Sise"),
                                     ("[HasWings]", "[HasWigns]", "evaluation", "HasWigns"),
                                     ("Forms<2>", 'Forms<"2">', "evaluation", None),
                                     ("[HasWings]", "[CanFly]", "retired-name", "CanFly")]:
            with self.subTest(new):
                self.replace(self.instrs, old, new)
                fault = self.fault(self.instrs, code)
                self.assertIn(fault["range"]["start"]["line"] + 1, (18, 19, 20))
                if word:
                    self.assertEqual(self.covered(self.instrs, fault["range"]), word)
                    self.assertEqual(self.fixed(self.instrs, fault), clean)
                self.replace(self.instrs, new, old)
                client.diagnostics(self.instrs, lambda found: not found)

    def test_an_unsaved_rename_shows_in_closed_files(self):
        client = self.start(self.instrs)
        client.edit(self.instrs, 0, len(self.text_of(self.instrs)),
                    self.text_of(self.instrs).replace("SOAR", "SWOOP"))
        self.assertIn("Lark::SWOOP;", self.fixed(self.cpp, self.fault(self.cpp, "broken-link")))
        self.assertIn("'SOAR'", self.fault(self.mir, "half-done-rename")["message"])
        client.notify("textDocument/didClose", textDocument={"uri": self.instrs.as_uri()})
        client.diagnostics(self.cpp, lambda found: not found)

    def test_an_edit_of_one_buffer_shows_in_another(self):
        self.start(self.instrs, self.root)
        self.replace(self.root, "def imm ", "def immediate ")
        found = self.client.diagnostics(self.instrs, bool)
        self.assertEqual(self.covered(self.instrs, found[0]["range"]), "imm")
