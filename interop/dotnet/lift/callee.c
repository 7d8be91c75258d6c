#include "interop/dotnet/lift/callee.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

typedef enum {
    HELPER_ORDINARY,
    HELPER_SLOW_PATH,
    HELPER_THROWS,
    HELPER_ENDS_CHECK,
    HELPER_KEEPS_RESULTS,
} HelperKind;

typedef struct {
    const char *prefix;
    HelperKind kind;
    const char *signature; /* or NULL, if its arguments are left to be inferred */
} Helper;

/* The first match counts. Arguments of other helpers are inferred. */
static const Helper helpers[] = {
    {"STOP_FOR_GC", HELPER_KEEPS_RESULTS, "()"},
    {"RNGCHKFAIL", HELPER_ENDS_CHECK, "()"},
    {"OVERFLOW", HELPER_ENDS_CHECK, "()"},
    {"THROWDIVZERO", HELPER_ENDS_CHECK, "()"},
    {"THROWNULLREF", HELPER_ENDS_CHECK, "()"},
    {"THROW_", HELPER_THROWS, NULL},
    {"THROW", HELPER_THROWS, "(int)"},
    {"RETHROW", HELPER_THROWS, "()"},
    {"FAIL_FAST", HELPER_THROWS, "()"},
    {"READYTORUN_DELEGATE_CTOR", HELPER_ORDINARY, "(int,int)"},
    {"READYTORUN_CHKCAST", HELPER_ORDINARY, "(int)"},
    {"READYTORUN_ISINSTANCEOF", HELPER_ORDINARY, "(int)"},
    {"READYTORUN_NEWARR_1", HELPER_ORDINARY, "(int)"},
    {"READYTORUN_GENERIC_", HELPER_ORDINARY, "(int)"},
    {"READYTORUN_VIRTUAL_FUNC_PTR", HELPER_ORDINARY, "(int)"},
    {"NEWARR", HELPER_ORDINARY, "(int,int)"},
    {"NEW_MDARR", HELPER_ORDINARY, "(int,int,int)"},
    {"NEW", HELPER_ORDINARY, "(int)"},
    {"BOX", HELPER_ORDINARY, "(int,int)"},
    {"UNBOX_NULLABLE", HELPER_ORDINARY, "(int,int,int)"},
    {"UNBOX", HELPER_ORDINARY, "(int,int)"},
    {"CHKCAST", HELPER_ORDINARY, "(int,int)"},
    {"ISINSTANCEOF", HELPER_ORDINARY, "(int,int)"},
    {"ARRADDR_ST", HELPER_ORDINARY, "(int,int,int)"},
    {"LDELEMA_REF", HELPER_ORDINARY, "(int,int,int)"},
    {"VIRTUAL_FUNC_PTR", HELPER_ORDINARY, "(int,int,int)"},
    {"RUNTIMEHANDLE", HELPER_ORDINARY, "(int,int)"},
    {"TYPEHANDLE_TO", HELPER_ORDINARY, "(int)"},
    {"GET_GC", HELPER_SLOW_PATH, "(int)"},
    {"GET_NONGC", HELPER_SLOW_PATH, "(int)"},
    {"GETDYNAMIC", HELPER_SLOW_PATH, NULL},
    {"GETSHARED", HELPER_SLOW_PATH, NULL},
    {"CLASSINIT", HELPER_SLOW_PATH, NULL},
    {"INITCLASS", HELPER_SLOW_PATH, "(int)"},
    {"POLL_GC", HELPER_SLOW_PATH, "()"},
    {"MON_", HELPER_ORDINARY, "(int,int)"},
    {"MEMZERO", HELPER_ORDINARY, "(int,int)"},
    {"MEM", HELPER_ORDINARY, "(int,int,int)"},
    {"BULK_WRITEBARRIER", HELPER_ORDINARY, "(int,int,int)"},
    {"DIV", HELPER_ORDINARY, "(int,int)"},
    {"MOD", HELPER_ORDINARY, "(int,int)"},
    {"UDIV", HELPER_ORDINARY, "(int,int)"},
    {"UMOD", HELPER_ORDINARY, "(int,int)"},
    {"LMUL", HELPER_ORDINARY, "(long,long)"},
    {"LDIV", HELPER_ORDINARY, "(long,long)"},
    {"LMOD", HELPER_ORDINARY, "(long,long)"},
    {"ULNG2", HELPER_ORDINARY, "(long)"},
    {"UL", HELPER_ORDINARY, "(long,long)"},
    {"LNG2", HELPER_ORDINARY, "(long)"},
    {"LLSH", HELPER_ORDINARY, "(long,int)"},
    {"LRS", HELPER_ORDINARY, "(long,int)"},
    {"DBLROUND", HELPER_ORDINARY, "(double)"},
    {"FLTROUND", HELPER_ORDINARY, "(float)"},
    {"DBL2", HELPER_ORDINARY, "(double)"},
    {"DBLREM", HELPER_ORDINARY, "(double,double)"},
    {"FLTREM", HELPER_ORDINARY, "(float,float)"},
};

typedef struct {
    const JitMachine *machine;
    unsigned integer_count;
    Callee *callee;
} Assignment;

/* The common ones, on 64-bit targets. */
static const TypePassing two_word_structs[] = {
    {"System.Span`1[* System.ReadOnlySpan`1[* System.Memory`1[* System.ReadOnlyMemory`1[* "
     "System.ArraySegment`1[* System.Decimal System.Guid System.DateTimeOffset System.Int128 "
     "System.UInt128 System.Numerics.BigInteger",
     false, 2, 2, false},
    {0},
};

static const TypePassing reference = {.argument_count = 1, .result_count = 1};

/* A checked barrier is called as a plain one is. */
static const char *helper_name(const char *text)
{
    const char *name = text + strlen(HELPER_PREFIX);
    return text_starts_with(name, "CHECKED_") ? name + strlen("CHECKED_") : name;
}

/* The registers of a sequence from `first` on, as far as there are any. */
static RegSet take(const RegisterSequence *sequence, unsigned first, unsigned count, unsigned step)
{
    RegSet registers = 0;
    for (unsigned i = first; i < first + count && i < sequence->count; i += step)
        registers |= regset_of(sequence->items[i]);
    return registers;
}

/* They take the first run that is free, so a float may fill the gap that a double left. */
static void assign_vectors(Assignment *assignment, const TypePassing *passing)
{
    const RegisterSequence *sequence = &assignment->machine->vector_arguments;
    Callee *callee = assignment->callee;
    RegSet taken = callee->arguments | callee->argument_pairs << 1;
    unsigned count = passing->argument_count;
    unsigned step = passing->is_aligned ? 2 : 1;
    for (unsigned first = 0; first + count <= sequence->count; first += step) {
        if ((take(sequence, first, count, 1) & taken) != 0)
            continue;
        RegSet registers = take(sequence, first, count, step);
        callee->arguments |= registers;
        callee->argument_pairs |= passing->is_aligned ? registers : 0;
        return;
    }
}

static void assign(Assignment *assignment, const TypePassing *passing)
{
    const JitMachine *machine = assignment->machine;
    if (passing->is_vector && !machine->convention->is_positional) {
        assign_vectors(assignment, passing);
        return;
    }
    const RegisterSequence *sequence =
        passing->is_vector ? &machine->vector_arguments : &machine->integer_arguments;
    unsigned first = assignment->integer_count;
    first += passing->is_aligned ? first % 2 : 0;
    if (first + passing->argument_count > sequence->count && !machine->convention->splits_structs)
        return;
    assignment->callee->arguments |= take(sequence, first, passing->argument_count, 1);
    assignment->integer_count = first + passing->argument_count;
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

/* NULL if the table lacks the type. */
static const TypePassing *find_type(const TypePassing *table, const char *type, size_t length)
{
    for (const TypePassing *row = table; row->names != NULL; row++) {
        if (names_include(row->names, type, length))
            return row;
    }
    return NULL;
}

static const TypePassing *passing_of(const JitMachine *machine, const char *type)
{
    size_t length = type_length(type);
    if (length >= 2 && text_starts_with(type + length - 2, "[]"))
        return &reference;
    const TypePassing *passing = find_type(machine->convention->types, type, length);
    if (passing == NULL && machine->convention->passes_two_words)
        passing = find_type(two_word_structs, type, length);
    return passing != NULL ? passing : &reference;
}

static void describe_result(const JitMachine *machine, const char *type, Callee *callee)
{
    size_t length = type_length(type);
    if (length == 0 || names_include("this void", type, length)) {
        callee->possible_results = 0;
        return;
    }
    const TypePassing *passing = passing_of(machine, type);
    bool takes_pairs = passing->is_vector && passing->is_aligned;
    const RegisterSequence *results =
        passing->is_vector ? &machine->vector_results : &machine->integer_results;
    callee->likely_results = take(results, 0, passing->result_count, takes_pairs ? 2 : 1);
    callee->result_pairs = takes_pairs ? callee->likely_results : 0;
    callee->possible_results &= ~(callee->result_pairs << 1);
}

/* `list` is "(TYPE,...)". */
static void assign_list(Assignment *assignment, const char *list, const char *end)
{
    for (const char *type = list + 1; type < end; type += type_length(type) + 1)
        assign(assignment, passing_of(assignment->machine, type));
    assignment->callee->is_known = true;
}

/* "NAME(TYPE,...)", then ":TYPE" unless void, then ":this" unless static. */
static void describe_signature(const char *text, Assignment *assignment)
{
    const char *start = strrchr(text, '(');
    const char *end = start != NULL ? strchr(start, ')') : NULL;
    if (start == NULL || end == NULL || text_starts_with(start, "(reloc"))
        return;
    /* Whatever they print, these take no `this`, and return the new string. */
    bool makes_string = text_starts_with(text, "System.String:.ctor(");
    if (strstr(end, ":this") != NULL && !makes_string)
        assign(assignment, &reference);
    assign_list(assignment, start, end);
    const char *result = end[1] == ':' ? end + 2 : end + 1;
    describe_result(assignment->machine, makes_string ? "System.String" : result,
                    assignment->callee);
}

static bool describe_special_helper(const JitMachine *machine, const char *name, Callee *callee)
{
    for (size_t i = 0; i < machine->helpers.count; i++) {
        const HelperRegisters *helper = &machine->helpers.items[i];
        if (!text_starts_with(name, helper->prefix))
            continue;
        *callee = (Callee){
            .arguments = helper->arguments,
            .possible_results = helper->results,
            .kills = helper->kills,
            .is_known = true,
            .is_special = true,
            .is_barrier = text_starts_with(name, "ASSIGN_"),
        };
        return true;
    }
    return false;
}

static void describe_helper(const Helper *helper, Assignment *assignment)
{
    Callee *callee = assignment->callee;
    if (helper->signature != NULL)
        assign_list(assignment, helper->signature, strchr(helper->signature, ')'));
    callee->ends_check = helper->kind == HELPER_ENDS_CHECK;
    callee->never_returns = callee->ends_check || helper->kind == HELPER_THROWS;
    callee->is_slow_path = helper->kind == HELPER_SLOW_PATH || helper->kind == HELPER_KEEPS_RESULTS;
    if (helper->kind == HELPER_KEEPS_RESULTS) {
        callee->kills &= ~callee->possible_results;
        callee->possible_results = 0;
    }
}

Callee callee_describe(const JitMachine *machine, const char *text, unsigned hidden)
{
    Callee callee = {
        .possible_results = machine->integer_results.all | machine->vector_results.all,
        .kills = machine->volatiles,
    };
    Assignment assignment = {.machine = machine, .callee = &callee};
    for (unsigned i = 0; i < hidden; i++)
        assign(&assignment, &reference);

    if (!text_starts_with(text, HELPER_PREFIX)) {
        describe_signature(text, &assignment);
        return callee;
    }
    const char *name = helper_name(text);
    if (describe_special_helper(machine, name, &callee))
        return callee;
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        if (text_starts_with(name, helpers[i].prefix)) {
            describe_helper(&helpers[i], &assignment);
            break;
        }
    }
    return callee;
}
