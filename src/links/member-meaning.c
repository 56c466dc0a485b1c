// Whether a word of C++ names a member of a generated class, by the class of its object.
//   cast<AddOp>(x).getLhs();  cast<SubOp>(x).getLhs();  // Only the first is AddOp's.

#include "base/patterns.h"
#include "cxx/names.h"
#include "links/reader.h"

#include <string.h>

// The row's class, if the use is in it; else the use's own scope.
static const char *class_around(const Derived *derived, const CxxSighting *use) {
  g_auto(GStrv) parts = g_strsplit(use->scope, "::", -1);
  for (char **part = parts; *part; part++)
    EACH(const char, scope, derived->scopes)
      if (reader_scope_has(scope, *part) && g_ascii_isupper(**part))
        return intern_string(*part);
  return use->scope;
}

static CxxReceiver receiver_at(Reader *reader, Place member) {
  Tokens tokens = reader_view(reader, member.source)->tokens;
  int index = tokens_index_at(tokens, member.offset);
  if (index != reader->view.member)
    reader->view.receiver = cxx_receiver(tokens, index);
  reader->view.member = index;
  return reader->view.receiver;
}

// The class that a use is on: by its qualifier or its receiver. NULL if that is unknown.
static const char *class_used(Reader *reader, const Derived *derived, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  if (!sighting->is_member_access || use.kind == USE_EXPANDED)
    return sighting->qualifier;
  CxxReceiver receiver = receiver_at(reader, sighting->place);
  if (!g_strcmp0(receiver.variable, "this"))
    return "";
  // As `$_op` does in an interface's own code.
  if (use.kind == USE_FRAGMENT && receiver.variable &&
      globs_match(conventions_of(reader->program)->self_names, receiver.variable) &&
      cxx_scope_is_among(sighting->scope, derived->scopes))
    return "";
  // A row may name a class by the method that returns it, as in `AddOp::getProperties`. One in
  // upper case is the constructor.
  if (receiver.method && receiver.holder && cxx_scope_is_among(receiver.method, derived->scopes)) {
    if (g_ascii_isupper(*cxx_scope_tail(receiver.method)))
      return receiver.method;
    const char *holder = *receiver.holder ? receiver.holder : class_around(derived, sighting);
    return intern_string(arena_printf(reader->arena, "%s::%s", holder, receiver.method));
  }
  const char *tail = receiver.type ? cxx_scope_tail(receiver.type) : NULL;
  if (!tail || !globs_match(derived->row->aliases, tail))
    return receiver.type;
  if (tail > receiver.type)
    return intern(receiver.type, (size_t)(tail - receiver.type) - 2);
  return receiver.companion == receiver.type ? "" : receiver.companion;
}

static bool is_class(Reader *reader, const Derived *derived, const char *class, NameUse use) {
  EACH(const char, scope, derived->scopes)
    if (reader_names_scope(reader, derived, class, scope, use))
      return true;
  return false;
}

// The classes that a source file gives to the parameter of its own template.
static GPtrArray *instances_used(Reader *reader, NameUse use) {
  Place place = use.sighting->place;
  if (use.kind != USE_WRITTEN || !use.sighting->is_member_access)
    return NULL;
  Tokens tokens = reader_view(reader, place.source)->tokens;
  CxxReceiver receiver = receiver_at(reader, place);
  return receiver.cases || cxx_is_source(place.source->path)
             ? cxx_receiver_instances(reader->view_arena, tokens, receiver)
             : NULL;
}

// It is the renamed member only if each of the classes has it renamed alike.
static Meaning read_by_instances(Reader *reader, const Derived *derived, const GPtrArray *classes,
                                 NameUse use) {
  unsigned own = 0;
  unsigned renamed = 0;
  EACH(const char, class, classes) {
    bool is_renamed = false;
    EACH(const Derived, other, reader->alike)
      is_renamed |= other->row && other->row->by_receiver &&
                    other->new == derived->new &&is_class(reader, other, class, use);
    own += is_class(reader, derived, class, use);
    renamed += is_renamed;
  }
  return !own ? MEANS_OTHER : renamed == classes->len ? MEANS_IT : MEANS_PERHAPS;
}

// `$_op.getLhs()` in an interface concerns only the operations that have it: see `members_check`.
static bool is_interfaces_own(Reader *reader, NameUse use) {
  if (use.kind != USE_FRAGMENT || !*use.sighting->scope)
    return false;
  const char *variable = receiver_at(reader, use.sighting->place).variable;
  return variable && globs_match(conventions_of(reader->program)->self_names, variable);
}

static bool is_called(Reader *reader, const CxxSighting *sighting) {
  Tokens tokens = reader_view(reader, sighting->place.source)->tokens;
  return tokens_is(tokens, tokens_index_at(tokens, sighting->place.offset) + 1, "(");
}

static Meaning read_by_libclang(Reader *reader, const Derived *derived, NameUse use) {
  const Place *place = &use.sighting->place;
  if (use.kind != USE_WRITTEN)
    return MEANS_PERHAPS;
  if (!reader->holders) {
    g_ptr_array_add(reader->unbound, place_keep(reader->arena, *place));
    return MEANS_PERHAPS;
  }
  const char *holder = g_hash_table_lookup(reader->holders, place);
  if (!holder)
    return MEANS_PERHAPS;
  EACH(const char, scope, derived->scopes)
    if (reader_scope_ends_with(holder, scope))
      return MEANS_IT;
  return reader_read_bases(reader, derived, cxx_scope_tail(holder), use);
}

static Meaning read_inherited(Reader *reader, const Derived *derived, const char *class,
                              NameUse use) {
  Meaning meaning = reader_read_bases(reader, derived, class, use);
  return meaning == MEANS_PERHAPS ? read_by_libclang(reader, derived, use) : meaning;
}

// The members of `a::b::X` can be written only in `a::b`, in `a`, or outside both.
static bool may_enclose(const char *written, const char *scope) {
  g_auto(GStrv) parts = g_strsplit(written, "::", -1);
  for (char **part = parts; *part && part[1]; part++)
    if (**part && glob_matches(cxx_scope_tail(scope), part[1]))
      return !*reader_namespace_of(scope) || reader_scope_has(scope, *part) ||
             glob_matches(reader_namespace_of(scope), *part);
  return true;
}

static bool defines_class(Reader *reader, const Source *source, const char *class) {
  EACH_MATCH(head, "\\b(?:class|struct)\\s+(\\w+)\\s*[:{]", source->text)
    if (glob_matches(class, match_text(reader->view_arena, &head, 1)))
      return true;
  return false;
}

static Meaning read_by_scope(Reader *reader, const Derived *derived, NameUse use) {
  const char *written = use.sighting->scope;
  if (reader_is_local(reader, use))
    return MEANS_OTHER;
  EACH(const char, scope, derived->scopes) {
    if (!reader_scope_has(written, cxx_scope_tail(scope)))
      continue;
    if (!reader_names_scope(reader, derived, cxx_scope_tail(scope), scope, use))
      return MEANS_OTHER;
    if (use.kind == USE_FRAGMENT && *reader_namespace_of(written) && *reader_namespace_of(scope))
      return glob_matches(reader_namespace_of(written), reader_namespace_of(scope)) ? MEANS_IT
                                                                                    : MEANS_OTHER;
    if (use.kind != USE_WRITTEN || may_enclose(written, scope))
      return MEANS_IT;
    return defines_class(reader, use.sighting->place.source, cxx_scope_tail(scope))
               ? MEANS_OTHER
               : read_by_libclang(reader, derived, use);
  }
  return read_inherited(reader, derived, written, use);
}

static Meaning read_by_receiver(Reader *reader, const Derived *derived, NameUse use) {
  const CxxSighting *sighting = use.sighting;
  if (derived->takes_argument ? sighting->arguments == 0
                              : derived->takes_none && sighting->arguments > 0 && !sighting->kind)
    return MEANS_OTHER;
  if (derived->is_respelled && !sighting->qualifier && !is_called(reader, sighting))
    return MEANS_OTHER;
  const char *class = class_used(reader, derived, use);
  if (class ? !*class : !sighting->is_member_access)
    return read_by_scope(reader, derived, use);
  Meaning inherited =
      class ? read_inherited(reader, derived, cxx_scope_tail(class), use) : MEANS_OTHER;
  if (inherited != MEANS_OTHER)
    return inherited;
  bool is_own = class && is_class(reader, derived, class, use);
  // After `auto op = cast<YieldOp>(x)`, `op->getOperands()` is that of another class.
  if (is_own && derived->row->is_getter && use.kind == USE_WRITTEN && sighting->is_member_access &&
      receiver_at(reader, sighting->place).may_be_handle)
    return read_by_libclang(reader, derived, use);
  if (is_own)
    return MEANS_IT;
  const GPtrArray *instances = class ? NULL : instances_used(reader, use);
  if (instances && receiver_at(reader, sighting->place).is_pointee)
    return MEANS_OTHER;
  if (instances)
    return read_by_instances(reader, derived, instances, use);
  if (derived->row->is_private ||
      (class && !sighting->has_dependent_qualifier &&
       !reader_may_be_alias(reader, derived, class)) ||
      (!derived->is_respelled && is_interfaces_own(reader, use)) ||
      !reader_serves(reader, derived, use) || !reader_may_have_object(reader, derived, use))
    return MEANS_OTHER;
  return derived->has_rival ? read_by_libclang(reader, derived, use) : MEANS_IT;
}

Meaning reader_read_member(Reader *reader, const Derived *derived, NameUse use) {
  if (derived->row->by_receiver)
    return read_by_receiver(reader, derived, use);
  if (!reader_serves(reader, derived, use))
    return MEANS_OTHER;
  const char *class = class_used(reader, derived, use);
  if (class && cxx_scope_is_among(class, derived->scopes))
    return MEANS_IT;
  bool may_be_member = class || use.sighting->is_member_access || use.sighting->in_class ||
                       use.sighting->in_macro || use.kind == USE_FRAGMENT;
  Meaning otherwise = use.sighting->qualifier ? MEANS_PERHAPS : MEANS_IT;
  return may_be_member ? reader_unless_declared(reader, derived, use, otherwise) : MEANS_OTHER;
}
