from base import ServerTest


class Navigation(ServerTest):
    def test_definitions(self):
        self.start(self.instrs, self.root, self.cpp, self.mir)
        hop = ["LarkInstrs.td:20 HOP", "LarkInstrs.td:13 _ri"]
        soar = ["LarkInstrs.td:19 SOAR"]
        for path, marked, wanted in [
                (self.instrs, ": Instr|uction", ["Base.td:12 Instruction"]),
                (self.instrs, "[HasWings|]", ["Lark.td:3 HasWings"]),
                (self.instrs, "let |Predicates", ["Base.td:15 Predicates"]),
                (self.instrs, "SOAR.|Size", ["Base.td:14 Size"]),
                (self.instrs, "!add(op|code", ["LarkInstrs.td:11 opcode"]),
                (self.instrs, "(hei|ght)", ["LarkInstrs.td:23 height"]),
                (self.instrs, '"SO|AR"', soar),
                (self.instrs, "HOP_|ri", hop),
                (self.instrs, "DIVE_L|OW", ["LarkInstrs.td:24 DIVE_ # !toupper(height)"]),
                (self.instrs, "multi|class", []),
                (self.root, "base/B|ase", ["Base.td:1 "]),
                (self.cpp, "Lark::SO|AR", soar),
                (self.cpp, "Lark::HOP_|ri", hop),
                (self.cpp, "Other::SO|AR", []),
                (self.mir, "HOP_|ri", hop)]:
            with self.subTest(marked):
                self.assertEqual(self.shown(self.ask("definition", path, marked)), wanted)

    def test_a_let_means_the_field_of_its_records(self):
        self.start(self.instrs)
        self.replace(self.instrs, "def Uses", "class Box { int Size = 1; }\nmulticlass Boxes { def "
                     "_a : Box; }\nlet Size = 3 in defm B : Boxes;\ndef Uses")
        self.assertEqual(self.shown(self.ask("definition", self.instrs, "let Si|ze = 3")),
                         ["LarkInstrs.td:26 Size"])

    def test_cxx_in_a_string(self):
        self.root.with_name("LarkSubtarget.h").write_text(
            '#include "LarkGenDAGISel.inc"\nstruct LarkSubtarget { bool hasWings(); };\n')
        self.start(self.root)
        self.replace(self.root, '"true"', '"Subtarget->hasWings()"')
        self.assertEqual(self.shown(self.ask("definition", self.root, "has|Wings()")),
                         ["LarkSubtarget.h:2 hasWings"])

    def test_references(self):
        self.start(self.instrs, self.cpp, self.mir)
        uses = ["Lark.cpp:2 SOAR", "LarkInstrs.td:27 SOAR", "LarkInstrs.td:27 SOAR",
                "LarkInstrs.td:28 SOAR", "hop.mir:4 SOAR"]
        for path, marked in (self.instrs, "[SO|AR"), (self.cpp, "Lark::|SOAR"), (self.mir, "S|OAR"):
            found = self.ask("references", path, marked, context={"includeDeclaration": False})
            self.assertEqual(self.shown(found), uses)
        found = self.shown(self.ask("references", self.instrs, "HOP_|ri",
                                    context={"includeDeclaration": True}))
        self.assertLessEqual({"Lark.cpp:3 HOP_ri", "hop.mir:5 HOP_ri"}, set(found))
        self.replace(self.cpp, "Other::SOAR", "Lark::SOAR")
        self.assertIn("Lark.cpp:5 SOAR",
                      self.shown(self.ask("references", self.instrs, "def S|OAR")))

    def test_highlights_and_links(self):
        self.start(self.instrs, self.root)
        found = self.ask("documentHighlight", self.instrs, "= op|code")
        self.assertEqual([(one["range"]["start"]["line"] + 1, one["kind"]) for one in found],
                         [(4, 3), (7, 2)])
        self.assertEqual([(self.covered(self.root, link["range"]), link["target"])
                          for link in self.ask("documentLink", self.root)],
                         [("base/Base.td", self.base.as_uri()),
                          ("LarkInstrs.td", self.instrs.as_uri())])

    def test_document_symbols(self):
        self.start(self.instrs)
        tree = {one["name"]: [child["name"] for child in one.get("children", [])]
                for one in self.ask("documentSymbol", self.instrs)}
        self.assertEqual(tree, {"Inst": ["opcode", "mnemonic", "Opcode", "Mnemonic"],
                                "Forms": ["opcode", "_rr", "_ri"], "SOAR": [], "HOP": [],
                                "DIVE_ # !toupper(height)": [], "Uses": ["All", "Longest"]})
        self.start(self.instrs, capabilities={})
        self.assertIn(("_ri", "Forms"), [(one["name"], one["containerName"])
                                         for one in self.ask("documentSymbol", self.instrs)])

    def test_workspace_symbols(self):
        client = self.start()
        for query, wanted in [("HOP_ri", {"HOP_ri": "LarkInstrs.td:20 HOP"}),
                              ("wings", {"HasWings": "Lark.td:3 HasWings"}), ("Nothing", {})]:
            self.assertEqual({one["name"]: self.shown([one["location"]])[0]
                              for one in client.ask("workspace/symbol", query=query)}, wanted)

    def test_hierarchy(self):
        client = self.start(self.instrs)
        [item] = self.ask("prepareTypeHierarchy", self.instrs, "SOAR : In|st")
        [parent] = client.ask("typeHierarchy/supertypes", item=item)
        self.assertEqual((parent["name"], parent["uri"]), ("Instruction", self.base.as_uri()))
        self.assertEqual(client.ask("typeHierarchy/subtypes", item=parent), [item])
        self.assertEqual([one["name"] for one in client.ask("typeHierarchy/subtypes", item=item)],
                         ["_rr", "_ri", "SOAR", "DIVE_ # !toupper(height)"])

    def test_hover(self):
        self.start(self.instrs)
        for marked, *wanted in [
                (": Instr|uction", "```tablegen\nclass Instruction\n```",
                 "One thing that the machine does.\nIts size is in bytes"),
                ("SOAR : In|st", 'class Inst<int opcode, string mnemonic = "nop"> : Instruction\n'),
                ("[SO|AR", "def SOAR {  // Instruction Inst\n", '  string Mnemonic = "soar";\n',
                 "  int Size = 4;  // let at LarkInstrs.td:19\n",
                 "  list<Predicate> Predicates = [HasWings];  // let at LarkInstrs.td:18\n"),
                ("HOP_|ri", "int Opcode = 3;", "int Size = 2;  // let at LarkInstrs.td:6\n"),
                ("SOAR.Si|ze", "int Size = 0", "In bytes.", "SOAR: int Size = 4;  // let at"),
                ("defm H|OP", "// 2 records\nHOP_rr\nHOP_ri\n"),
                ("def DI|VE_", "DIVE_LOW\nDIVE_HIGH\n")]:
            for text in wanted:
                self.assertIn(text, self.ask("hover", self.instrs, marked)["contents"]["value"])
        self.assertIsNone(self.ask("hover", self.instrs, "multi|class"))
        self.replace(self.instrs, "Forms<2>;", "Forms<2")
        self.assertIn('def SOAR : Inst<1, "soar">',
                      self.ask("hover", self.instrs, "[SO|AR")["contents"]["value"])


class Renaming(ServerTest):
    def test_rename_is_one_versioned_edit(self):
        self.start(self.instrs, self.cpp)
        self.replace(self.instrs, "[SOAR,", "[SOAR, SOAR,")
        prepared = self.ask("prepareRename", self.instrs, "def SO|AR")
        self.assertEqual(self.covered(self.instrs, prepared["range"]), "SOAR")
        self.assertIsNone(self.ask("prepareRename", self.instrs, "multi|class"))
        for path, marked in (self.instrs, "def SO|AR"), (self.cpp, "Lark::SO|AR"):
            edit = self.ask("rename", path, marked, newName="SWOOP")
            self.assertEqual({one["textDocument"]["uri"]: one["textDocument"]["version"]
                              for one in edit["documentChanges"]},
                             {self.instrs.as_uri(): 2, self.cpp.as_uri(): 1,
                              self.mir.as_uri(): None})
            self.assertEqual(self.edited(edit), {
                self.instrs: self.text_of(self.instrs).replace("SOAR", "SWOOP"),
                self.cpp: self.text_of(self.cpp).replace("Lark::SOAR", "Lark::SWOOP"),
                self.mir: self.text_of(self.mir).replace("SOAR", "SWOOP")})
        self.assertEqual(self.git("status", "--porcelain", "--ignored"), "")

    def test_computed_name_and_string(self):
        self.start(self.instrs, capabilities={})
        texts = self.edited(self.ask("rename", self.instrs, "HOP_|ri", newName="HOP_imm"))
        self.assertIn("def _imm :", texts[self.instrs])
        self.assertIn("Lark::HOP_imm;", texts[self.cpp])
        texts = self.edited(self.ask("rename", self.instrs, '"n|op"', newName="idle"))
        self.assertIn('mnemonic = "idle"', texts[self.instrs])

    def test_refusal_and_stop_are_errors(self):
        self.start(self.instrs)
        for name, cause in ("Uses", "Uses"), ("def", "keyword"):
            error = self.refusal(self.ask, "rename", self.instrs, "def SO|AR", newName=name)
            self.assertEqual(error.code, -32803)
            self.assertIn(cause, str(error))
        self.cpp.write_text(self.cpp.read_text() + "int guess = Lark::SOAR_LATENCY;\n")
        error = self.refusal(self.ask, "rename", self.instrs, "def SO|AR", newName="SWOOP")
        self.assertRegex(str(error), r"\Astopped with 1 unresolved(.|\n)*Lark.cpp:6:")
        self.git("checkout", "-q", ".")
        self.replace(self.instrs, "Forms<2>", "Forms<Absent>")
        error = self.refusal(self.ask, "rename", self.instrs, "def SO|AR", newName="SWOOP")
        self.assertRegex(str(error), r"\Astopped(.|\n)*Absent")
