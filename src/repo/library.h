// Starting libgit2 reads the system's certificates, which takes longer than most diffs.
#ifndef REPO_LIBRARY_H
#define REPO_LIBRARY_H

#include <glib.h>

// Comes before any call of libgit2. Any thread may call.
void library_start(void);

// Does that on another thread, for a caller that will make a patch later. The process must not exit
// before it has joined that: OpenSSL would clean up beneath it.
GThread *library_start_ahead(void);

#endif
