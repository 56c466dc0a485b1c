#include "check/labels.h"

#include "base/words.h"
#include "td-eval/text.h"

// The offset of the first `$label` or `${label`, past that sign; 0 if there is none.
static size_t find_use(const char *text, size_t length, const char *label) {
  size_t size = strlen(label);
  for (const char *at = text; (at = memchr(at, '$', length - (size_t)(at - text)));) {
    at += 1 + (at + 1 < text + length && at[1] == '{');
    if (!strncmp(at, label, size) && !is_word_char(at[size]))
      return (size_t)(at - text);
  }
  return 0;
}

static bool declares(const EvValue *value, const char *label) {
  for (uint32_t i = 0; value->kind == EV_DAG && i < value->count; i++)
    if (i % 2 ? value->items[i]->kind == EV_STRING && !strcmp(ev_text(value->items[i]), label)
              : declares(value->items[i], label))
      return true;
  return false;
}

static bool has_operand(const EvRecord *def, const char *label) {
  for (guint i = 0; i < def->shape->fields->len; i++)
    if (declares(def->values[i], label))
      return true;
  return false;
}

static Place use_in(TdSite statement, const char *label) {
  const TdNode *end = statement.node + statement.node->size;
  for (const TdNode *node = statement.node; node < end; node++) {
    Place text = td_content(statement.unit->file, node);
    size_t offset = node->kind == TD_STRING || node->kind == TD_CODE
                        ? find_use(place_text(text), text.length, label)
                        : 0;
    if (offset)
      return (Place){text.source, text.offset + (uint32_t)offset, (uint32_t)strlen(label)};
  }
  return NOWHERE;
}

// In the statements that make the record, or else in its classes.
static Place place_of_use(const EvRecord *def, const char *label) {
  Place place = NOWHERE;
  for (const EvStep *step = def->steps; step && !place.source; step = step->inner)
    place = use_in(step->site, label);
  for (guint i = def->shape->classes->len; i-- > 0 && !place.source;)
    place = use_in(((const EvRecord *)def->shape->classes->pdata[i])->template->source->statement,
                   label);
  return place.source ? place : ev_step_place(def->steps);
}

void dangling_labels_check(Arena *arena, const LinkConventions *conventions,
                           const Evaluation *evaluation, const GPtrArray *labels,
                           GPtrArray *problems) {
  EACH(const EvRecord, def, labels && labels->len ? evaluation->defs : NULL)
    for (guint i = 0; !def->is_anonymous && i < def->shape->fields->len; i++) {
      const EvValue *value = def->values[i];
      const char *field = ev_shape_field(def->shape, i)->name;
      EACH(const char, label,
           value->kind == EV_STRING && strchr(ev_text(value), '$') ? labels : NULL)
        if (find_use(ev_text(value), ev_length(value), label) &&
            globs_match(conventions->format_fields, field) && !has_operand(def, label))
          problems_add(arena, problems,
                       (Problem){PROBLEM_HALF_DONE, place_of_use(def, label), label,
                                 arena_printf(arena, "'$%s' in %s of '%s' names no operand", label,
                                              field, ev_text(def->name))});
    }
}
