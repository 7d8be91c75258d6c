#include "pec/language/program.h"

#include "base/text.h"
#include "pec/language/parser.h"

enum {
    NAME_LIMIT = 2048,
    STATEMENT_LIMIT = 20000,
};

#define OUTLINE "a program reads: live a; for (i = 0; i < n; i++) { if (a[i] < 0) { a[i] = 0; } }"

typedef ARRAY(Token) Tokens;

Symbols *program_symbols_create(Arena *arena)
{
    Symbols *symbols = symbols_create(arena);
    for (int i = 1; i <= ARGUMENT_LIMIT; i++)
        symbols_add(symbols, arena_format(arena, "$%d", i), SYMBOL_HOLE);
    return symbols;
}

/* A variable may be called "live" too. */
static bool at_output_list(const Scanner *scanner)
{
    if (!scanner_at(scanner, "live"))
        return false;
    Scanner ahead = *scanner;
    scanner_take(&ahead);
    return ahead.token.kind == TOKEN_WORD || scanner_at(&ahead, ";");
}

static Tokens parse_output_list(CodeParser *parser)
{
    Scanner *scanner = &parser->scanner;
    Tokens names = {0};
    KeyTable listed = {.arena = scanner->arena};
    scanner_expect(scanner, "live");
    if (scanner_accept(scanner, ";"))
        return names;
    do {
        Token name = parser_name(parser);
        if (key_table_add_string(&listed, name.text) < names.count)
            scanner_fail(scanner, &name, "remove one of the two", "'%s' is listed twice",
                         name.text);
        ARRAY_PUSH(scanner->arena, &names, name);
    } while (scanner_accept(scanner, ","));
    scanner_expect(scanner, ";");
    return names;
}

/* This waits for the code, whose use of a name tells an array from a variable. */
static void resolve_outputs(CodeParser *parser, const Tokens *names, Program *program)
{
    Arena *arena = parser->scanner.arena;
    for (size_t i = 0; i < names->count && !parser->scanner.failed; i++) {
        const Symbol *output = symbols_find(program->symbols, names->items[i].text);
        if (output == NULL)
            output = parser_declare(parser, &names->items[i], SYMBOL_VAR);
        ARRAY_PUSH(arena, &program->outputs, output);
    }
    for (size_t i = ARGUMENT_LIMIT; !program->lists_outputs && i < program->symbols->count; i++)
        ARRAY_PUSH(arena, &program->outputs, program->symbols->items[i]);
}

const Program *program_parse(Arena *arena, const char *path, const char *text, Diag *diag)
{
    CodeParser parser = {
        .scanner = scanner_start(arena, path, text, OUTLINE, diag),
        .symbols = program_symbols_create(arena),
        .in_program = true,
        .name_limit = NAME_LIMIT,
        .statement_limit = STATEMENT_LIMIT,
    };
    Program *program = ARENA_NEW(arena, Program, 1);
    program->symbols = parser.symbols;
    program->lists_outputs = at_output_list(&parser.scanner);
    Tokens names = program->lists_outputs ? parse_output_list(&parser) : (Tokens){0};
    program->code = parser_statements(&parser);
    if (parser.scanner.token.kind != TOKEN_END)
        scanner_fail_expecting(&parser.scanner, "a statement");
    resolve_outputs(&parser, &names, program);
    return parser.scanner.failed ? NULL : program;
}

const Program *program_read(Arena *arena, const char *path, Diag *diag)
{
    const char *text = text_read_file(arena, path, SOURCE_BYTE_LIMIT, diag);
    return text != NULL ? program_parse(arena, path, text, diag) : NULL;
}
