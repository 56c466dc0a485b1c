// The files and folders that an include may go on with.
//   include "llvm/Target/Tar|

#include "ide/offers.h"

#include "base/paths.h"
#include "base/patterns.h"

// Also those in which the root's includes, or the usual ones, are found without being told.
static GPtrArray *searched_folders(const IdeView *view) {
  TdRootSpec spec = {view->root->path, view->root->folders};
  GPtrArray *folders = td_outline_root(view->arena, view->snapshot, spec)->searched;
  const char *above = view->root->path;
  do
    list_add_once(folders, path_join(above = path_folder(above), "include"));
  while (*above && strcmp(above, "/") != 0);
  return folders;
}

static void offer_entries(IdeOffers *offers, const char *folder) {
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (language_of(name) == LANGUAGE_TABLEGEN)
      ide_offer(offers, arena_printf(offers->arena, "%s", name), IDE_FILE, NULL);
    else if (*name != '.' && g_file_test(path, G_FILE_TEST_IS_DIR))
      ide_offer(offers, arena_printf(offers->arena, "%s/", name), IDE_FOLDER, NULL);
  }
}

IdeOffers ide_complete_include(const IdeView *view, uint32_t offset) {
  const Source *source = view->file->source;
  uint32_t line = MIN(source_line(source, source_line_of(source, offset)).offset, offset);
  const char *written =
      pattern_find(view->arena, "\\A\\s*include\\s*\"([^\"]*)\\z",
                   place_copy(view->arena, place_between(source, line, offset)), 1);
  if (!written)
    return (IdeOffers){0};
  uint32_t length = (uint32_t)strlen(path_base(written));
  IdeOffers offers = ide_offers_new(view->arena, (Place){source, offset - length, length});
  EACH(const char, folder, searched_folders(view))
    offer_entries(&offers, worktree_locate(snapshot_tree(view->snapshot),
                                           path_join(folder, path_folder(written))));
  ide_offers_settle(&offers);
  return offers;
}
