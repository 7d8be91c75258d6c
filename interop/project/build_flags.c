#include "interop/project/build_flags.h"

#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "interop/project/cl_flags.h"

typedef enum {
    VALUE_IS_TEXT,
    VALUE_IS_FOLDER,
    VALUE_IS_HEADER,
    VALUE_IS_LANGUAGE,
    VALUE_IS_UNUSED,
} ValueUse;

typedef struct {
    const char *name;
    ValueUse use;
} ValueFlag;

/* The value follows the name at once, or is the next word. The first name that fits is taken. */
static const ValueFlag value_flags[] = {
    {"-D", VALUE_IS_TEXT},
    {"-U", VALUE_IS_TEXT},
    {"-I", VALUE_IS_FOLDER},
    {"-isystem", VALUE_IS_FOLDER},
    {"-iquote", VALUE_IS_FOLDER},
    {"-idirafter", VALUE_IS_FOLDER},
    {"--sysroot=", VALUE_IS_FOLDER},
    {"-include-pch", VALUE_IS_UNUSED},
    {"-include", VALUE_IS_HEADER},
    {"-imacros", VALUE_IS_HEADER},
    {"-x", VALUE_IS_LANGUAGE},
    {"-o", VALUE_IS_UNUSED},
    {"-MF", VALUE_IS_UNUSED},
    {"-MT", VALUE_IS_UNUSED},
    {"-MQ", VALUE_IS_UNUSED},
    {"-MJ", VALUE_IS_UNUSED},
    {"-Xassembler", VALUE_IS_UNUSED},
    {"-Xlinker", VALUE_IS_UNUSED},
};

/* In these lists, a final '*' stands for any text. */
static const char *const plain_flags[] = {"-std=*",   "--std=*",   "-stdlib=*",  "-ansi",
                                          "-pthread", "-nostdinc", "-nostdinc++"};

/* Each is kept after "-f" and after "-fno-". */
static const char *const features[] = {
    "access-control",
    "asm",
    "blocks",
    "builtin*",
    "char8_t",
    "common",
    "constexpr-depth=*",
    "coroutines",
    "declspec",
    "delete-null-pointer-checks",
    "dollars-in-identifiers",
    "exceptions",
    "fast-math",
    "finite-math-only",
    "fixed-*",
    "fp-contract=*",
    "freestanding",
    "gnu-keywords",
    "gnu89-inline",
    "math-errno",
    "ms-extensions",
    "operator-names",
    "rtti",
    "short-enums",
    "short-wchar",
    "signed-char",
    "sized-deallocation",
    "strict-aliasing",
    "strict-overflow",
    "template-depth=*",
    "threadsafe-statics",
    "unsigned-char",
    "wrapv",
};

/* Other compilers' flags that only start like -o or -x. */
static const char *const lookalikes[] = {"-openmp*", "-objc*",  "-xH*",
                                         "-xAVX*",   "-xCORE*", "-xSSE*"};

static const char *const harmless_flags[] = {"-c",       "-w",    "-W*",        "-M*",
                                             "-g*",      "-pipe", "-pedantic*", "-fdiagnostics*",
                                             "-fcolor*", "-O2",   "--"};

typedef struct {
    Arena *arena;
    const CompileCommand *command;
    BuildFlags *flags;
    size_t kept_bytes;
} Chooser;

static bool is_among(const char *word, const char *const *patterns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(patterns[i], "*");
        if (strncmp(word, patterns[i], length) == 0 &&
            (patterns[i][length] == '*' || word[length] == '\0'))
            return true;
    }
    return false;
}

static bool is_kept_as_it_is(const char *word)
{
    if (!text_starts_with(word, "-f"))
        return is_among(word, plain_flags, COUNT_OF(plain_flags));
    const char *feature = word + strlen(text_starts_with(word, "-fno-") ? "-fno-" : "-f");
    return is_among(feature, features, COUNT_OF(features));
}

/* Gives each flag one spelling, and takes out those that are wrapped for a part of the compiler. */
static TextList unwrap(Arena *arena, const TextList *words)
{
    TextList plain = {0};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (text_starts_with(word, "-Wp,")) {
            char *rest = arena_string(arena, word + strlen("-Wp,"));
            while (rest != NULL)
                ARRAY_PUSH(arena, &plain, strsep(&rest, ","));
        } else if (text_equals(word, "--sysroot")) {
            ARRAY_PUSH(arena, &plain, "--sysroot=");
        } else if (text_equals(word, "-fpch-preprocess") && i + 1 < words->count &&
                   text_equals(words->items[i + 1], "-include")) {
            /* Meson names a header that exists only precompiled, and builds without it too. */
            ARRAY_PUSH(arena, &plain, "-include-pch");
            i++;
        } else if (!text_equals(word, "-Xclang") && !text_equals(word, "-Xpreprocessor")) {
            ARRAY_PUSH(arena, &plain, word);
        }
    }
    return plain;
}

static void keep(Chooser *chooser, const char *word)
{
    ARRAY_PUSH(chooser->arena, &chooser->flags->kept, word);
    chooser->kept_bytes += strlen(word) + 1;
}

static InputKind kind_of_language(const char *language)
{
    if (text_equals(language, "c"))
        return INPUT_C;
    return text_equals(language, "c++") ? INPUT_CPP : INPUT_OTHER_LANGUAGE;
}

/* The value is joined to its flag, since clang would take a word "@FILE" for more flags. */
static void use_value(Chooser *chooser, const ValueFlag *flag, const char *value)
{
    Arena *arena = chooser->arena;
    if (flag->use == VALUE_IS_UNUSED || value[0] == '\0')
        return;
    if (flag->use == VALUE_IS_LANGUAGE) {
        if (!text_equals(value, "none"))
            chooser->flags->kind = kind_of_language(value);
        return;
    }
    const char *path = compile_command_path(arena, chooser->command, value);
    /* A header that is not where the command ran is sought along the include path. */
    bool is_path = flag->use == VALUE_IS_HEADER ? path_exists(path)
                                                : flag->use == VALUE_IS_FOLDER && value[0] != '=';
    /* Clang's driver would put the build's precompiled header in the place of the text. */
    const char *wrapper = flag->use == VALUE_IS_HEADER ? "-Xclang=" : "";
    keep(chooser, arena_format(arena, "%s%s%s", wrapper, flag->name, is_path ? path : value));
}

static const ValueFlag *find_value_flag(const char *word)
{
    if (is_among(word, lookalikes, COUNT_OF(lookalikes)))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(value_flags); i++) {
        if (text_starts_with(word, value_flags[i].name))
            return &value_flags[i];
    }
    return NULL;
}

/* g++ compiles a .c file as C++. Launchers such as ccache may come before it. */
static bool runs_cpp_compiler(const TextList *words)
{
    for (size_t i = 0; i < words->count && words->items[i][0] != '-'; i++) {
        const char *slash = strrchr(words->items[i], '/');
        const char *name = slash != NULL ? slash + 1 : words->items[i];
        if (strstr(name, "++") != NULL && input_kind_of(name) == INPUT_UNKNOWN)
            return true;
    }
    return false;
}

static InputKind kind_by_name(const CompileCommand *command)
{
    InputKind kind = input_kind_of(command->file);
    if (kind == INPUT_C && runs_cpp_compiler(&command->words))
        return INPUT_CPP;
    return input_is_source(kind) ? kind : INPUT_OTHER_LANGUAGE;
}

/* Words that are no flags name the launcher, the compiler and files, so none is needed. */
bool build_flags_choose(Arena *arena, const CompileCommand *command, BuildFlags *flags)
{
    *flags = (BuildFlags){.kind = kind_by_name(command)};
    Chooser chooser = {.arena = arena, .command = command, .flags = flags};
    TextList words =
        cl_runs(&command->words) ? cl_translate(arena, command, &flags->dropped) : command->words;
    words = unwrap(arena, &words);
    for (size_t i = 0; i < words.count && chooser.kept_bytes <= MAX_KEPT_FLAG_BYTES; i++) {
        const char *word = words.items[i];
        const ValueFlag *flag = find_value_flag(word);
        if (flag != NULL) {
            const char *value = word + strlen(flag->name);
            if (value[0] == '\0' && i + 1 < words.count)
                value = words.items[++i];
            use_value(&chooser, flag, value);
        } else if (is_kept_as_it_is(word)) {
            keep(&chooser, word);
        } else if (word[0] == '-' && !is_among(word, harmless_flags, COUNT_OF(harmless_flags))) {
            ARRAY_PUSH(arena, &flags->dropped, word);
        }
    }
    return chooser.kept_bytes <= MAX_KEPT_FLAG_BYTES;
}
