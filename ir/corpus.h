/* corpus.h: methods of one target, and the .lir format that stores them (docs/formats.md). */
#ifndef IR_CORPUS_H
#define IR_CORPUS_H
#include "base/key_table.h"
#include "ir/method.h"

#define MAX_LIR_BYTES ((size_t)2 << 30) /* of one file */

typedef struct {
    const char *name;
    const char *reason;
} SkippedMethod;

/* A zeroed Corpus is empty, and takes the target of the first file read into it. */
typedef struct {
    const Target *target;
    /* The target stands in for the one that files name, which must have the same registers and
     * calling convention. */
    bool is_retargeted;
    size_t stale_reference_count; /* reference scores dropped, as they were under other costs */
    ARRAY(const char *) origins;  /* where the methods came from, in words */
    KeyTable origins_read;        /* the files of a folder often repeat one, which is kept once */
    ARRAY(Method) methods;
    ARRAY(SkippedMethod) skipped; /* those that an importer could not represent */
} Corpus;

/* Adds the methods of a .lir file, or of every .lir file in a folder, in order of name. If the
 * corpus has a target already, the files must name that one, unless it `is_retargeted`. */
bool corpus_read(Arena *arena, const char *path, Corpus *corpus, Diag *diag);

/* The same for text in memory, which it cuts up. `path` is for messages. */
bool corpus_parse(Arena *arena, char *text, const char *path, Corpus *corpus, Diag *diag);

/* Copies the parts of a finished method, but not its texts, into the arena at their exact size. */
void corpus_add_method(Arena *arena, Corpus *corpus, Method method);

/* Reading it back gives the same methods, with the same indices and scores, except that each
 * instruction's uses then come before its definitions. */
void corpus_write(const Corpus *corpus, FILE *stream);

/* Of the methods' content, whatever files and layout they came in. */
uint64_t corpus_hash(const Corpus *corpus);

/* Of all that an allocation depends on, so not of the names or the weight. */
uint64_t method_body_hash(const Method *method);

size_t corpus_instruction_count(const Corpus *corpus);
#endif
