// The requests. Each is a Handler.
#ifndef LSP_HANDLERS_H
#define LSP_HANDLERS_H

#include "lsp/call.h"

// navigate.c
json_t *handle_definition(Call *call);
json_t *handle_references(Call *call);
json_t *handle_highlights(Call *call);
json_t *handle_links(Call *call);
json_t *handle_hover(Call *call);

// symbols.c
json_t *handle_document_symbols(Call *call);
json_t *handle_workspace_symbols(Call *call);
json_t *handle_prepare_hierarchy(Call *call);
json_t *handle_supertypes(Call *call);
json_t *handle_subtypes(Call *call);

// rename.c
json_t *handle_prepare_rename(Call *call);
json_t *handle_rename(Call *call);

// actions.c
#define REFACTOR_COMMAND "tdrefactor.refactor"
json_t *handle_code_actions(Call *call);
json_t *handle_refactoring(Call *call); // Its `params` are the command's one argument.

// write.c
json_t *handle_completion(Call *call);
json_t *handle_signature_help(Call *call);

// decorate.c
json_t *handle_inlay_hints(Call *call);
json_t *handle_folding(Call *call);
json_t *handle_tokens(Call *call);
json_t *tokens_legend(void);

#endif
