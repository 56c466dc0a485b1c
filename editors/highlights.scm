; Highlights for the tree-sitter grammar in src/td-parser. No token has two captures, as editors
; differ in which would win.

[(line_comment) (block_comment)] @comment
[(string) (code)] @string
(integer) @number
(unset) @constant.builtin
(label) @label
(operator) @function.builtin
(directive) @keyword.directive

[
  "assert" "class" "def" "defm" "defset" "deftype" "defvar" "dump" "else" "field" "foreach" "if"
  "in" "include" "let" "multiclass" "then"
] @keyword
(mode) @keyword

[(simple_type) "bits" "list"] @type.builtin

(class name: (identifier) @type)
(multiclass name: (identifier) @type)
(deftype name: (identifier) @type)
(parent name: (identifier) @type)
(instance name: (identifier) @type)
(_ type: (identifier) @type)

(def name: (identifier) @constant)
(defm name: (identifier) @constant)
(defset name: (identifier) @constant)

(field name: (identifier) @property)
(assignment name: (identifier) @property)
(access name: (identifier) @property)

(parameter name: (identifier) @variable.parameter)
(named_argument name: (identifier) @variable.parameter)
(defvar name: (identifier) @variable)
(foreach name: (identifier) @variable)

["(" ")" "[" "]" "{" "}" "<" ">"] @punctuation.bracket
["," ";" ":" "."] @punctuation.delimiter
["=" "..."] @operator
