/* load_store.h: what arm64 and 32-bit Arm share. Their parsers make the lines that x64's would: a
 * store's address comes first, and adding a constant is taking an address. */
#ifndef INTEROP_DOTNET_LOAD_STORE_LOAD_STORE_H
#define INTEROP_DOTNET_LOAD_STORE_LOAD_STORE_H
#include "interop/dotnet/lift/parser.h"

typedef enum {
    LOAD_STORE_STORES = FIRST_OWN_TRAIT,
    LOAD_STORE_ADDS = FIRST_OWN_TRAIT << 1,
    LOAD_STORE_SUBTRACTS = FIRST_OWN_TRAIT << 2,
    LOAD_STORE_CONSTANT = FIRST_OWN_TRAIT << 3, /* loads one, if its source is a number */
    LOAD_STORE_EXTENDS = FIRST_OWN_TRAIT << 4,  /* sets more bits of the constant before it */
    LOAD_STORE_BYTE = FIRST_OWN_TRAIT << 5,     /* the size of its access, if not its register's */
    LOAD_STORE_HALF = FIRST_OWN_TRAIT << 6,
    LOAD_STORE_WORD = FIRST_OWN_TRAIT << 7,
    FIRST_ARCHITECTURE_TRAIT = FIRST_OWN_TRAIT << 8,
} LoadStoreTrait;

/* Among a machine's `named`. */
typedef enum {
    LOAD_STORE_FAR_OFFSET, /* holds the offset of a slot that no instruction can reach */
    LOAD_STORE_COPY_FROM,  /* a struct with references is copied through these two */
    LOAD_STORE_COPY_TO,
    FIRST_ARCHITECTURE_REGISTER,
} LoadStoreRegister;

/* lines.c */

/* Adds the line in that form. `source` is the text after its first register. */
void load_store_add_line(LineParser *parser, Line line, const char *source);

/* Adds the change of base that an access makes in passing, as a line that costs nothing. */
void load_store_advance(LineParser *parser, const Line *access, const Term *address, int64_t bytes);

/* Makes `part` a line that does nothing, and gives `whole` its cost. */
void load_store_absorb(Line *whole, Line *part);

/* The nearest line before `line` that is not part of another, or NULL. */
Line *load_store_before(const Lifter *lifter, const Line *line);

/* The bytes that a load or store reaches. */
uint8_t load_store_width(const Line *line);

/* frame.c */
void load_store_read_frame(Lifter *lifter);
#endif
