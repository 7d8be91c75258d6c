#include "interop/project/compile_commands.h"

#include <ctype.h>
#include <jansson.h>
#include <limits.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "interop/project/moved.h"
#include "interop/project/shell_words.h"

#define REMEDY "have CMake, Meson or Bear write the file again"

typedef struct {
    Arena *arena;
    const char *path;
    size_t number; /* of the entry being read, from 1. Jansson keeps no lines. */
    Diag *diag;
} EntryReader;

static bool refuse(const EntryReader *reader, const char *cause)
{
    diag_error(reader->diag, IN_FILE(reader->path), "entry %zu: %s", reader->number, cause);
    diag_help(reader->diag, REMEDY);
    return false;
}

static bool check_keys(const EntryReader *reader, json_t *entry)
{
    static const char *const keys[] = {"directory", "file", "arguments", "command", "output"};
    for (void *at = json_object_iter(entry); at != NULL; at = json_object_iter_next(entry, at)) {
        const char *key = json_object_iter_key(at);
        bool is_known = false;
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            is_known |= text_equals(key, keys[i]);
        if (!is_known) {
            refuse(reader, arena_format(reader->arena, "unknown key '%s'", key));
            diag_suggest(reader->diag, key, keys, COUNT_OF(keys));
            return false;
        }
    }
    return true;
}

static const char *read_path(const EntryReader *reader, const json_t *entry, const char *key)
{
    const char *path = json_string_value(json_object_get(entry, key));
    if (path != NULL && path[0] != '\0' && strlen(path) < PATH_MAX)
        return path;
    refuse(reader, arena_format(reader->arena, "'%s' is missing, or is not a path", key));
    return NULL;
}

static bool read_arguments(const EntryReader *reader, const json_t *arguments, TextList *words)
{
    for (size_t i = 0; json_is_string(json_array_get(arguments, i)); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        ARRAY_PUSH(reader->arena, words, arena_string(reader->arena, word));
    }
    return (json_is_array(arguments) && words->count == json_array_size(arguments)) ||
           refuse(reader, "'arguments' is not a list of strings");
}

static bool split(Arena *arena, const CompileCommand *command, const char *text, TextList *words)
{
    return command->is_from_windows ? shell_words_split_as_windows(arena, text, words)
                                    : shell_words_split(arena, text, words);
}

static bool has_drive(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
}

static const char *with_slashes(Arena *arena, const CompileCommand *command, const char *path)
{
    char *copy = arena_string(arena, path);
    for (char *at = copy; command->is_from_windows && (at = strchr(at, '\\')) != NULL;)
        *at = '/';
    return copy;
}

/* By its paths, or by the name of its program. */
static bool is_from_windows(Arena *arena, const json_t *entry, const char *folder, const char *file)
{
    const json_t *first = json_array_get(json_object_get(entry, "arguments"), 0);
    const char *line = json_string_value(first != NULL ? first : json_object_get(entry, "command"));
    TextList words = {0};
    shell_words_split_as_windows(arena, line != NULL ? line : "", &words);
    return has_drive(folder) || strchr(folder, '\\') != NULL || strchr(file, '\\') != NULL ||
           (words.count > 0 &&
            (strcasestr(words.items[0], ".exe") != NULL || text_equals(words.items[0], "cl")));
}

static bool read_words(const EntryReader *reader, const json_t *entry, CompileCommand *command)
{
    const json_t *arguments = json_object_get(entry, "arguments");
    if (arguments != NULL)
        return read_arguments(reader, arguments, &command->words);
    const char *line = json_string_value(json_object_get(entry, "command"));
    if (line == NULL)
        return refuse(reader, "it has neither a list 'arguments' nor a string 'command'");
    return split(reader->arena, command, line, &command->words) ||
           refuse(reader, "a quote in 'command' is never closed");
}

static bool read_entry(const EntryReader *reader, json_t *entry, CompileCommand *command)
{
    if (!json_is_object(entry))
        return refuse(reader, "it is not an object");
    const char *folder = check_keys(reader, entry) ? read_path(reader, entry, "directory") : NULL;
    const char *file = folder != NULL ? read_path(reader, entry, "file") : NULL;
    if (file == NULL)
        return false;
    Arena scratch = {0};
    command->is_from_windows = is_from_windows(&scratch, entry, folder, file);
    arena_free(&scratch);
    folder = with_slashes(reader->arena, command, folder);
    command->folder = has_drive(folder) ? folder : path_beside(reader->arena, reader->path, folder);
    command->file = compile_command_path(reader->arena, command, file);
    return read_words(reader, entry, command);
}

static json_t *load_list(const char *path, Diag *diag)
{
    Arena scratch = {0};
    const char *text = text_read_file(&scratch, path, MAX_COMPILE_COMMANDS_BYTES, diag);
    json_error_t error = {0};
    json_t *root = text != NULL ? json_loads(text, JSON_REJECT_DUPLICATES, &error) : NULL;
    arena_free(&scratch);
    if (text == NULL || json_is_array(root))
        return root;

    if (root == NULL)
        diag_error(diag, (SourcePosition){.path = path, .line = (size_t)error.line},
                   "this is not valid JSON: %s", error.text);
    else
        diag_error(diag, IN_FILE(path), "this is not a list of compile commands");
    diag_help(diag, "name a compile_commands.json, or " REMEDY);
    json_decref(root);
    return NULL;
}

bool compile_commands_read(Arena *arena, const char *path, CompileCommands *commands, Diag *diag)
{
    json_t *list = load_list(path, diag);
    bool is_read = list != NULL;
    for (size_t i = 0; is_read && i < json_array_size(list); i++) {
        EntryReader reader = {arena, path, i + 1, diag};
        CompileCommand command = {0};
        is_read = read_entry(&reader, json_array_get(list, i), &command);
        ARRAY_PUSH(arena, commands, command);
    }
    json_decref(list);
    return is_read;
}

const char *compile_command_path(Arena *arena, const CompileCommand *command, const char *path)
{
    path = with_slashes(arena, command, path);
    if (path[0] != '/' && !has_drive(path))
        path = arena_format(arena, "%s/%s", command->folder, path);
    return command->move != NULL ? move_apply(arena, command->move, path) : path;
}

static bool read_response_file(Arena *arena, const CompileCommand *command, const char *path,
                               TextList *words, Diag *diag)
{
    if (!path_is_file(path)) {
        diag_error(diag, IN_FILE(path), "there is no such file");
        return false;
    }
    const char *text = text_read_file(arena, path, MAX_RESPONSE_FILE_BYTES, diag);
    if (text == NULL)
        return false;
    if (split(arena, command, text, words))
        return true;
    diag_error(diag, IN_FILE(path), "a quote is never closed");
    return false;
}

/* CMake's map of C++ modules exists only after a build, and holds no flag that we would keep. */
static bool names_response_file(const char *word)
{
    return word[0] == '@' && !text_ends_with(word, ".modmap");
}

bool compile_command_expand(Arena *arena, CompileCommand *command, Diag *diag)
{
    TextList *words = &command->words;
    size_t file_count = 0;
    for (size_t i = 0; i < words->count;) {
        if (!names_response_file(words->items[i])) {
            i++;
            continue;
        }
        if (++file_count > MAX_RESPONSE_FILES) {
            diag_error(diag, IN_FILE(command->file), "its command reads over %d response files",
                       MAX_RESPONSE_FILES);
            return false;
        }
        const char *path = compile_command_path(arena, command, words->items[i] + 1);
        TextList expanded = {0};
        text_list_add(arena, &expanded, words->items, i);
        if (!read_response_file(arena, command, path, &expanded, diag)) {
            diag_error(diag, IN_FILE(command->file), "response file %s: %s", path, diag->message);
            return false;
        }
        text_list_add(arena, &expanded, words->items + i + 1, words->count - i - 1);
        *words = expanded;
    }
    return true;
}
