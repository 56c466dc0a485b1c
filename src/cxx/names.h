#ifndef CXX_NAMES_H
#define CXX_NAMES_H

// Why `name` cannot be declared, as the end of a sentence; NULL if it can.
const char *cxx_name_objection(const char *name);

#endif
