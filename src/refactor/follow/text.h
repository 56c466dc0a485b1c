// Names in tests, documents and strings, where the text around a word says what it is.
#ifndef REFACTOR_FOLLOW_TEXT_H
#define REFACTOR_FOLLOW_TEXT_H

#include "links/derive.h"

// Adds a verdict on each place where a `Derived *` of a text row fits one of its contexts.
void text_follow(Program *program, const GPtrArray *derived, Verdicts *verdicts);

#endif
