// TableGen, from the 2009 dialect to LLVM's main. Run scripts/generate-parser after a change.
//
// The grammar is the union of all dialects and has no conflicts, so parsing never forks. Words
// that became keywords late (`if`, `assert`, `dump`) are keywords only where a statement starts,
// and `true` and `false` are identifiers that the binder knows. Every named child has a field:
// lower.c turns fields into roles without knowing the rules.

const list = (item) => seq(item, repeat(seq(',', item)), optional(','));
const angled = (item) => seq('<', optional(list(item)), '>');
const statements = ($) => seq('{', repeat(field('body', $._statement)), '}');

// A trailing `#` adds nothing, and old trees also have a leading one.
const paste = ($, operand) => {
  const rest = repeat1(prec.right(1, seq($._hash, optional(field('item', operand)))));
  return choice(prec.right(1, seq(field('item', operand), rest)), prec.right(rest));
};
const access = ($, base) => prec(1, seq(field('value', base), '.', field('name', $.identifier)));
const slice = ($, base) =>
  prec(1, seq(field('value', base), '[', list(field('item', $._range_or_value)), ']'));

module.exports = grammar({
  name: 'tablegen',

  externals: $ => [$.block_comment, $.directive, $._hash],

  // TableGen's lexer handles directives and `include`, so they may stand between any two tokens.
  extras: $ => [/\s/, $.line_comment, $.block_comment, $.directive, $.include],

  word: $ => $.identifier,

  inline: $ => [
    $._statement, $._body_item, $._type, $._value, $._operand, $._atom, $._name, $._name_operand,
    $._range_or_value, $._argument, $._parents, $._parameters, $._body, $._clause,
  ],

  rules: {
    file: $ => repeat(field('body', $._statement)),

    _statement: $ => choice(
      $.class, $.def, $.multiclass, $.defm, $.defset, $.deftype, $.defvar,
      $.let, $.foreach, $.if, $.assert, $.dump,
    ),

    include: $ => seq('include', field('value', $.string)),

    class: $ => seq(
      'class', field('name', $.identifier), optional($._parameters), optional($._parents), $._body),

    def: $ => seq('def', optional(field('name', $._name)), optional($._parents), $._body),

    multiclass: $ => seq(
      'multiclass', field('name', $.identifier), optional($._parameters), optional($._parents),
      choice(';', statements($))),

    defm: $ => seq('defm', optional(field('name', $._name)), $._parents, ';'),

    defset: $ => seq(
      'defset', field('type', $._type), field('name', $.identifier), '=', statements($)),

    deftype: $ => seq('deftype', field('name', $.identifier), '=', field('type', $._type), ';'),

    defvar: $ => seq('defvar', field('name', $.identifier), '=', field('value', $._value), ';'),

    let: $ => seq('let', list(field('item', $.assignment)), 'in', field('body', $._clause)),

    // In `let append = 1` the word is a field's name.
    assignment: $ => seq(
      optional(field('mode', $.mode)),
      field('name', choice($.identifier, alias(choice('append', 'prepend'), $.identifier))),
      optional($._positions), '=', field('value', $._value)),

    // Inlined, this would double the parse table.
    _positions: $ => choice(
      seq('<', list(field('item', $._range_or_value)), '>'),
      seq('{', list(field('item', $._range_or_value)), '}')),

    mode: _ => choice('append', 'prepend'),

    foreach: $ => seq(
      'foreach', field('name', $.identifier), '=', field('value', $._range_or_value), 'in',
      field('body', $._clause)),

    if: $ => prec.right(seq(
      'if', field('value', $._value), 'then', field('body', $._clause),
      optional(seq('else', field('otherwise', $._clause))))),

    assert: $ => seq('assert', field('item', $._value), ',', field('item', $._value), ';'),

    dump: $ => seq('dump', field('item', $._value), ';'),

    _clause: $ => choice($._statement, $.block),

    block: $ => statements($),

    // Records

    _parameters: $ => angled(field('parameter', $.parameter)),

    parameter: $ => seq(
      field('type', $._type), field('name', $.identifier),
      optional(seq('=', field('value', $._value)))),

    _parents: $ => seq(
      ':', field('parent', $.parent), repeat(seq(',', field('parent', $.parent)))),

    parent: $ => seq(field('name', $.identifier), optional(angled(field('item', $._argument)))),

    _argument: $ => choice($._value, $.named_argument),

    named_argument: $ => seq(
      field('name', choice($.identifier, $.string)), '=', field('value', $._value)),

    _body: $ => choice(';', seq('{', repeat(field('body', $._body_item)), '}')),

    _body_item: $ => choice($.field, $.override, $.defvar, $.assert, $.dump),

    field: $ => seq(
      optional('field'), field('type', $._type), field('name', $.identifier),
      optional(seq('=', field('value', $._value))), ';'),

    override: $ => seq('let', field('item', $.assignment), ';'),

    // Types

    _type: $ => choice($.simple_type, $.bits_type, $.list_type, $.identifier),

    simple_type: _ => choice('bit', 'int', 'string', 'code', 'dag'),

    bits_type: $ => seq('bits', '<', field('value', $.integer), '>'),

    list_type: $ => seq('list', '<', field('type', $._type), '>'),

    // Values

    _value: $ => choice($._operand, $.paste),

    _operand: $ => choice($._atom, $.bits, $.access, $.slice, $.bit_slice),

    _atom: $ => choice(
      $.identifier, $.integer, $.string, $.joined_string, $.code, $.unset,
      $.list, $.dag, $.instance, $.operation),

    paste: $ => paste($, $._operand),

    access: $ => access($, $._operand),

    slice: $ => slice($, $._operand),

    bit_slice: $ => prec(1, seq(
      field('value', $._operand), '{', list(field('item', $._range_or_value)), '}')),

    // After a record's name `{` opens the body, so a name has no bits and no bit slices.
    _name: $ => choice($._name_operand, alias($.name_paste, $.paste)),

    _name_operand: $ => choice(
      $._atom, alias($.name_access, $.access), alias($.name_slice, $.slice)),

    name_paste: $ => paste($, $._name_operand),

    name_access: $ => access($, $._name_operand),

    name_slice: $ => slice($, $._name_operand),

    _range_or_value: $ => choice($._value, $.range),

    range: $ => seq(field('item', $._value), choice('-', '...'), field('item', $._value)),

    bits: $ => seq('{', optional(list(field('item', $._range_or_value))), '}'),

    list: $ => prec.right(seq(
      '[', optional(list(field('item', $._range_or_value))), ']',
      optional(seq('<', field('type', $._type), '>')))),

    dag: $ => seq(
      '(', field('value', choice($._value, $.labelled)),
      optional(list(field('item', choice($._value, $.labelled, $.label)))), ')'),

    labelled: $ => seq(field('value', $._value), ':', field('name', $.label)),

    instance: $ => seq(field('name', $.identifier), angled(field('item', $._argument))),

    operation: $ => seq(
      field('name', $.operator), optional(seq('<', field('type', $._type), '>')),
      '(', optional(list(field('item', choice($._value, $.case)))), ')'),

    case: $ => seq(field('item', $._value), ':', field('item', $._value)),

    joined_string: $ => prec.right(
      seq(field('item', $.string), repeat1(prec(2, field('item', $.string))))),

    // Tokens

    // `8bit` and `2x` are identifiers; `0x1` and `0b1` are not.
    identifier: _ =>
      /[a-zA-Z_]\w*|[0-9]+([ac-wyzA-Z_]\w*|x([g-zG-Z_]\w*)?|b([a-zA-Z_2-9]\w*)?)/,

    integer: _ => /[-+]?[0-9]+|0x[0-9a-fA-F]+|0b[01]+/,

    string: _ => /"([^"\\\n]|\\[^\n])*"/,

    code: _ => /\[\{([^}]|\}+[^}\]])*\}+\]/,

    unset: _ => '?',

    label: _ => /\$[a-zA-Z_]\w*/,

    operator: _ => /![a-zA-Z]+/,

    line_comment: _ => /\/\/[^\n]*/,
  },
});
