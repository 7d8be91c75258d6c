#include "interop/project/project.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/inputs.h"
#include "base/memory.h"
#include "base/text.h"
#include "interop/project/build_flags.h"
#include "interop/project/moved.h"

#define COMMANDS_NAME "compile_commands.json"
#define OTHER_LANGUAGE "it is in another language, or is a header"

Project project_start(Arena *arena, const Progress *progress)
{
    return (Project){.arena = arena,
                     .progress = progress,
                     .dropped_flags.arena = arena,
                     .real_paths.arena = arena};
}

/* Returns false, and counts a repeat, if the file has come up before. */
static bool claim(Project *project, const char *path)
{
    inputs_note(path);
    size_t known_count = project->real_paths.keys.count;
    size_t index = key_table_add_string(&project->real_paths, path_absolute(project->arena, path));
    project->repeat_count += index < known_count;
    return index == known_count;
}

static void leave_out(Project *project, const char *path, const char *reason)
{
    Arena *arena = project->arena;
    SkippedMethod file = {arena_string(arena, path), arena_string(arena, reason)};
    ARRAY_PUSH(arena, &project->left_out, file);
}

static void note_failure(Project *project, const char *path, const char *reason)
{
    leave_out(project, path, reason);
    if (project->first_failure.name == NULL)
        project->first_failure = project->left_out.items[project->left_out.count - 1];
}

static void add_found(Project *project, Input input)
{
    const char *path = input.path;
    if (input.kind == INPUT_OTHER_LANGUAGE) {
        leave_out(project, path, OTHER_LANGUAGE);
    } else if (!path_is_file(path)) {
        note_failure(project, path, "there is no such file: if it is generated, build first");
    } else {
        input.path = arena_string(project->arena, path);
        input.is_optional = true;
        ARRAY_PUSH(project->arena, &project->inputs, input);
    }
}

static bool check_count(const Project *project, const char *path, Diag *diag)
{
    if (project->inputs.count + project->left_out.count <= MAX_PROJECT_FILES)
        return true;
    diag_error(diag, IN_FILE(path), "there are more than %d files to import", MAX_PROJECT_FILES);
    diag_help(diag, "import the project in parts: a folder of .lir files is a corpus too");
    return false;
}

static void add_command(Project *project, Arena *scratch, CompileCommand command)
{
    Diag diag = {0};
    BuildFlags flags;
    if (!compile_command_expand(scratch, &command, &diag)) {
        note_failure(project, command.file, diag.message);
        return;
    }
    if (!build_flags_choose(scratch, &command, &flags)) {
        note_failure(project, command.file,
                     arena_format(scratch, "its flags take over %d bytes", MAX_KEPT_FLAG_BYTES));
        return;
    }
    Input input = {.path = command.file, .kind = flags.kind};
    for (size_t i = 0; i < flags.kept.count; i++)
        ARRAY_PUSH(project->arena, &input.clang_flags,
                   arena_string(project->arena, flags.kept.items[i]));
    for (size_t i = 0; flags.kind != INPUT_OTHER_LANGUAGE && i < flags.dropped.count; i++) {
        size_t index = key_table_add_string(&project->dropped_flags, flags.dropped.items[i]);
        ARRAY_PUSH(project->arena, &input.dropped_flags,
                   project->dropped_flags.keys.items[index].bytes);
    }
    if (!path_exists(command.file) && command.move == NULL && !path_exists(command.folder))
        note_failure(project, command.file,
                     "it was built in a folder that is not here: put " COMMANDS_NAME
                     " in the project, or have the build write it again");
    else
        add_found(project, input);
}

static bool add_commands(Project *project, const char *path, Diag *diag)
{
    if (!claim(project, path))
        return true;
    Arena commands_arena = {0};
    Arena scratch = {0};
    CompileCommands commands = {0};
    bool is_added = compile_commands_read(&commands_arena, path, &commands, diag);
    const Move *move = is_added ? commands_follow_move(&commands_arena, path, &commands) : NULL;
    if (move != NULL)
        progress_note(project->progress, "the commands name files in %s, which are now in %s",
                      move->from, move->to);
    for (size_t i = 0; is_added && i < commands.count; i++) {
        if (claim(project, commands.items[i].file))
            add_command(project, &scratch, commands.items[i]);
        is_added = check_count(project, path, diag);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    arena_free(&commands_arena);
    return is_added;
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* What a walk has yet to look at. The next is last. */
typedef struct {
    const char *path;
    size_t depth;
} Pending;

typedef ARRAY(Pending) PendingList;

static void open_folder(Project *project, Pending folder, PendingList *pending)
{
    Arena *arena = project->arena;
    if (folder.depth > MAX_FOLDER_DEPTH) {
        note_failure(project, folder.path,
                     arena_format(arena, "it is over %d folders deep", MAX_FOLDER_DEPTH));
        return;
    }
    TextList paths = {0};
    if (!folder_list(arena, folder.path, "", &paths))
        note_failure(project, folder.path, strerror(errno));
    for (size_t i = paths.count; i-- > 0;) {
        /* CMakeFiles holds the programs with which CMake probes a compiler. */
        if (!text_ends_with(paths.items[i], "/CMakeFiles"))
            ARRAY_PUSH(arena, pending, (Pending){paths.items[i], folder.depth + 1});
    }
}

static void visit_file(Project *project, const char *path, TextList clang_flags)
{
    InputKind kind = input_kind_of_found(path);
    if (text_ends_with(path, "/" COMMANDS_NAME))
        progress_note(project->progress, "to use the build's own flags, import %s instead", path);
    else if (kind != INPUT_UNKNOWN && kind != INPUT_COMPILE_COMMANDS && claim(project, path))
        add_found(project, (Input){.path = path, .kind = kind, .clang_flags = clang_flags});
}

/* Links to folders are not followed, so the walk can neither loop nor leave the project. */
static bool add_sources(Project *project, const char *root, Diag *diag)
{
    Arena *arena = project->arena;
    TextList clang_flags = {0};
    ARRAY_PUSH(arena, &clang_flags, arena_format(arena, "-iquote%s", root));
    ARRAY_PUSH(arena, &clang_flags,
               arena_format(arena, "-I%s", path_within(arena, root, "include")));
    PendingList pending = {0};
    open_folder(project, (Pending){.path = root}, &pending);
    while (pending.count > 0) {
        Pending next = pending.items[--pending.count];
        struct stat status;
        if (lstat(next.path, &status) == 0 && S_ISDIR(status.st_mode))
            open_folder(project, next, &pending);
        else if (is_folder(next.path))
            leave_out(project, next.path, "it is a link to a folder: name it to import it");
        else
            visit_file(project, next.path, clang_flags);
        if (!check_count(project, root, diag))
            return false;
    }
    return true;
}

static bool add_folder(Project *project, const char *folder, Diag *diag)
{
    static const char *const places[] = {COMMANDS_NAME, "build/" COMMANDS_NAME};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *path = path_within(project->arena, folder, places[i]);
        if (path_exists(path)) {
            progress_note(project->progress, "taking the files and flags from %s", path);
            return add_commands(project, path, diag);
        }
    }
    return add_sources(project, folder, diag);
}

bool project_add(Project *project, const char *path, Diag *diag)
{
    if (!text_equals(path, "-") && !path_exists(path)) {
        diag_error(diag, IN_FILE(path), "there is no such file or folder");
        diag_help(diag, "check the path");
        return false;
    }
    if (is_folder(path))
        return add_folder(project, path, diag);
    InputKind kind = input_kind_of_named(path);
    if (kind == INPUT_UNKNOWN && !path_is_file(path))
        kind = INPUT_LISTING; /* a pipe, which cannot be looked into */
    if (kind == INPUT_COMPILE_COMMANDS)
        return add_commands(project, path, diag);
    if (kind != INPUT_LISTING && !input_is_for_llvm(kind)) {
        diag_error(diag, IN_FILE(path), "cannot tell what kind of file this is");
        diag_help(diag, "give a folder, a " COMMANDS_NAME ", a .NET listing, or a file whose name "
                        "ends in .c, .cpp, .cc, .cxx, .ll, .bc or .mir");
        return false;
    }
    if (claim(project, path))
        ARRAY_PUSH(project->arena, &project->inputs, (Input){.path = path, .kind = kind});
    return true;
}
