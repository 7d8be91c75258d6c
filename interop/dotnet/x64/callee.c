#include "interop/dotnet/x64/callee.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define HELPER_PREFIX "CORINFO_HELP_"

typedef enum {
    HELPER_ORDINARY,
    HELPER_SLOW_PATH,
    HELPER_THROWS,
    HELPER_ENDS_CHECK,
    HELPER_BARRIER,
    HELPER_COPYING_BARRIER,
    HELPER_KEEPS_RESULTS,
} HelperKind;

typedef struct {
    const char *prefix;
    HelperKind kind;
    unsigned integer_count;
    unsigned vector_count;
} Helper;

/* The first match counts. Arguments of other helpers are inferred. */
static const Helper helpers[] = {
    {"ASSIGN_REF", HELPER_BARRIER, 2, 0},
    {"CHECKED_ASSIGN_REF", HELPER_BARRIER, 2, 0},
    {"ASSIGN_BYREF", HELPER_COPYING_BARRIER, 0, 0},
    {"STOP_FOR_GC", HELPER_KEEPS_RESULTS, 0, 0},
    {"RNGCHKFAIL", HELPER_ENDS_CHECK, 0, 0},
    {"OVERFLOW", HELPER_ENDS_CHECK, 0, 0},
    {"THROWDIVZERO", HELPER_ENDS_CHECK, 0, 0},
    {"THROWNULLREF", HELPER_ENDS_CHECK, 0, 0},
    {"THROW_", HELPER_THROWS, 0, 0},
    {"THROW", HELPER_THROWS, 1, 0},
    {"RETHROW", HELPER_THROWS, 0, 0},
    {"FAIL_FAST", HELPER_THROWS, 0, 0},
    {"NEWARR", HELPER_ORDINARY, 2, 0},
    {"NEW_MDARR", HELPER_ORDINARY, 3, 0},
    {"NEW", HELPER_ORDINARY, 1, 0},
    {"BOX", HELPER_ORDINARY, 2, 0},
    {"UNBOX_NULLABLE", HELPER_ORDINARY, 3, 0},
    {"UNBOX", HELPER_ORDINARY, 2, 0},
    {"CHKCAST", HELPER_ORDINARY, 2, 0},
    {"ISINSTANCEOF", HELPER_ORDINARY, 2, 0},
    {"ARRADDR_ST", HELPER_ORDINARY, 3, 0},
    {"LDELEMA_REF", HELPER_ORDINARY, 3, 0},
    {"VIRTUAL_FUNC_PTR", HELPER_ORDINARY, 3, 0},
    {"RUNTIMEHANDLE", HELPER_ORDINARY, 2, 0},
    {"TYPEHANDLE_TO", HELPER_ORDINARY, 1, 0},
    {"GET_GC", HELPER_SLOW_PATH, 1, 0},
    {"GET_NONGC", HELPER_SLOW_PATH, 1, 0},
    {"GETDYNAMIC", HELPER_SLOW_PATH, 0, 0},
    {"GETSHARED", HELPER_SLOW_PATH, 0, 0},
    {"INITCLASS", HELPER_SLOW_PATH, 1, 0},
    {"POLL_GC", HELPER_SLOW_PATH, 0, 0},
    {"MON_", HELPER_ORDINARY, 2, 0},
    {"MEMZERO", HELPER_ORDINARY, 2, 0},
    {"MEM", HELPER_ORDINARY, 3, 0},
    {"BULK_WRITEBARRIER", HELPER_ORDINARY, 3, 0},
    {"DBL2", HELPER_ORDINARY, 0, 1},
    {"DBLREM", HELPER_ORDINARY, 0, 2},
    {"FLTREM", HELPER_ORDINARY, 0, 2},
};

/* How a type is passed and returned. */
typedef struct {
    const char *name; /* a last '[' stands for any type arguments */
    bool is_vector;
    unsigned register_count;
} Passing;

static const Passing scalars[] = {{"float", true, 1}, {"double", true, 1}};

/* Common structs that System V does not pass as it does a reference. */
static const Passing structs[] = {
    {"System.Span`1[", false, 2},
    {"System.ReadOnlySpan`1[", false, 2},
    {"System.Memory`1[", false, 2},
    {"System.ReadOnlyMemory`1[", false, 2},
    {"System.ArraySegment`1[", false, 2},
    {"System.Decimal", false, 2},
    {"System.Guid", false, 2},
    {"System.DateTimeOffset", false, 2},
    {"System.Int128", false, 2},
    {"System.UInt128", false, 2},
    {"System.Numerics.BigInteger", false, 2},
    {"System.Numerics.Complex", true, 2},
    {"System.Numerics.Vector2", true, 1},
    {"System.Numerics.Vector3", true, 2},
    {"System.Numerics.Vector4", true, 2},
    {"System.Numerics.Quaternion", true, 2},
    {"System.Numerics.Vector`1[", true, 0},
    {"System.Runtime.Intrinsics.Vector128`1[", true, 0},
    {"System.Runtime.Intrinsics.Vector256`1[", true, 0},
    {"System.Runtime.Intrinsics.Vector512`1[", true, 0},
};

typedef struct {
    const Machine *machine;
    unsigned integer_count;
    unsigned vector_count;
    RegSet registers;
} Assignment;

static const Helper *find_helper(const char *text)
{
    if (!text_starts_with(text, HELPER_PREFIX))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        if (text_starts_with(text + strlen(HELPER_PREFIX), helpers[i].prefix))
            return &helpers[i];
    }
    return NULL;
}

/* An argument that does not fit whole goes on the stack. */
static void assign(Assignment *assignment, bool is_vector, unsigned register_count)
{
    const Machine *machine = assignment->machine;
    const RegisterSequence *sequence =
        is_vector ? &machine->vector_arguments : &machine->integer_arguments;
    unsigned *next = is_vector && !machine->is_positional ? &assignment->vector_count
                                                          : &assignment->integer_count;
    if (*next + register_count > sequence->count)
        return;
    for (unsigned i = 0; i < register_count; i++)
        assignment->registers |= regset_of(sequence->items[(*next)++]);
}

static void assign_each(Assignment *assignment, bool is_vector, unsigned argument_count)
{
    for (unsigned i = 0; i < argument_count; i++)
        assign(assignment, is_vector, 1);
}

/* A type runs to a comma, colon or parenthesis outside its own brackets. */
static size_t type_length(const char *type)
{
    size_t length = 0;
    for (int depth = 0; type[length] != '\0'; length++) {
        if (depth == 0 && strchr(",:) ", type[length]) != NULL)
            break;
        depth += (type[length] == '[') - (type[length] == ']');
    }
    return length;
}

static bool is_type(const char *type, size_t length, const char *name)
{
    return length == strlen(name) && text_starts_with(type, name);
}

static const Passing *find_passing(const Passing *table, size_t count, const char *type)
{
    size_t length = type_length(type);
    bool is_array = length >= 2 && text_starts_with(type + length - 2, "[]");
    for (size_t i = 0; !is_array && i < count; i++) {
        const char *name = table[i].name;
        if (text_starts_with(type, name) && (length == strlen(name) || text_ends_with(name, "[")))
            return &table[i];
    }
    return NULL;
}

static Passing passing_of(const Machine *machine, const char *type)
{
    const Passing *passing = find_passing(scalars, COUNT_OF(scalars), type);
    if (passing == NULL && !machine->is_positional)
        passing = find_passing(structs, COUNT_OF(structs), type);
    return passing != NULL ? *passing : (Passing){.register_count = 1};
}

static void describe_result(const Machine *machine, const char *type, Callee *callee)
{
    size_t length = type_length(type);
    if (length == 0 || is_type(type, length, "this") || is_type(type, length, "void")) {
        callee->possible_results = 0;
        return;
    }
    Passing passing = passing_of(machine, type);
    const RegisterSequence *results =
        passing.is_vector ? &machine->vector_results : &machine->integer_results;
    for (unsigned i = 0; i < passing.register_count; i++)
        callee->likely_results |= regset_of(results->items[i]);
}

/* "NAME(TYPE,...)", then ":TYPE" unless void, then ":this" unless static. */
static void describe_signature(const char *text, Assignment *assignment, Callee *callee)
{
    const Machine *machine = assignment->machine;
    const char *start = strrchr(text, '(');
    const char *end = start != NULL ? strchr(start, ')') : NULL;
    if (end == NULL || text_starts_with(start, "(reloc"))
        return;
    /* Whatever they print, these take no `this`, and return the new string. */
    bool makes_string = text_starts_with(text, "System.String:.ctor(");
    if (strstr(end, ":this") != NULL && !makes_string)
        assign(assignment, false, 1);
    for (const char *type = start + 1; type < end; type += type_length(type) + 1) {
        Passing passing = passing_of(machine, type);
        assign(assignment, passing.is_vector, passing.register_count);
    }
    const char *result = end[1] == ':' ? end + 2 : end + 1;
    describe_result(machine, makes_string ? "System.String" : result, callee);
}

static void describe_helper(const Helper *helper, Assignment *assignment, Callee *callee)
{
    const Machine *machine = assignment->machine;
    assign_each(assignment, false, helper->integer_count);
    assign_each(assignment, true, helper->vector_count);
    if (helper->kind == HELPER_KEEPS_RESULTS) {
        callee->kills &= ~callee->possible_results;
        callee->possible_results = 0;
    } else if (helper->kind == HELPER_BARRIER) {
        callee->is_barrier = true;
        callee->possible_results = 0;
    } else if (helper->kind == HELPER_COPYING_BARRIER) {
        callee->is_barrier = true;
        assignment->registers = machine_set_of(machine, X64_RSI) | machine_set_of(machine, X64_RDI);
        callee->kills = machine_set_of(machine, X64_RAX) | machine_set_of(machine, X64_RCX);
        callee->kills |= assignment->registers;
        callee->possible_results = assignment->registers;
    }
}

Callee callee_describe(const Machine *machine, const char *text, unsigned hidden)
{
    Callee callee = {
        .possible_results = machine->integer_results.all | machine->vector_results.all,
        .kills = machine->volatiles,
    };
    Assignment assignment = {.machine = machine};
    assign_each(&assignment, false, hidden);

    const Helper *helper = find_helper(text);
    if (helper != NULL)
        describe_helper(helper, &assignment, &callee);
    else
        describe_signature(text, &assignment, &callee);
    callee.arguments = assignment.registers;
    return callee;
}

bool callee_never_returns(const char *text)
{
    const Helper *helper = find_helper(text);
    return helper != NULL && (helper->kind == HELPER_THROWS || helper->kind == HELPER_ENDS_CHECK);
}

bool callee_ends_check(const char *text)
{
    const Helper *helper = find_helper(text);
    return helper != NULL && helper->kind == HELPER_ENDS_CHECK;
}

bool callee_is_slow_path(const char *text)
{
    const Helper *helper = find_helper(text);
    return helper != NULL &&
           (helper->kind == HELPER_SLOW_PATH || helper->kind == HELPER_KEEPS_RESULTS);
}
