#include "cxx/receiver.h"

#include "cxx/outline.h"
#include "cxx/shape.h"

enum { LONGEST_CHAIN = 8 };

static int before(Tokens tokens, int index) { return tokens_step(tokens, index, -1); }
static int after(Tokens tokens, int index) { return tokens_step(tokens, index, 1); }
static const char *text_of(Tokens tokens, int index) {
  return place_intern(tokens.items[index].place);
}

// The last word of the type that ends at `last`; -1 if none does.
static int type_ending(Tokens tokens, int last) {
  while (TOKENS_IS_ANY(tokens, last, "*", "&", "const"))
    last = before(tokens, last);
  if (tokens_is(tokens, last, ">"))
    last = before(tokens, tokens_partner(tokens, last));
  bool is_keyword = TOKENS_IS_ANY(tokens, last, "return", "else", "case", "delete", "new", "do");
  return tokens_is_word(tokens, last) && !is_keyword ? last : -1;
}

static bool is_declared_at(Tokens tokens, int word) {
  if (cxx_is_structured_binding(tokens, word))
    return true;
  int previous = before(tokens, word);
  int type = type_ending(tokens, previous);
  if (type < 0 || !TOKENS_IS_ANY(tokens, after(tokens, word), "=", ",", ")", ";", ":", "(", "{"))
    return false;
  // In `a && b` and `a * b` the left side is no type.
  bool is_and = tokens_is(tokens, previous, "&") && tokens_is(tokens, previous - 1, "&");
  int outside = before(tokens, cxx_qualified_start(tokens, type));
  return previous == type ||
         ((!is_and || tokens_is(tokens, type, "auto")) &&
          (outside < 0 || TOKENS_IS_ANY(tokens, outside, "(", ",", ";", "{", "}", "const", ":")));
}

// What ends at the brace is out of scope, and so are the parameters or conditions before it.
static int skip_block(Tokens tokens, int closer) {
  int at = before(tokens, tokens_partner(tokens, closer));
  for (; at >= 0 && !TOKENS_IS_ANY(tokens, at, ";", "{", "}", "(", ","); at = before(tokens, at))
    if (tokens_is(tokens, at, ")"))
      at = tokens_partner(tokens, at);
  return at + 1;
}

static int declaration_of(Tokens tokens, int word) {
  const char *name = text_of(tokens, word);
  for (int at = word - 1; at >= 0; at--)
    if (tokens_is(tokens, at, "}"))
      at = skip_block(tokens, at);
    else if (tokens_is(tokens, at, name) && is_declared_at(tokens, at))
      return at;
  return -1;
}

bool cxx_names_local(Tokens tokens, int word) {
  int declared = is_declared_at(tokens, word) ? word : declaration_of(tokens, word);
  return declared >= 0 && !tokens_is(tokens, after(tokens, declared), "(");
}

// The token at which a template or an alias declares the head of the type; 0 if none does.
static int parameter_of(Tokens tokens, int last) {
  int first = last < 0 ? 0 : cxx_qualified_start(tokens, last);
  for (int at = first - 1; at > 0; at--)
    if (tokens_is(tokens, at, "}"))
      at = skip_block(tokens, at);
    else if (tokens_is(tokens, at, text_of(tokens, first)) &&
             TOKENS_IS_ANY(tokens, at + 1, ",", ">", "=") &&
             TOKENS_IS_ANY(tokens, at - 1, "typename", "class", "using"))
      return at;
  return 0;
}

static const char *type_named(Tokens tokens, int last) {
  return last < 0 || g_ascii_isdigit(*text_of(tokens, last)) || parameter_of(tokens, last)
             ? NULL
             : cxx_qualified_text(tokens, cxx_qualified_start(tokens, last), last);
}

// The last token of what follows `from`, up to a separator outside all brackets.
static int item_end(Tokens tokens, int from, const char *separator) {
  int last = from;
  for (int at = after(tokens, from); at >= 0; at = after(tokens, last)) {
    if (TOKENS_IS_ANY(tokens, at, ";", ")", "}", separator))
      break;
    last = TOKENS_IS_ANY(tokens, at, "(", "{", "[") ? tokens_partner(tokens, at) : at;
  }
  return last;
}

static int first_parameter_type(Tokens tokens, int parameter) {
  int at = parameter;
  while (at >= 0 && !TOKENS_IS_ANY(tokens, at, "(", ";", "{", "}"))
    at--;
  return tokens_is(tokens, at, "(") ? type_ending(tokens, before(tokens, item_end(tokens, at, ",")))
                                    : -1;
}

static bool is_class(Tokens tokens, int word) {
  const char *name = tokens_is_word(tokens, word) ? text_of(tokens, word) : "";
  for (int at = 1; at < word && g_ascii_isupper(*name); at++)
    if (tokens_is(tokens, at, name) && TOKENS_IS_ANY(tokens, at - 1, "struct", "class"))
      return true;
  return false;
}

// A call with a template argument is taken for a cast to it, or for a maker of it. So is
// `T::create()` or `T::get()`.
static const char *type_of_call(Tokens tokens, int closer) {
  int callee = before(tokens, tokens_partner(tokens, closer));
  int colons = before(tokens, callee);
  if (TOKENS_IS_ANY(tokens, callee, "create", "get", "getChecked") &&
      tokens_is(tokens, colons, "::"))
    return type_named(tokens, type_ending(tokens, before(tokens, colons)));
  if (!tokens_is(tokens, callee, ">"))
    return is_class(tokens, callee) ? type_named(tokens, callee) : NULL;
  int opener = tokens_partner(tokens, callee);
  bool is_one_type = opener >= 0 && item_end(tokens, opener, ",") >= callee;
  return is_one_type ? type_named(tokens, type_ending(tokens, before(tokens, callee))) : NULL;
}

// The last word of one of the template arguments after `open`; -1 if there is none.
static int end_of_argument(Tokens tokens, int open, int index) {
  int end = tokens_is(tokens, open, "<") ? tokens_partner(tokens, open) : -1;
  int last = -1;
  for (int next = open + 1, commas = 0; next < end && commas <= index; next++) {
    commas += tokens_is(tokens, next, ",");
    last = commas == index && tokens_is_word(tokens, next) ? next : last;
    next = tokens_is(tokens, next, "<") ? MAX(tokens_partner(tokens, next), next) : next;
  }
  return last;
}

// An alias such as `using Adaptor = typename Pattern<T>::Adaptor;` leads to `T`.
static int parameter_behind(Tokens tokens, int type) {
  int parameter = parameter_of(tokens, type);
  if (!parameter || !tokens_is(tokens, parameter - 1, "using"))
    return parameter;
  for (int at = parameter + 2; at < tokens.count && !tokens_is(tokens, at, ";"); at++) {
    int inner = tokens_is_word(tokens, at) ? parameter_of(tokens, at) : 0;
    if (inner && !tokens_is(tokens, inner - 1, "using"))
      return inner;
  }
  return parameter;
}

// The `<` of the call whose argument is the lambda that has this first parameter; 0 if none.
static int cases_of(Tokens tokens, int type) {
  int open = before(tokens, type);
  int captures = before(tokens, open);
  if (!tokens_is(tokens, open, "(") || !tokens_is(tokens, captures, "]"))
    return 0;
  int call = before(tokens, tokens_partner(tokens, captures));
  int list = before(tokens, call);
  list = tokens_is(tokens, call, "(") && tokens_is(tokens, list, ">") ? tokens_partner(tokens, list)
                                                                      : 0;
  return list > 0 && tokens_is(tokens, before(tokens, list), "Case") ? list : 0;
}

typedef struct {
  CxxReceiver receiver;
  enum { MAY_BE_POINTER, IS_POINTER, IS_VALUE } form;
  int element; // The last token of the first template argument of a written type; else 0.
} Object;

// What a `std::optional<T>` or a `SmallVector<T>` holds.
static Object element_of(Tokens tokens, Object holder) {
  if (holder.element)
    return (Object){{type_named(tokens, holder.element), holder.receiver.variable,
                     .parameter = parameter_behind(tokens, holder.element)},
                    tokens_is(tokens, after(tokens, holder.element), "*") ? IS_POINTER : IS_VALUE};
  return (Object){{.variable = holder.receiver.variable}};
}

static Object type_of(Tokens tokens, int last, unsigned depth);

static Object type_of_result(Tokens tokens, int closer, unsigned depth) {
  CxxReceiver result = {type_of_call(tokens, closer)};
  int callee = before(tokens, tokens_partner(tokens, closer));
  int access = before(tokens, callee);
  if (result.type || !tokens_is_word(tokens, callee) || depth > LONGEST_CHAIN)
    return (Object){result};
  result.method = cxx_qualified_text(tokens, cxx_qualified_start(tokens, callee), callee);
  result.holder = TOKENS_IS_ANY(tokens, access, ".", "->")
                      ? type_of(tokens, before(tokens, access), depth + 1).receiver.type
                      : "";
  return (Object){result};
}

static Object type_as_written(Tokens tokens, int declared, int type) {
  int companion = first_parameter_type(tokens, declared);
  int parameter = parameter_behind(tokens, type);
  return (Object){{type_named(tokens, type), text_of(tokens, declared),
                   type_named(tokens, companion),
                   .parameter = parameter ? parameter : parameter_of(tokens, companion)},
                  tokens_is(tokens, before(tokens, declared), "*") ? IS_POINTER : IS_VALUE,
                  MAX(end_of_argument(tokens, after(tokens, type), 0), 0)};
}

static Object type_as_deduced(Tokens tokens, int declared, int type, unsigned depth) {
  int next = after(tokens, declared);
  if (!TOKENS_IS_ANY(tokens, next, "=", ":"))
    return (Object){{.variable = text_of(tokens, declared), .cases = cases_of(tokens, type)}};
  Object value = type_of(tokens, item_end(tokens, next, ";"), depth + 1);
  bool is_loop = tokens_is(tokens, next, ":");
  // A call such as `getOps<T>()` has the type of its elements already.
  if (is_loop ? value.form != MAY_BE_POINTER
              : tokens_is(tokens, after(tokens, next), "*") && value.form == IS_VALUE)
    value = element_of(tokens, value);
  value.receiver.variable = text_of(tokens, declared);
  value.form = tokens_is(tokens, before(tokens, declared), "*") ? IS_POINTER : value.form;
  return value;
}

static Object type_of(Tokens tokens, int last, unsigned depth) {
  if (tokens_is(tokens, last, ")"))
    return type_of_result(tokens, last, depth);
  if (!tokens_is_word(tokens, last) || depth > LONGEST_CHAIN)
    return (Object){0};
  int declared = TOKENS_IS_ANY(tokens, before(tokens, last), ".", "->", "::")
                     ? -1
                     : declaration_of(tokens, last);
  if (declared < 0 || cxx_is_structured_binding(tokens, declared))
    return (Object){{.variable = text_of(tokens, last)}};
  int type = type_ending(tokens, before(tokens, declared));
  return tokens_is(tokens, type, "auto") ? type_as_deduced(tokens, declared, type, depth)
                                         : type_as_written(tokens, declared, type);
}

// An iterator leads to a class that is not written. Any other value leads to one that is not its
// own.
static CxxReceiver pointee_of(Tokens tokens, Object object) {
  CxxReceiver receiver = object.receiver;
  if (object.form != IS_VALUE) {
    receiver.may_be_handle = object.form == MAY_BE_POINTER;
    return receiver;
  }
  receiver.is_pointee = !object.element && !receiver.type && receiver.parameter;
  if (receiver.is_pointee)
    return receiver;
  if (object.element || !receiver.type || g_ascii_islower(*cxx_scope_tail(receiver.type)))
    return element_of(tokens, object).receiver;
  return (CxxReceiver){intern_string("operator->"), receiver.variable};
}

CxxReceiver cxx_receiver(Tokens tokens, int member) {
  int access = before(tokens, member);
  access = tokens_is(tokens, access, "template") ? before(tokens, access) : access;
  if (!TOKENS_IS_ANY(tokens, access, ".", "->"))
    return (CxxReceiver){0};
  Object object = type_of(tokens, before(tokens, access), 0);
  return tokens_is(tokens, access, ".") ? object.receiver : pointee_of(tokens, object);
}

// The index of the parameter, and the name of the class or function that the template declares.
static const char *template_of(Tokens tokens, int parameter, int *index) {
  int at = parameter;
  for (*index = 0; at > 0 && !TOKENS_IS_ANY(tokens, at, "<", ";", "{", "}"); at--)
    *index += tokens_is(tokens, at, ",");
  if (!tokens_is(tokens, at - 1, "template") || (at = tokens_partner(tokens, at)) < 0)
    return NULL;
  if (TOKENS_IS_ANY(tokens, after(tokens, at), "struct", "class"))
    at = after(tokens, after(tokens, at));
  else
    while (at >= 0 && !tokens_is(tokens, after(tokens, at), "("))
      at = after(tokens, at);
  return tokens_is_word(tokens, at) ? text_of(tokens, at) : NULL;
}

static GPtrArray *types_of_cases(Arena *arena, Tokens tokens, int open) {
  GPtrArray *types = arena_list(arena);
  for (int last; (last = end_of_argument(tokens, open, (int)types->len)) >= 0;) {
    if (!type_named(tokens, last))
      return NULL;
    g_ptr_array_add(types, (char *)type_named(tokens, last));
  }
  return types->len ? types : NULL;
}

GPtrArray *cxx_receiver_instances(Arena *arena, Tokens tokens, CxxReceiver receiver) {
  if (receiver.cases)
    return types_of_cases(arena, tokens, receiver.cases);
  int index = 0;
  const char *name = receiver.parameter ? template_of(tokens, receiver.parameter, &index) : NULL;
  GPtrArray *types = arena_list(arena);
  for (int at = 0; name && at < tokens.count; at++) {
    if (!tokens_is(tokens, at, name) || at == receiver.parameter)
      continue;
    // A call may leave the argument to be deduced.
    if (tokens_is(tokens, at + 1, "(") && !is_class(tokens, at) &&
        (!tokens_is_word(tokens, before(tokens, at)) ||
         tokens_is(tokens, before(tokens, at), "return")))
      return NULL;
    int last = end_of_argument(tokens, at + 1, index);
    const char *type = type_named(tokens, last);
    // A pointer or a wrapper leads to a class that may be any.
    if (receiver.is_pointee && last >= 0 &&
        (TOKENS_IS_ANY(tokens, after(tokens, last), "*", "<") ||
         (type && g_ascii_islower(*cxx_scope_tail(type)))))
      return NULL;
    if (type)
      g_ptr_array_add(types, (char *)type);
    else if (last >= 0 && parameter_of(tokens, last) != receiver.parameter)
      return NULL;
  }
  return types->len ? types : NULL;
}

GHashTable *cxx_bases(Arena *arena, Tokens tokens) {
  GHashTable *bases = arena_table(arena);
  for (int at = 0; at < tokens.count; at++) {
    int name = TOKENS_IS_ANY(tokens, at, "class", "struct") ? after(tokens, at) : -1;
    int colon = tokens_is_word(tokens, name) ? after(tokens, name) : -1;
    colon = tokens_is(tokens, colon, "final") ? after(tokens, colon) : colon;
    int first = -1;
    int last = -1;
    for (int next = tokens_is(tokens, colon, ":") ? after(tokens, colon) : -1; next >= 0;
         next = after(tokens, next)) {
      if (TOKENS_IS_ANY(tokens, next, ",", "{", ";") && last >= 0)
        g_ptr_array_add(table_list(arena, bases, text_of(tokens, name)),
                        (char *)cxx_qualified_text(tokens, first, last));
      if (TOKENS_IS_ANY(tokens, next, "{", ";") ||
          (tokens_is(tokens, next, "<") && (next = tokens_partner(tokens, next)) < 0))
        break;
      if (TOKENS_IS_ANY(tokens, next, ",", "public", "protected", "private", "virtual"))
        first = last = -1;
      else if (tokens_is_word(tokens, next))
        last = next;
      first = first < 0 ? last : first;
    }
  }
  return bases;
}

GPtrArray *cxx_usings(Arena *arena, Tokens tokens) {
  GPtrArray *usings = arena_list(arena);
  for (int at = 0; at < tokens.count; at++) {
    if (!tokens_is(tokens, at, "using"))
      continue;
    bool is_directive = tokens_is(tokens, at + 1, "namespace");
    int first = at + 1 + is_directive;
    int last = item_end(tokens, at, "=");
    if (last < first || !tokens_is(tokens, after(tokens, last), ";"))
      continue;
    int end = last;
    for (int depth = 0; depth >= 0 && end + 1 < tokens.count;) {
      end++;
      depth += tokens_is(tokens, end, "{") - tokens_is(tokens, end, "}");
    }
    CxxUsing *using = ARENA_KEEP(
        arena, CxxUsing, .scope = cxx_qualified_text(tokens, first, last - !is_directive),
        .name = is_directive ? NULL : text_of(tokens, last), .start = tokens.items[at].place.offset,
        .end = place_end(tokens.items[end].place));
    g_ptr_array_add(usings, using);
  }
  return usings;
}
