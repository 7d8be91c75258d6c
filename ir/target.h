/* target.h: a machine's registers and what moving values between them costs, read from YAML. */
#ifndef IR_TARGET_H
#define IR_TARGET_H
#include "base/settings.h"
#include "ir/regset.h"

/* In hundredths of a PerfScore unit, so that a block's costs add up exactly in any order. */
typedef uint32_t Cost;

enum {
    COST_UNIT = 100,
    MAX_COST = 1000000 * COST_UNIT,
    MAX_CLASSES = 8,
    MAX_NAMED_SETS = 256,
};

typedef struct {
    const char *name;
    RegSet members;     /* every register of the class, allocatable or not */
    RegSet allocatable; /* those in `order` */
    Register order[MAX_REGISTERS];
    unsigned order_count;
    bool is_floating;

    /* 0, or the bytes that one register holds when a wider value takes a pair. A pair is named by
     * its first register, which is in `pair_starts`; the second has the next number. */
    unsigned pair_above;
    RegSet pair_starts;

    bool has_exchange;
    Cost move;
    Cost exchange;
    Cost load;
    Cost store;
    Cost save;     /* saving and restoring one callee-saved register, once a call */
    Cost any_save; /* more, once, if any of the class is saved */
    Cost odd_save; /* more, once, if an odd number are */
} RegisterClass;

typedef struct {
    const char *name;
    RegSet registers;
} NamedSet;

typedef struct Target Target;
struct Target {
    const char *name;
    const char *path; /* absolute, if the target was asked for by path; otherwise NULL */
    const char *register_names[MAX_REGISTERS]; /* by number, which heuristics P and Q go by */
    unsigned register_count;
    RegisterClass classes[MAX_CLASSES];
    unsigned class_count;
    RegSet callee_saved;
    ARRAY(NamedSet) sets; /* names that .lir files may use; "volatile" is always among them */
    Cost jump;            /* what the new block on a split edge adds */

    /* The same registers with a managed runtime's own order and costs, or NULL if it has none. */
    const Target *managed;
    bool is_managed;

    uint64_t pricing_hash;   /* of the registers and costs alone */
    uint64_t hash;           /* of everything above, so of all that a score depends on */
    const Setting *settings; /* the whole file: the importer reads its "llvm" key */
};

static inline const Target *target_for_managed(const Target *target)
{
    return target->managed != NULL ? target->managed : target;
}

/* Of saving and restoring the callee-saved registers among those written, once. */
int64_t target_cost_of_saves(const Target *target, RegSet written);

/* `name` is a bundled target's name, one in a folder of LSRATUNE_TARGETS, or a path that ends in
 * ".yaml". `asked_at` is where to report an unknown name. Returns NULL on failure. */
const Target *target_load(Arena *arena, const char *name, SourcePosition asked_at, Diag *diag);

/* The bundled target of that name, even if a user's hides it; or NULL. */
const Target *target_load_bundled(Arena *arena, const char *name);

/* Reads the file that target_load has loaded. If it could not, `root` is NULL, and so is this. */
Target *target_read(Arena *arena, const Setting *root, Diag *diag);

/* NO_REGISTER, NULL and false if the target has no such name. */
Register target_find_register(const Target *target, const char *name);
const RegisterClass *target_find_class(const Target *target, const char *name);
bool target_find_set(const Target *target, const char *name, RegSet *out);

/* Sets as text: registers, classes and named sets joined by + and -, as in "volatile-rax+rbx". */
bool target_parse_set(const Target *target, const char *text, SourcePosition position, RegSet *out,
                      Diag *diag);
void target_write_set(const Target *target, RegSet set, FILE *stream);
#endif
