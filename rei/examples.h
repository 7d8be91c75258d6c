/* examples.h: words to accept and words to reject, and the file that lists them.
 *
 * The file has a title, a line "++", positive words, a line "--", and negative words. Spaces and
 * double quotes are dropped, so "" or a blank line is the empty word. */
#ifndef REI_EXAMPLES_H
#define REI_EXAMPLES_H
#include "base/arena.h"
#include "base/diag.h"

enum {
    EXAMPLES_MAX_BYTES = 64 << 20,
    EXAMPLES_MAX_WORDS = 1000000, /* with their repeats */
    EXAMPLES_MAX_EXPANDED = 4096, /* words, and bytes in one: no larger closure can be searched */
};

typedef struct {
    const char *word; /* UTF-8 */
    size_t line;      /* where it first stands; 0 if it is from no file */
} Example;

typedef ARRAY(Example) ExampleList;

typedef struct {
    const char *path; /* NULL if they are from no file */
    ExampleList positives;
    ExampleList negatives;
    size_t blank_line; /* the first blank line that was read as the empty word, or 0 */
} Examples;

/* Keeps the file's order and drops repeats. Refuses a word that is on both sides, and a file with
 * no word at all; one side may be empty. */
bool examples_read(Arena *arena, const char *path, Examples *examples, Diag *diag);

/* The same, but skips the empty word, and so blank lines. */
bool examples_read_nonempty(Arena *arena, const char *path, Examples *examples, Diag *diag);

/* Writes out each word that holds the letter `any`, with each of the examples' other letters in its
 * place, as AlphaRegex does for X. */
bool examples_expand(Arena *arena, const char *any, Examples *examples, Diag *diag);

/* The bytes of the UTF-8 letter that the text starts with. */
size_t letter_length(const char *text);
#endif
