/* input.h: a file to take methods from, and what its name says of it. */
#ifndef INTEROP_INPUT_H
#define INTEROP_INPUT_H
#include <stdbool.h>

#include "base/arena.h"

typedef enum {
    INPUT_UNKNOWN,
    INPUT_C,
    INPUT_CPP,
    INPUT_LLVM_TEXT,
    INPUT_LLVM_BITCODE,
    INPUT_MIR,
    INPUT_LISTING,
    INPUT_COMPILE_COMMANDS,
    INPUT_OTHER_LANGUAGE, /* source code that cannot be imported, such as assembly or Fortran */
} InputKind;

typedef struct {
    const char *path;
    InputKind kind;
    TextList clang_flags;
    bool is_optional; /* it was found, not named, so its failure need not be the whole import's */
    TextList dropped_flags; /* those of its build that clang does not get */
} Input;

/* By the suffix, in either case, except that ".C" is C++. */
InputKind input_kind_of(const char *path);

/* These also know a listing by its content: that of any file that the user named, and of a .txt or
 * .log that was found in a folder. "-" names a listing on standard input. */
InputKind input_kind_of_named(const char *path);
InputKind input_kind_of_found(const char *path);

bool input_is_source(InputKind kind); /* C or C++ */
bool input_is_for_llvm(InputKind kind);
#endif
