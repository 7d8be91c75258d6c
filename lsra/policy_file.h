/* policy_file.h: a candidate as YAML: its ordering, its options and its letters after Q. */
#ifndef LSRA_POLICY_FILE_H
#define LSRA_POLICY_FILE_H
#include "lsra/alphabet.h"

/* Unless `names` is NULL, it gets the file's letters, with their names in the arena. */
bool policy_read(Arena *arena, const char *path, Candidate *out, Alphabet *names, Diag *diag);
bool policy_from_settings(const Setting *root, Candidate *out, Alphabet *names, Diag *diag);

/* What policy_read reads. `names` may be NULL. */
char *policy_text(Arena *arena, const Candidate *candidate, const Alphabet *names);
#endif
