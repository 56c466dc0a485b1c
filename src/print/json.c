#include "print/json.h"

#include <string.h>

json_t *json_of_text(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return json_string(valid);
}

json_t *json_of_texts(const GPtrArray *texts) {
  json_t *list = json_array();
  EACH(const char, text, texts)
    json_array_append_new(list, json_of_text(text));
  return list;
}

json_t *json_of_place(Place place) {
  if (!place.source)
    return json_object();
  return json_pack("{s:o, s:I, s:I}", "file", json_of_text(place.source->path), "line",
                   (json_int_t)place_line(place), "column", (json_int_t)place_column(place));
}

void json_add_findings(json_t *object, const GPtrArray *findings, const char *edits_key) {
  static const char *const languages[] = {"text", "tablegen", "c++"};
  const char *keys[] = {edits_key, "namesakes", "unresolved", "mentions"};
  for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
    json_object_set_new(object, keys[kind], json_array());
  EACH(const Finding, finding, findings) {
    json_t *entry = json_of_place(finding->place);
    json_object_set_new(entry, "language",
                        json_string(languages[language_of(finding->place.source->path)]));
    json_object_set_new(entry, "name", json_of_text(finding->name));
    if (finding->text && !strcmp(edits_key, "edits"))
      json_object_set_new(entry, "new", json_of_text(finding->text));
    json_object_set_new(entry, "reason", json_of_text(finding->reason->text));
    g_autofree char *cause = reason_name(finding->reason->id);
    json_object_set_new(entry, "cause", json_string(cause));
    bool is_open = finding->kind == FINDING_UNRESOLVED;
    if (finding->step && (is_open || finding->kind == FINDING_EDIT))
      json_object_set_new(entry, "step", json_integer(finding->step));
    if (is_open && finding->likely && !strcmp(edits_key, "edits"))
      json_object_set_new(entry, "likely", json_of_text(finding->likely));
    if (is_open && finding->row)
      json_object_set_new(entry, "row", json_of_text(finding->row));
    if (finding->link)
      json_object_set_new(entry, "link", json_of_text(finding->link));
    json_array_append_new(json_object_get(object, keys[finding->kind]), entry);
  }
}

void json_add_patch(json_t *object, const GString *patch) {
  if (g_utf8_validate_len(patch->str, patch->len, NULL)) {
    json_object_set_new(object, "patch", json_string(patch->str));
    return;
  }
  g_autofree char *encoded = g_base64_encode((const guchar *)patch->str, patch->len);
  json_object_set_new(object, "patch_base64", json_string(encoded));
}

void print_json_report(json_t *report, const Diagnostics *diagnostics) {
  static const char *const severities[] = {"note", "warning", "error", "error"};
  static const char *const statuses[] = {"done", "done", "refused", "invalid"};
  json_t *list = json_array();
  EACH(const Diagnostic, diagnostic, diagnostics->items) {
    json_t *entry = json_of_place(diagnostic->place);
    g_autofree char *id = message_name(diagnostic->id);
    json_object_set_new(entry, "id", json_string(id));
    json_object_set_new(entry, "severity", json_string(severities[diagnostic->severity]));
    json_object_set_new(entry, "message", json_of_text(diagnostic->message));
    if (diagnostic->step && diagnostic->severity > SEVERITY_NOTE)
      json_object_set_new(entry, "step", json_integer(diagnostic->step));
    json_array_append_new(list, entry);
  }
  json_t *whole = json_pack("{s:s}", "status",
                            diagnostics->is_stopped ? "stopped" : statuses[diagnostics->worst]);
  json_object_update(whole, report);
  json_object_set_new(whole, "diagnostics", list);
  json_dumpf(whole, stdout, JSON_INDENT(2));
  putchar('\n');
  json_decref(whole);
}
