#include "tune/score/orderings_file.h"

#include <string.h>

#include "base/text.h"
#include "lsra/candidate_text.h"

bool orderings_file_read(Arena *arena, const char *path, Candidate base, Candidates *list,
                         Diag *diag)
{
    char *text = text_read_file(arena, path, ORDERINGS_FILE_MAX_BYTES, diag);
    if (text == NULL)
        return false;
    size_t count_before = list->count;
    LineReader reader = {.rest = text, .position.path = path};
    for (char *line = text_next_line(&reader); line != NULL; line = text_next_line(&reader)) {
        line[strcspn(line, "#")] = '\0';
        line = text_trim(line);
        if (line[0] == '\0')
            continue;
        Candidate candidate = base;
        if (!candidate_parse(line, HEURISTIC_COUNT, reader.position, &candidate, diag))
            return false;
        ARRAY_PUSH(arena, list, candidate);
    }
    if (list->count > count_before)
        return true;
    diag_error(diag, IN_FILE(path), "the file lists no ordering");
    diag_help(diag, "write one a line, such as ABCDEFGHIJKLMNOPQ");
    return false;
}
