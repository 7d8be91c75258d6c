#include "tests/fuzz/reader.h"

#include <stdlib.h>
#include <string.h>

#include "lsra/candidate_text.h"
#include "tune/tune.h"

static bool read_orderings(Arena *arena, const char *path, Diag *diag)
{
    Candidates list = {0};
    if (!orderings_file_read(arena, path, (Candidate){0}, &list, diag))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        CandidateText written = candidate_text(&list.items[i]);
        Candidate again = {0};
        if (!candidate_parse_any(written.text, NO_POSITION, &again, diag) ||
            memcmp(&again, &list.items[i], sizeof again) != 0)
            abort();
    }
    return true;
}

const Reader reader = {"orderings", "orderings.txt", read_orderings};
