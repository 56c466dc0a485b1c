"""After seeded edits, each answer of a server equals that of one which starts on the same text."""
import os
import random
import re

from base import Refusal, ServerTest

PIECES = ["", " ", "\n", "\r\n", "é😀", ";", "{", "}", "<", ">", '"', "/*", "//", "#", "!", "$", ".",
          "let ", "def ", "Inst", "SOAR", "Size", "#ifdef X\n", "#endif\n"]
STATEMENTS = ["def GLIDE : Inst<7>;\n", "defm SKIP : Forms<8>;\n", 'include "LarkInstrs.td"\n',
              "class Wide : Inst<0> { let Size = 8; }\n", "let Size = 6 in\n", "// A note\n"]
AT_PLACES = ["definition", "hover", "documentHighlight", "completion", "signatureHelp",
             "prepareRename", "prepareTypeHierarchy"]
OF_FILES = ["documentSymbol", "documentLink", "foldingRange", "semanticTokens/full"]


class RandomEdits(ServerTest):
    def edit(self, client, path, choices):
        text = client.texts[path]
        kind = choices.randrange(4)
        lines = [0, *(match.end() for match in re.finditer("\n", text))]
        start = choices.choice(lines) if kind < 2 else choices.randrange(len(text) + 1)
        end = min(start + choices.randrange(6) * (kind == 2), len(text))
        if kind == 0:
            client.edit(path, 0, len(text), path.read_text())
        elif "\r\n" not in (text[start - 1:start + 1], text[end - 1:end + 1]):
            client.edit(path, start, end, choices.choice(STATEMENTS if kind == 1 else PIECES))

    def answers(self, client, seed):
        choices = random.Random(seed)
        questions = [("workspace/symbol", {"query": "hop"})]
        for path in self.instrs, self.root:
            document = {"textDocument": {"uri": path.as_uri()}}
            questions += [("textDocument/" + name, document) for name in OF_FILES]
            questions.append(("textDocument/inlayHint", {**document, "range": self.whole(path)}))
            for _ in range(6):
                where = client.at(path, choices.randrange(len(client.texts[path]) + 1))
                questions += [("textDocument/" + name, where) for name in AT_PLACES]
            words = [word.start() for word in re.finditer(r"\b[A-Z]\w+", client.texts[path])]
            where = client.at(path, choices.choice(words))
            questions += [("textDocument/references", where),
                          ("textDocument/rename", {**where, "newName": "Fresh"})]
        for method, params in questions:
            try:
                yield method, params, client.ask(method, **params)
            except Refusal as refusal:
                yield method, params, str(refusal)

    def test_as_a_fresh_server(self):
        edited = self.start(self.instrs, self.root, self.base, capabilities={})
        for seed in range(int(os.environ.get("TDREFACTOR_ROUNDS", 8))):
            choices = random.Random(seed)
            for _ in range(choices.randrange(1, 8)):
                self.edit(edited, choices.choice([self.instrs, self.instrs, self.root, self.base]),
                          choices)
            fresh = self.start(capabilities={})
            for path, text in edited.texts.items():
                fresh.open(path, text)
            for ours, theirs in zip(self.answers(edited, seed), self.answers(fresh, seed)):
                self.assertEqual(ours, theirs, f"seed {seed}")
            self.stop(fresh)
