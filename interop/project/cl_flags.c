#include "interop/project/cl_flags.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

typedef enum {
    CL_WHOLE,  /* the name is the whole flag */
    CL_START,  /* whatever follows the name is not used */
    CL_JOINED, /* a value follows at once */
    CL_VALUE,  /* a value follows at once, or is the next word */
} ClShape;

typedef struct {
    const char *name; /* after its slash or dash */
    ClShape shape;
    const char *gcc; /* NULL if it cannot change the code */
} ClFlag;

/* The first that fits is taken. */
static const ClFlag cl_flags[] = {
    {"D", CL_VALUE, "-D"},
    {"U", CL_VALUE, "-U"},
    {"I", CL_VALUE, "-I"},
    {"FI", CL_VALUE, "-include"},
    {"external:I", CL_VALUE, "-isystem"},
    {"imsvc", CL_VALUE, "-isystem"},
    {"std:c++latest", CL_WHOLE, "-std=c++2c"},
    {"std:clatest", CL_WHOLE, "-std=c23"},
    {"std:", CL_JOINED, "-std="},
    {"clang:", CL_JOINED, ""},
    {"TP", CL_WHOLE, "-xc++"},
    {"Tp", CL_START, "-xc++"},
    {"TC", CL_WHOLE, "-xc"},
    {"Tc", CL_START, "-xc"},
    {"J", CL_WHOLE, "-funsigned-char"},
    {"GR-", CL_WHOLE, "-fno-rtti"},
    {"fp:fast", CL_WHOLE, "-ffast-math"},
    {"arch:AVX2", CL_WHOLE, "-mavx2"},
    {"arch:AVX", CL_WHOLE, "-mavx"},
    {"c", CL_WHOLE, NULL},
    {"nologo", CL_WHOLE, NULL},
    {"O2", CL_WHOLE, NULL},
    {"GR", CL_WHOLE, NULL},
    {"FS", CL_WHOLE, NULL},
    {"Z7", CL_WHOLE, NULL},
    {"Zi", CL_WHOLE, NULL},
    {"utf-8", CL_WHOLE, NULL},
    {"showIncludes", CL_START, NULL},
    {"diagnostics:", CL_START, NULL},
    {"external:W", CL_START, NULL},
    {"-driver-mode=", CL_START, NULL},
    {"EH", CL_START, NULL},
    {"Fo", CL_START, NULL},
    {"Fd", CL_START, NULL},
    {"MP", CL_START, NULL},
    {"W", CL_START, NULL},
    {"w", CL_START, NULL},
};

static bool names_cl(const char *word)
{
    const char *name = word + strlen(word);
    while (name > word && name[-1] != '/' && name[-1] != '\\')
        name--;
    return strcasecmp(name, "cl") == 0 || strcasecmp(name, "cl.exe") == 0 ||
           strncasecmp(name, "clang-cl", strlen("clang-cl")) == 0;
}

/* A launcher may come first, and a wrapper may have any name. */
bool cl_runs(const TextList *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if ((i < 2 && names_cl(word)) || text_equals(word, "--driver-mode=cl") ||
            text_equals(word, "/nologo") ||
            (text_equals(word, "/c") && i > 0 && words->items[i - 1][0] != '-'))
            return true;
    }
    return false;
}

static const ClFlag *find_flag(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(cl_flags); i++) {
        const ClFlag *flag = &cl_flags[i];
        if (flag->shape == CL_WHOLE ? text_equals(name, flag->name)
                                    : text_starts_with(name, flag->name))
            return flag;
    }
    return NULL;
}

/* On Unix, the paths of the compiler and the source start with a slash too. */
static bool is_flag(Arena *arena, const CompileCommand *command, size_t index)
{
    const char *word = command->words.items[index];
    return index > 0 && (word[0] == '-' || word[0] == '/') && !(index == 1 && names_cl(word)) &&
           !text_equals(compile_command_path(arena, command, word), command->file);
}

static const char *in_gcc_spelling(Arena *arena, const ClFlag *flag, const char *value)
{
    char *word = arena_format(arena, "%s%s", flag->gcc, flag->shape == CL_START ? "" : value);
    /* A batch file cannot pass an equals sign, so cl takes /DNAME#VALUE too. */
    char *sign = word + strcspn(word, "=#");
    if (text_equals(flag->name, "D") && *sign == '#')
        *sign = '=';
    return word;
}

TextList cl_translate(Arena *arena, const CompileCommand *command, TextList *dropped)
{
    const TextList *words = &command->words;
    TextList translated = {0};
    ARRAY_PUSH(arena, &translated, "-fms-extensions");
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (!is_flag(arena, command, i))
            continue;
        if (text_equals(word, "--") || text_equals(word + 1, "link"))
            break;
        const ClFlag *flag = find_flag(word + 1);
        if (flag == NULL) {
            ARRAY_PUSH(arena, dropped, word);
        } else if (flag->gcc != NULL) {
            const char *value = word + 1 + strlen(flag->name);
            if (flag->shape == CL_VALUE && value[0] == '\0' && i + 1 < words->count)
                value = words->items[++i];
            ARRAY_PUSH(arena, &translated, in_gcc_spelling(arena, flag, value));
        }
    }
    return translated;
}
