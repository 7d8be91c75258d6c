#include "interop/input.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "interop/dotnet/bodies.h"

static const struct {
    const char *suffix;
    InputKind kind;
} suffixes[] = {
    {".c", INPUT_C},
    {".cpp", INPUT_CPP},
    {".cc", INPUT_CPP},
    {".cxx", INPUT_CPP},
    {".c++", INPUT_CPP},
    {".ll", INPUT_LLVM_TEXT},
    {".bc", INPUT_LLVM_BITCODE},
    {".mir", INPUT_MIR},
    {".asm", INPUT_LISTING},
    {".dasm", INPUT_LISTING},
    {".json", INPUT_COMPILE_COMMANDS},
};

/* Those that a C or C++ project is likely to hold. */
static const char *const other_languages[] = {".s",   ".m",  ".mm", ".cu",   ".f",
                                              ".f90", ".rs", ".go", ".cppm", ".ixx"};

InputKind input_kind_of(const char *path)
{
    const char *suffix = strrchr(path, '.');
    if (suffix == NULL)
        return INPUT_UNKNOWN;
    if (text_equals(suffix, ".C"))
        return INPUT_CPP;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (strcasecmp(suffix, suffixes[i].suffix) == 0)
            return suffixes[i].kind;
    }
    for (size_t i = 0; i < COUNT_OF(other_languages); i++) {
        if (strcasecmp(suffix, other_languages[i]) == 0)
            return INPUT_OTHER_LANGUAGE;
    }
    return INPUT_UNKNOWN;
}

InputKind input_kind_of_named(const char *path)
{
    InputKind kind = input_kind_of(path);
    bool is_open = kind == INPUT_UNKNOWN || kind == INPUT_OTHER_LANGUAGE;
    return text_equals(path, "-") || (is_open && bodies_are_in(path)) ? INPUT_LISTING : kind;
}

InputKind input_kind_of_found(const char *path)
{
    bool is_text = text_ends_with(path, ".txt") || text_ends_with(path, ".log");
    return is_text ? input_kind_of_named(path) : input_kind_of(path);
}

bool input_is_source(InputKind kind)
{
    return kind == INPUT_C || kind == INPUT_CPP;
}

bool input_is_for_llvm(InputKind kind)
{
    return input_is_source(kind) || kind == INPUT_LLVM_TEXT || kind == INPUT_LLVM_BITCODE ||
           kind == INPUT_MIR;
}
