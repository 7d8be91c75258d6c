/* init.c: writes a config for a user to edit. */
#include <string.h>
#include <sys/stat.h>
#include <yaml.h>

#include "base/bundled.h"
#include "base/files.h"
#include "base/text.h"
#include "base/text_stream.h"
#include "tune/tune.h"

/* The lines of a bundled config that a starter may replace. */
#define TARGET_LINE "target:"
#define MEASURE_LINE "# measure:"
#define CORPORA_LINE "# corpora:"

typedef struct {
    char *model;         /* the default target's config, which alone spells out its keys */
    const char *target;  /* a bundled one, or NULL if the corpus is for another */
    TextList yaml_paths; /* the corpus's, as the config will spell them */
    const char *measure; /* that section, or NULL */
} Starter;

/* The way from one absolute path, of a folder and without links, to another. */
static const char *way_between(Arena *arena, const char *folder, const char *path)
{
    if (text_equals(folder, path))
        return ".";
    const char *from = text_ends_with(folder, "/") ? folder : arena_format(arena, "%s/", folder);
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == path[i]; i++) {
        if (from[i] == '/')
            shared = i + 1;
    }
    const char *way = path[shared] != '\0' ? path + shared : ".";
    for (const char *slash = strchr(from + shared, '/'); slash; slash = strchr(slash + 1, '/'))
        way = arena_format(arena, "../%s", way);
    return way;
}

static size_t count_steps_up(const char *path)
{
    size_t count = 0;
    for (const char *up = strstr(path, "../"); up != NULL; up = strstr(up + 1, "../"))
        count++;
    return count;
}

/* A link in the path may lead out of the user's project, so it is followed only if that brings the
 * path nearer to the folder. */
static const char *seen_from(Arena *arena, const char *folder, const char *path)
{
    while (text_starts_with(path, "./"))
        path += 1 + strspn(path + 1, "/");
    const char *whole = path[0] == '/' ? path : path_within(arena, path_absolute(arena, "."), path);
    const char *as_given = way_between(arena, folder, whole);
    const char *resolved = way_between(arena, folder, path_absolute(arena, whole));
    bool is_nearer = as_given[0] == '/' || count_steps_up(resolved) < count_steps_up(as_given);
    return is_nearer ? resolved : as_given;
}

/* The text in double quotes and with a newline after it, or NULL if it is not UTF-8. */
static const char *as_yaml(Arena *arena, const char *text)
{
    yaml_document_t document;
    if (!yaml_document_initialize(&document, NULL, NULL, NULL, true, true))
        return NULL;
    if (!yaml_document_add_scalar(&document, NULL, (const yaml_char_t *)text, -1,
                                  YAML_DOUBLE_QUOTED_SCALAR_STYLE)) {
        yaml_document_delete(&document);
        return NULL;
    }
    TextStream quoted;
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output_file(&emitter, text_stream_open(&quoted));
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &document);
    yaml_emitter_delete(&emitter);
    return text_stream_close(&quoted, arena);
}

static bool spell_paths(Arena *arena, const char *folder, TextList corpus, Starter *starter,
                        Diag *diag)
{
    for (size_t i = 0; i < corpus.count; i++) {
        const char *quoted = as_yaml(arena, seen_from(arena, folder, corpus.items[i]));
        if (quoted == NULL) {
            diag_error(diag, IN_FILE(corpus.items[i]),
                       "the path is not UTF-8, so a config cannot hold it");
            diag_help(diag, "rename the file or its folder");
            return false;
        }
        ARRAY_PUSH(arena, &starter->yaml_paths, quoted);
    }
    return true;
}

static bool choose_model(Arena *arena, const char *target, TextList paths, Starter *starter,
                         Diag *diag)
{
    if (target != NULL && bundled_find(arena, BUNDLED_CONFIGS, target) == NULL) {
        diag_error(diag, NO_POSITION, "there is no bundled config for a target '%s'", target);
        bundled_suggest(arena, BUNDLED_CONFIGS, target, diag);
        if (text_ends_with(target, ".yaml") || text_ends_with(target, ".lir"))
            diag_help(diag, "name the file to write with -o, and a corpus with --corpus");
        return false;
    }
    Corpus corpus = {0};
    if (target != NULL || paths.count == 0) {
        corpus.target = target_load(arena, target ? target : DEFAULT_TARGET, NO_POSITION, diag);
        if (corpus.target == NULL)
            return false;
    }
    for (size_t i = 0; i < paths.count; i++) {
        if (!corpus_read(arena, paths.items[i], &corpus, diag))
            return false;
    }

    /* A corpus may be for a target file of the user's, even one with a bundled target's name. */
    Diag ignored;
    const char *name = corpus.target->name;
    const Target *named = target_load(arena, name, NO_POSITION, &ignored);
    if (bundled_find(arena, BUNDLED_CONFIGS, name) != NULL && named != NULL &&
        named->hash == corpus.target->hash)
        starter->target = name;
    const char *path = bundled_or_path(arena, BUNDLED_CONFIGS, DEFAULT_TARGET, diag);
    starter->model = path != NULL ? text_read_file(arena, path, SETTINGS_MAX_BYTES, diag) : NULL;
    return starter->model != NULL;
}

static void write_corpora(const TextList *paths, FILE *stream)
{
    fputs(paths->count == 1 ? "corpora:\n  - path: " : "corpora:\n  - path:\n", stream);
    for (size_t i = 0; i < paths->count; i++)
        fprintf(stream, "%s%s", paths->count == 1 ? "" : "      - ", paths->items[i]);
}

static void write_lines(const Starter *starter, FILE *stream)
{
    LineReader lines = {.rest = starter->model};
    for (char *line = text_next_line(&lines); line != NULL; line = text_next_line(&lines)) {
        if (text_starts_with(line, CORPORA_LINE) && starter->yaml_paths.count > 0)
            write_corpora(&starter->yaml_paths, stream);
        else if (text_starts_with(line, TARGET_LINE) && starter->target != NULL)
            fprintf(stream, TARGET_LINE " %s\n", starter->target);
        else if (text_starts_with(line, TARGET_LINE))
            fputs("# The target is the one that the corpus names.\n", stream);
        else if (text_starts_with(line, MEASURE_LINE) && starter->measure != NULL)
            fputs(starter->measure, stream);
        else
            fprintf(stream, "%s\n", line);
    }
}

static bool write_new_file(Arena *arena, const char *path, const Starter *starter, Diag *diag)
{
    struct stat status;
    if (lstat(path, &status) == 0) {
        diag_error(diag, IN_FILE(path), "this exists already, and is left as it is");
        diag_help(diag, "remove it, or name another file with -o");
        return false;
    }
    OutputFile output;
    if (!output_file_open(&output, arena, path, diag))
        return false;
    write_lines(starter, output.stream);
    return output_file_commit(&output, diag);
}

static bool write_texts(Arena *arena, const char *key, TextList texts, FILE *stream, Diag *diag)
{
    fprintf(stream, "  %s:%s", key, texts.count == 1 ? " " : "\n");
    for (size_t i = 0; i < texts.count; i++) {
        const char *quoted = as_yaml(arena, texts.items[i]);
        if (quoted == NULL) {
            diag_error(diag, NO_POSITION, "the %s is not UTF-8, so a config cannot hold it", key);
            diag_help(diag, "rename what it names");
            return false;
        }
        fprintf(stream, "%s%s", texts.count == 1 ? "" : "    - ", quoted);
    }
    return true;
}

static bool spell_measure(Arena *arena, const char *folder, const StarterRequest *request,
                          Starter *starter, Diag *diag)
{
    if (request->build.count == 0)
        return true;
    const char *project = way_between(arena, folder, path_absolute(arena, "."));
    TextStream section;
    FILE *stream = text_stream_open(&section);
    fputs("measure:\n", stream);
    bool is_spelled = write_texts(arena, "folder", (TextList){&project, 1, 1}, stream, diag) &&
                      write_texts(arena, "build", request->build, stream, diag) &&
                      write_texts(arena, "run", request->runs, stream, diag);
    fputs(
        "  profile: off    # on: every build, and a collected corpus, uses a profile of the runs\n",
        stream);
    starter->measure = text_stream_close(&section, arena);
    return is_spelled;
}

const char *starter_corpus_path(Arena *arena, const char *config_path)
{
    return path_beside(arena, config_path,
                       arena_format(arena, "%s.lir", path_stem(arena, config_path)));
}

bool starter_write(Arena *arena, const StarterRequest *request, Diag *diag)
{
    Starter starter = {0};
    const char *folder = path_beside(arena, request->path, ".");
    if (!choose_model(arena, request->target, request->corpus, &starter, diag) ||
        !folder_create(folder, diag))
        return false;
    TextList corpus = request->corpus;
    if (request->build.count > 0 && corpus.count == 0) {
        ARRAY_PUSH(arena, &corpus, starter_corpus_path(arena, request->path));
        if (request->target == NULL)
            starter.target = NULL;
    }
    folder = path_absolute(arena, folder);
    return spell_paths(arena, folder, corpus, &starter, diag) &&
           spell_measure(arena, folder, request, &starter, diag) &&
           write_new_file(arena, request->path, &starter, diag);
}
