#include "link-table/template.h"

#include "base/name-parts.h"
#include "base/words.h"
#include "edit/respell.h"
#include "td-eval/sets.h"

#include <string.h>

// `start` is where the hole's text begins in `text`.
typedef void (*FilterFunction)(GString *text, size_t start, const char *argument);

typedef struct {
  FilterFunction apply; // NULL for `classes` and `members`, which need the record.
  bool counts_members;
  const char *argument;
} Filtering;

typedef struct {
  const char *text;   // What stands before the hole.
  GPtrArray *paths;   // Alternatives, each a list of interned names; NULL after the last hole.
  GPtrArray *filters; // Filtering *.
} Part;

struct LinkTemplate {
  GPtrArray *parts;
  const char *glob;
};

static void lower(GString *text, size_t start, const char *unused) {
  (void)unused;
  for (char *at = text->str + start; *at; at++)
    *at = g_ascii_tolower(*at);
}

static void upper(GString *text, size_t start, const char *unused) {
  (void)unused;
  for (char *at = text->str + start; *at; at++)
    *at = g_ascii_toupper(*at);
}

static void capital(GString *text, size_t start, const char *unused) {
  (void)unused;
  text->str[start] = g_ascii_toupper(text->str[start]);
}

static void uncapital(GString *text, size_t start, const char *unused) {
  (void)unused;
  text->str[start] = g_ascii_tolower(text->str[start]);
}

static void camel(GString *text, size_t start, const char *unused) {
  capital(text, start, unused);
  for (size_t at = start + 1; at < text->len; at++)
    if (text->str[at] == '_' && g_ascii_islower(text->str[at + 1]))
      capital(g_string_erase(text, (gssize)at, 1), at, unused);
}

static void snake(GString *text, size_t start, const char *unused) {
  (void)unused;
  name_split(text, start);
}

static void drop(GString *text, size_t start, const char *prefix) {
  if (g_str_has_prefix(text->str + start, prefix))
    g_string_erase(text, (gssize)start, (gssize)strlen(prefix));
}

static void chop(GString *text, size_t start, const char *suffix) {
  if (g_str_has_suffix(text->str + start, suffix))
    g_string_truncate(text, text->len - strlen(suffix));
}

static void after(GString *text, size_t start, const char *mark) {
  const char *found = strstr(text->str + start, mark);
  if (found && found > text->str + start)
    g_string_erase(text, (gssize)start, found + strlen(mark) - (text->str + start));
}

static void head(GString *text, size_t start, const char *unused) {
  (void)unused;
  g_string_truncate(text, start + strcspn(text->str + start, "_"));
}

static void tail(GString *text, size_t start, const char *unused) {
  (void)unused;
  g_string_erase(text, (gssize)start, (gssize)strcspn(text->str + start, "_"));
}

static void last(GString *text, size_t start, const char *unused) {
  (void)unused;
  const char *colon = strrchr(text->str + start, ':');
  g_string_erase(text, (gssize)start, colon ? colon + 1 - (text->str + start) : 0);
}

static void replace(GString *text, size_t start, const char *pair) {
  for (size_t at = start; *pair && at < text->len; at++)
    if (text->str[at] == pair[0] && pair[1])
      text->str[at] = pair[1];
    else if (text->str[at] == pair[0])
      g_string_erase(text, (gssize)at--, 1);
}

static void word(GString *text, size_t start, const char *also) {
  g_string_erase(text, (gssize)start, (gssize)strspn(text->str + start, " \t"));
  size_t end = start;
  while (text->str[end] && (is_word_char(text->str[end]) || strchr(also, text->str[end])))
    end++;
  g_string_truncate(text, end);
}

static void times(GString *text, size_t start, const char *factor) {
  guint64 product =
      g_ascii_strtoull(text->str + start, NULL, 10) * g_ascii_strtoull(factor, NULL, 10);
  g_string_append_printf(g_string_truncate(text, start), "%" G_GUINT64_FORMAT, product);
}

static const char *const filter_names[] = {
    "lower", "upper", "capital", "uncapital", "camel", "drop", "chop",    "after",   "replace",
    "word",  "times", "snake",   "head",      "tail",  "last", "classes", "members", NULL};
static const FilterFunction filter_functions[] = {lower, upper, capital, uncapital, camel, drop,
                                                  chop,  after, replace, word,      times, snake,
                                                  head,  tail,  last,    NULL,      NULL};

static bool parse_filter(Arena *arena, char *text, Part *part, Place place,
                         Diagnostics *diagnostics) {
  char *colon = strchr(text, ':');
  const char *name = colon ? arena_strndup(arena, text, (size_t)(colon - text)) : text;
  for (size_t i = 0; filter_names[i]; i++)
    if (!strcmp(name, filter_names[i])) {
      Filtering *filter = ARENA_KEEP(arena, Filtering, .apply = filter_functions[i],
                                     .counts_members = !strcmp(name, "members"),
                                     .argument = intern_string(colon ? colon + 1 : ""));
      g_ptr_array_add(part->filters, filter);
      return true;
    }
  diag_invalid(diagnostics, place, UNKNOWN_FILTER, name);
  diag_note(diagnostics, NOWHERE, KNOWN_FILTERS,
            arena_take(arena, g_strjoinv(", ", (char **)filter_names)));
  return false;
}

static bool parse_hole(Arena *arena, const char *hole, Part *part, Place place,
                       Diagnostics *diagnostics) {
  if (!g_regex_match_simple("^\\w+(\\.@?\\w+|\\?\\w+)*(\\||$)", hole, G_REGEX_RAW, 0)) {
    diag_invalid(diagnostics, place, BAD_HOLE, hole);
    return false;
  }
  g_auto(GStrv) stages = g_strsplit(hole, "|", -1);
  g_auto(GStrv) alternatives = g_strsplit(stages[0], "?", -1);
  part->paths = arena_list(arena);
  part->filters = arena_list(arena);
  for (char **alternative = alternatives; *alternative; alternative++) {
    g_auto(GStrv) names = g_strsplit(*alternative, ".", -1);
    GPtrArray *path = arena_list(arena);
    for (char **name = names; *name; name++)
      g_ptr_array_add(path, (char *)intern_string(*name));
    g_ptr_array_add(part->paths, path);
  }
  for (char **stage = stages + 1; *stage; stage++)
    if (!parse_filter(arena, *stage, part, place, diagnostics))
      return false;
  return true;
}

const LinkTemplate *template_parse(Arena *arena, const char *text, Place place,
                                   Diagnostics *diagnostics) {
  LinkTemplate *template = ARENA_KEEP(arena, LinkTemplate, .parts = arena_list(arena));
  GString *glob = arena_string(arena);
  while (*text) {
    Part *part = ARENA_NEW(arena, Part);
    g_ptr_array_add(template->parts, part);
    GString *plain = arena_string(arena);
    for (; *text && (*text != '{' || text[1] == '{'); text += 1 + (*text == '{'))
      g_string_append_c(plain, *text);
    part->text = plain->str;
    g_string_append(glob, part->text);
    if (!*text)
      break;
    const char *hole = arena_strndup(arena, text + 1, strcspn(text + 1, "}"));
    text += 1 + strlen(hole);
    if (!*text++) {
      diag_invalid(diagnostics, place, UNCLOSED_HOLE);
      return NULL;
    }
    if (!parse_hole(arena, hole, part, place, diagnostics))
      return NULL;
    g_string_append_c(glob, '*');
  }
  template->glob = glob->str;
  return template;
}

const char *template_glob(const LinkTemplate *template) { return template->glob; }

const char *template_sole_field(const LinkTemplate *template) {
  const Part *part = template->parts->pdata[0];
  if (strcmp(template->glob, "*") != 0 || !part->paths || part->filters->len)
    return NULL;
  const GPtrArray *path = part->paths->pdata[0];
  return path->len == 1 ? path->pdata[0] : NULL;
}

bool template_reads(const LinkTemplate *template, const char *name) {
  EACH(const Part, part, template->parts)
    EACH(GPtrArray, path, part->paths)
      if (g_ptr_array_find(path, intern_string(name), NULL))
        return true;
  return false;
}

static const EvValue *field_of(const EvRecord *record, const char *name) {
  int position = ev_shape_find(record->shape, name);
  return position >= 0 ? record->values[position] : !strcmp(name, "NAME") ? record->self : NULL;
}

static const EvValue *part_of(const EvValue *value, const char *name) {
  int index = word_number(name);
  if (value->kind == EV_LIST && index >= 0 && index < (int)value->count)
    return value->items[index];
  return value->kind == EV_DEF ? field_of(value->pointer, name) : NULL;
}

static const EvValue *value_at(const GPtrArray *path, const LinkSubject *subject) {
  const char *first = path->pdata[0];
  const EvValue *value = subject->item && !strcmp(first, "item")     ? subject->item
                         : subject->label && !strcmp(first, "label") ? subject->label
                         : !strcmp(first, "NAME")                    ? subject->def->self
                                                  : field_of(subject->def, first);
  for (guint i = 1; value && i < path->len; i++) {
    const char *name = path->pdata[i];
    const EvValue *named = *name == '@' ? ev_record_value(subject->def, name + 1) : NULL;
    value =
        part_of(value, named && named->kind == EV_STRING ? intern_string(ev_text(named)) : name);
  }
  return value;
}

static bool append_value(const EvValue *value, const Part *part, LinkView view, GString *output,
                         LinkInput *input) {
  const EvRecord *def = value->kind == EV_DEF ? value->pointer : NULL;
  int64_t number = 0;
  const Filtering *first = part->filters->len ? part->filters->pdata[0] : NULL;
  if (first && first->counts_members) {
    g_string_append_printf(output, "%u", ev_set_size(value, first->argument));
  } else if (def && first && !first->apply) {
    EACH(const EvRecord, class, def->shape->classes)
      g_string_append_printf(output, "%s ", ev_text(class->name));
  } else if (def && view.record && !strcmp(ev_text(def->name), view.record)) {
    g_string_append(output, view.name);
  } else if (def || value->kind == EV_STRING) {
    input->string = def ? def->name : value;
    if (view.plan)
      respell_string(output, view.plan, input->string);
    else
      g_string_append(output, ev_text(input->string));
  } else if (ev_as_int(value, &number)) {
    g_string_append_printf(output, "%" G_GINT64_FORMAT, number);
  } else {
    return false;
  }
  return true;
}

static bool append_path(const GPtrArray *path, const Part *part, const LinkSubject *subject,
                        LinkView view, GString *output, LinkInput *input) {
  const char *first = path->pdata[0];
  const char *known = !strcmp(first, "TARGET") ? subject->target
                      : !strcmp(first, "ROOT") ? subject->root
                                               : NULL;
  if (subject->class && !strcmp(first, "CLASS")) {
    input->token = td_site_place(subject->class->template->source->decl->site);
    const Edit *edit = view.plan ? plan_edit_within(view.plan, input->token) : NULL;
    known = edit ? edit->text : ev_text(subject->class->name);
  }
  known = !subject->def && path->len == 1 && !strcmp(first, "NAME") ? subject->name : known;
  if (known)
    return g_string_append(output, known);
  const EvValue *value = subject->def ? value_at(path, subject) : NULL;
  return value && append_value(value, part, view, output, input);
}

bool template_fill(const LinkTemplate *template, const LinkSubject *subject, LinkView view,
                   GString *output, GArray *inputs) {
  g_string_truncate(output, 0);
  if (inputs)
    g_array_set_size(inputs, 0);
  EACH(const Part, part, template->parts) {
    g_string_append(output, part->text);
    if (!part->paths)
      break;
    LinkInput input = {.offset = output->len, .is_verbatim = part->filters->len == 0};
    bool has_value = false;
    EACH(const GPtrArray, path, part->paths)
      if (output->len == input.offset)
        has_value |= append_path(path, part, subject, view, output, &input);
    if (!has_value)
      return false;
    EACH(const Filtering, filter, part->filters)
      if (filter->apply)
        filter->apply(output, input.offset, filter->argument);
    input.length = output->len - input.offset;
    if (inputs)
      g_array_append_val(inputs, input);
  }
  return true;
}

bool template_add_names(const LinkTemplate *template, GHashTable *names) {
  bool are_all = true;
  EACH(const Part, part, template->parts)
    EACH(const GPtrArray, path, part->paths)
      EACH(char, name, path) {
        g_hash_table_add(names, name);
        are_all &= *name != '@';
      }
  return are_all;
}

const char *template_fill_name(const LinkTemplate *template, const char *name) {
  g_autoptr(GString) text = g_string_new("");
  bool is_filled = template_fill(template, &(LinkSubject){.name = name}, (LinkView){0}, text, NULL);
  return is_filled ? intern_string(text->str) : NULL;
}
