/* parse_sections.c: the few facts that we need from outside a function's body. LLVM prints these
 * parts in one fixed layout, so they are searched as text. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "interop/llvm/mir/parser.h"

/* What follows `key` on the line, without leading spaces; or NULL. */
static const char *value_of(const char *line, const char *key)
{
    const char *found = strstr(line, key);
    if (found == NULL)
        return NULL;
    found += strlen(key);
    return found + strspn(found, " ");
}

static bool says(const char *line, const char *key, const char *value)
{
    const char *found = value_of(line, key);
    return found != NULL && text_starts_with(found, value);
}

static TextList lines_of(const MirParser *parser, const char *key)
{
    const MirSection *section = mir_section(parser->function, key);
    return section != NULL ? section->lines : (TextList){0};
}

/* LLVM also lists registers that no instruction uses any more, so an unknown class is no fault
 * until the body names it. */
static bool read_registers(MirParser *parser)
{
    TextList lines = lines_of(parser, "registers");
    for (size_t i = 0; i < lines.count; i++) {
        const char *id = value_of(lines.items[i], "{ id:");
        const char *class = value_of(lines.items[i], "class:");
        uint32_t number = 0;
        if (id == NULL || class == NULL)
            continue;
        if (!parser_read_number(parser, id, &number))
            return false;
        parser_declare_virtual(parser, number,
                               arena_substring(parser->arena, class, strcspn(class, ", }")));
        parser->function->problem = NULL;
    }
    return true;
}

static bool read_slots(MirParser *parser, const char *key, MirSlots *slots)
{
    TextList lines = lines_of(parser, key);
    uint32_t number = NO_ID;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *id = value_of(line, "{ id:");
        if (id != NULL && !parser_read_number(parser, id, &number))
            return false;
        if (number == NO_ID)
            continue;
        while (slots->count <= number)
            ARRAY_PUSH(parser->arena, slots, (MirSlot){0});
        slots->items[number].is_spill |= says(line, "type:", "spill-slot");
        slots->items[number].is_immutable |= says(line, "isImmutable:", "true");
        parser->function->moves_stack_pointer |= says(line, "type:", "variable-sized");
    }
    return true;
}

static void read_frame(const MirParser *parser)
{
    MirFunction *function = parser->function;
    TextList lines = lines_of(parser, "frameInfo");
    for (size_t i = 0; i < lines.count; i++) {
        const char *alignment = value_of(lines.items[i], "maxAlignment:");
        if (alignment != NULL)
            function->frame_alignment = (unsigned)strtoul(alignment, NULL, 10);
        function->moves_stack_pointer |= says(lines.items[i], "hasOpaqueSPAdjustment:", "true");
    }
}

static bool read_jump_tables(MirParser *parser)
{
    MirFunction *function = parser->function;
    TextList lines = lines_of(parser, "jumpTable");
    for (size_t i = 0; i < lines.count; i++) {
        const char *rest = lines.items[i];
        if (value_of(rest, "- id:") != NULL)
            ARRAY_PUSH(parser->arena, &function->jump_tables, (MirJumpTable){0});
        while (function->jump_tables.count > 0 && (rest = value_of(rest, "%bb.")) != NULL) {
            uint32_t number = 0;
            if (!parser_read_number(parser, rest, &number))
                return false;
            ARRAY_PUSH(parser->arena, &function->jump_tables.items[function->jump_tables.count - 1],
                       number);
        }
    }
    return true;
}

bool parser_read_sections(MirParser *parser)
{
    read_frame(parser);
    return read_registers(parser) && read_slots(parser, "stack", &parser->function->slots) &&
           read_slots(parser, "fixedStack", &parser->function->fixed_slots) &&
           read_jump_tables(parser);
}

/* The name in a `define` line, with its escapes undone; *end is where its parameters start. */
static const char *defined_name(Arena *arena, const char *line, const char **end)
{
    const char *start = strchr(line, '@');
    if (start == NULL)
        return NULL;
    start++;
    bool is_quoted = *start == '"';
    start += is_quoted;
    *end = start + strcspn(start, is_quoted ? "\"" : "(");
    char *name = ARENA_NEW(arena, char, (size_t)(*end - start) + 1);
    for (char *next = name; start < *end; next++) {
        if (start[0] == '\\' && isxdigit((unsigned char)start[1]) &&
            isxdigit((unsigned char)start[2])) {
            *next = (char)strtoul((char[]){start[1], start[2], '\0'}, NULL, 16);
            start += 3;
        } else {
            *next = *start++;
        }
    }
    return name;
}

typedef struct {
    KeyTable nodes; /* "!12" */
    ARRAY(double) counts;
} EntryCounts;

static EntryCounts read_entry_counts(Arena *arena, const TextList *lines)
{
    EntryCounts entries = {.nodes.arena = arena};
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i] + strspn(lines->items[i], " ");
        const char *count =
            line[0] == '!' ? value_of(line, "= !{!\"function_entry_count\", i64") : NULL;
        if (count != NULL &&
            key_table_add(&entries.nodes, line, strcspn(line, " ")) == entries.counts.count)
            ARRAY_PUSH(arena, &entries.counts, strtod(count, NULL));
    }
    return entries;
}

/* The groups of attributes, such as "#3", that ask for a frame pointer. */
static KeyTable read_framed_groups(Arena *arena, const TextList *lines)
{
    KeyTable groups = {.arena = arena};
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        if (!text_starts_with(line, "  attributes #"))
            continue;
        const char *group = strchr(line, '#');
        if (strstr(line, "\"frame-pointer\"") != NULL || strstr(line, "stackrealign") != NULL ||
            strstr(line, "alignstack") != NULL)
            key_table_add(&groups, group, strcspn(group, " "));
    }
    return groups;
}

static void read_definition(const char *line, const char *parameters, const EntryCounts *entries,
                            const KeyTable *framed_groups, MirFunction *function)
{
    const char *group = strchr(parameters, '#');
    function->may_omit_frame =
        group == NULL || key_table_find(framed_groups, group, strcspn(group, " ")) == KEY_ABSENT;
    function->is_mergeable = text_starts_with(line, "  define linkonce_odr ") ||
                             text_starts_with(line, "  define weak_odr ");
    function->is_variadic = strstr(parameters, "...)") != NULL;
    const char *node = value_of(parameters, "!prof ");
    size_t index =
        node != NULL ? key_table_find(&entries->nodes, node, strcspn(node, " ")) : KEY_ABSENT;
    if (index < entries->counts.count)
        function->entry_count = entries->counts.items[index];
}

static bool check_triple(Arena *arena, const Machine *machine, const char *quoted, const char *path,
                         Diag *diag)
{
    const char *triple = arena_substring(arena, quoted, strcspn(quoted, "\""));
    if (machine->accepted_triples == NULL ||
        name_pattern_matches(machine->accepted_triples, triple))
        return true;
    diag_error(diag, IN_FILE(path), "the code is for %s, not for %s", triple,
               machine->target->name);
    diag_help(diag, "choose the matching --target, or make the file with --target=%s",
              machine->triple);
    return false;
}

RegSet parser_fixed_registers(Arena *arena, const MirModule *module)
{
    RegSet fixed = 0;
    for (size_t i = 0; i < module->preamble.count; i++) {
        const char *rest = module->preamble.items[i];
        if (!text_starts_with(rest, "  attributes #"))
            continue;
        while ((rest = value_of(rest, "+reserve-")) != NULL) {
            const char *name = arena_substring(arena, rest, strcspn(rest, ",\""));
            Register reg = machine_find_name(module->machine, name);
            fixed |= reg != NO_REGISTER ? regset_of(reg) : 0;
        }
    }
    return fixed;
}

bool parser_read_preamble(Arena *arena, MirModule *module, const char *path, Diag *diag)
{
    KeyTable names = {.arena = arena};
    for (size_t i = 0; i < module->functions.count; i++) {
        if (key_table_add_string(&names, module->functions.items[i].name) != i) {
            diag_error(diag, IN_FILE(path), "function '%s' is defined twice",
                       module->functions.items[i].name);
            diag_help(diag, "remove one, or import the files apart");
            return false;
        }
    }
    EntryCounts entries = read_entry_counts(arena, &module->preamble);
    KeyTable framed_groups = read_framed_groups(arena, &module->preamble);
    for (size_t i = 0; i < module->preamble.count; i++) {
        const char *line = module->preamble.items[i];
        if (text_starts_with(line, "  target triple = \"") &&
            !check_triple(arena, module->machine, strchr(line, '"') + 1, path, diag))
            return false;
        const char *parameters = NULL;
        const char *name =
            text_starts_with(line, "  define ") ? defined_name(arena, line, &parameters) : NULL;
        size_t index = name != NULL ? key_table_find_string(&names, name) : KEY_ABSENT;
        if (index < module->functions.count)
            read_definition(line, parameters, &entries, &framed_groups,
                            &module->functions.items[index]);
    }
    return true;
}
