#include "pec/language/scanner.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static const char *const double_marks[] = {"++", "--", "<=", ">=", "==", "!=", "&&", "||"};
static const char single_marks[] = "{}()[],;=<>+-*!";

static void skip_space_and_comments(Scanner *scanner)
{
    for (;;) {
        if (text_starts_with(scanner->cursor, "//"))
            scanner->cursor += strcspn(scanner->cursor, "\n");
        if (!isspace((unsigned char)*scanner->cursor))
            return;
        if (*scanner->cursor++ == '\n') {
            scanner->position.line++;
            scanner->line_text = scanner->cursor;
        }
    }
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

static size_t mark_length(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(double_marks); i++) {
        if (text_starts_with(text, double_marks[i]))
            return 2;
    }
    return strchr(single_marks, *text) != NULL ? 1 : 0;
}

static void reject_character(Scanner *scanner)
{
    static const char help[] = "names are ASCII, the operators are * + - < <= > >= == != && || !, "
                               "and comments start with //";
    const char *text = scanner->cursor;
    int length = 1;
    while (((unsigned char)text[length] & 0xC0) == 0x80)
        length++;
    if (isgraph((unsigned char)*text))
        scanner_fail(scanner, &scanner->token, help, "unexpected character '%c'", *text);
    else if (isascii(*text))
        scanner_fail(scanner, &scanner->token, help, "unexpected control character %d", *text);
    else
        scanner_fail(scanner, &scanner->token, help, "'%.*s' is not ASCII", length, text);
}

static void read_number(Scanner *scanner)
{
    Token *token = &scanner->token;
    uint64_t number = 0;
    if (text_to_unsigned(token->text, &number) && number <= INT64_MAX) {
        token->kind = TOKEN_NUMBER;
        token->number = (int64_t)number;
    } else {
        scanner_fail(scanner, token,
                     "write a number as digits alone, and a larger one as a product",
                     "'%s' is not a decimal number below 2^63", token->text);
    }
}

static void scan(Scanner *scanner)
{
    skip_space_and_comments(scanner);
    const char *start = scanner->cursor;
    scanner->position.column = (size_t)(start - scanner->line_text) + 1;
    Token *token = &scanner->token;
    if (*start == '\0' && token->kind != TOKEN_END) {
        /* An early end is shown just after the last token, where there is a line to point at. */
        token->position.column += strlen(token->text);
    } else {
        token->position = scanner->position;
        token->line_text = scanner->line_text;
    }
    token->kind = TOKEN_END;
    token->text = "";
    if (*start == '\0')
        return;

    size_t length = word_length(start);
    token->kind = length > 0 ? TOKEN_WORD : TOKEN_MARK;
    if (length == 0)
        length = mark_length(start);
    token->text = arena_substring(scanner->arena, start, length);
    scanner->cursor += length;
    if (length == 0)
        reject_character(scanner);
    else if (isdigit((unsigned char)*start))
        read_number(scanner);
}

Scanner scanner_start(Arena *arena, const char *path, const char *text, const char *outline,
                      Diag *diag)
{
    Scanner scanner = {
        .arena = arena,
        .diag = diag,
        .outline = outline,
        .cursor = text,
        .line_text = text,
        .position = {.path = path, .line = 1},
    };
    scan(&scanner);
    return scanner;
}

Token scanner_take(Scanner *scanner)
{
    Token token = scanner->token;
    if (token.kind != TOKEN_END)
        scan(scanner);
    return token;
}

bool scanner_at(const Scanner *scanner, const char *text)
{
    return text_equals(scanner->token.text, text);
}

bool scanner_accept(Scanner *scanner, const char *text)
{
    if (!scanner_at(scanner, text))
        return false;
    scanner_take(scanner);
    return true;
}

void scanner_expect(Scanner *scanner, const char *text)
{
    if (!scanner_accept(scanner, text))
        scanner_fail_expecting(scanner, arena_format(scanner->arena, "'%s'", text));
}

bool scanner_fail(Scanner *scanner, const Token *token, const char *help, const char *format, ...)
{
    if (scanner->failed)
        return false;

    char message[sizeof scanner->diag->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    diag_error(scanner->diag, token->position, "%s", message);
    diag_help(scanner->diag, "%s", help);
    diag_excerpt(scanner->diag, token->line_text);

    scanner->failed = true;
    scanner->token.kind = TOKEN_END;
    scanner->token.text = "";
    return true;
}

bool scanner_fail_expecting(Scanner *scanner, const char *expected)
{
    const Token *found = &scanner->token;
    if (found->kind == TOKEN_END)
        return scanner_fail(scanner, found, scanner->outline, "expected %s, but the file ends",
                            expected);
    return scanner_fail(scanner, found, scanner->outline, "expected %s, found '%s'", expected,
                        found->text);
}
