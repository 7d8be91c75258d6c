#include "pec/language/print.h"

#include <inttypes.h>

#include "base/text_stream.h"

typedef struct {
    FILE *stream;
    bool on_one_line;
    int depth;
} Printer;

static void write_expr(FILE *stream, const Expr *expr, int least_precedence);

static void write_name(FILE *stream, const Expr *name)
{
    fputs(name->symbol->name, stream);
    for (size_t i = 0; i < name->operand_count; i++) {
        fputs(i == 0 ? "[" : ", ", stream);
        write_expr(stream, name->operands[i], 0);
    }
    if (name->operand_count > 0)
        fputc(']', stream);
}

static void write_expr(FILE *stream, const Expr *expr, int least_precedence)
{
    int precedence = operator_precedence(expr->kind);
    if (precedence < least_precedence) {
        fputc('(', stream);
        write_expr(stream, expr, 0);
        fputc(')', stream);
    } else if (expr->kind == EXPR_NUMBER) {
        fprintf(stream, "%" PRId64, expr->number);
    } else if (expr->kind == EXPR_NAME) {
        write_name(stream, expr);
    } else if (expr->operand_count == 1) {
        fputs(operator_text(expr->kind), stream);
        /* "--" is a decrement, and brackets could take the text past the limit on nesting. */
        if (expr->kind == EXPR_NEGATE && expr->operands[0]->kind == EXPR_NEGATE)
            fputc(' ', stream);
        write_expr(stream, expr->operands[0], precedence);
    } else {
        write_expr(stream, expr->operands[0], precedence);
        fprintf(stream, " %s ", operator_text(expr->kind));
        write_expr(stream, expr->operands[1], precedence + 1);
    }
}

static void write_simple_statement(FILE *stream, const Stmt *stmt)
{
    write_name(stream, stmt->target);
    if (stmt->kind == STMT_CALL)
        return;

    const Expr *value = stmt->value;
    bool is_step = (value->kind == EXPR_ADD || value->kind == EXPR_SUBTRACT) &&
                   expr_equal(value->operands[0], stmt->target) && value->operands[1]->number == 1;
    if (stmt->abbreviated && is_step) {
        fputs(value->kind == EXPR_ADD ? "++" : "--", stream);
    } else {
        fputs(" = ", stream);
        write_expr(stream, value, 0);
    }
}

static void start_line(const Printer *printer)
{
    if (printer->on_one_line)
        fputc(' ', printer->stream);
    else
        fprintf(printer->stream, "\n%*s", 2 * printer->depth, "");
}

static size_t write_first_statement(Printer *printer, Statements code);

static void write_block(Printer *printer, Statements code)
{
    fputc('{', printer->stream);
    printer->depth++;
    for (size_t i = 0; i < code.count;) {
        start_line(printer);
        i += write_first_statement(printer, code_slice(code, i, code.count));
    }
    printer->depth--;
    start_line(printer);
    fputc('}', printer->stream);
}

static bool starts_with_for(Statements code)
{
    if (code.count < 2 || code.items[0].for_part != FOR_START || code.items[1].kind != STMT_WHILE)
        return false;
    Statements body = code.items[1].body;
    return body.count > 0 && body.items[body.count - 1].for_part == FOR_STEP;
}

static void write_for(Printer *printer, const Stmt *start, const Stmt *loop)
{
    size_t last = loop->body.count - 1;
    fputs("for (", printer->stream);
    write_simple_statement(printer->stream, start);
    fputs("; ", printer->stream);
    write_expr(printer->stream, loop->value, 0);
    fputs("; ", printer->stream);
    write_simple_statement(printer->stream, &loop->body.items[last]);
    fputs(") ", printer->stream);
    write_block(printer, code_slice(loop->body, 0, last));
}

static void write_tested_block(Printer *printer, const Stmt *stmt)
{
    fputs(stmt->kind == STMT_IF ? "if (" : "while (", printer->stream);
    write_expr(printer->stream, stmt->value, 0);
    fputs(") ", printer->stream);
    write_block(printer, stmt->body);
    if (stmt->otherwise.count > 0) {
        fputs(" else ", printer->stream);
        write_block(printer, stmt->otherwise);
    }
}

/* Returns how many statements that took: two for a `for`. */
static size_t write_first_statement(Printer *printer, Statements code)
{
    const Stmt *stmt = &code.items[0];
    if (starts_with_for(code)) {
        write_for(printer, stmt, &code.items[1]);
        return 2;
    }
    if (stmt->kind == STMT_IF || stmt->kind == STMT_WHILE) {
        write_tested_block(printer, stmt);
    } else {
        write_simple_statement(printer->stream, stmt);
        fputc(';', printer->stream);
    }
    return 1;
}

const char *expr_text(Arena *arena, const Expr *expr)
{
    TextStream text;
    write_expr(text_stream_open(&text), expr, 0);
    return text_stream_close(&text, arena);
}

const char *code_text(Arena *arena, Statements code)
{
    TextStream text;
    write_block(&(Printer){.stream = text_stream_open(&text), .on_one_line = true}, code);
    return text_stream_close(&text, arena);
}

const char *condition_text(Arena *arena, const Condition *condition)
{
    const char *keyword = condition_keyword(condition->kind);
    if (condition->kind == CONDITION_ENTRY)
        return arena_format(arena, "%s(%s)", keyword, expr_text(arena, condition->test));
    if (condition->kind == CONDITION_DEAD)
        return arena_format(arena, "%s(%s)", keyword, condition->subject->name);
    if (condition->kind != CONDITION_COMMUTES)
        return arena_format(arena, "%s(%s, %s)", keyword, condition->subject->name,
                            condition->object->name);

    const char *text =
        arena_format(arena, "%s(%s, %s)", keyword, expr_text(arena, condition->calls[0]),
                     expr_text(arena, condition->calls[1]));
    if (condition->test->number == 1)
        return text;
    return arena_format(arena, "%s if (%s)", text, expr_text(arena, condition->test));
}

void program_write(const Program *program, FILE *stream)
{
    if (program->lists_outputs) {
        fputs("live", stream);
        for (size_t i = 0; i < program->outputs.count; i++)
            fprintf(stream, "%s %s", i > 0 ? "," : "", program->outputs.items[i]->name);
        fputs(";\n", stream);
    }
    Printer printer = {.stream = stream};
    for (size_t i = 0; i < program->code.count;) {
        i += write_first_statement(&printer, code_slice(program->code, i, program->code.count));
        fputc('\n', stream);
    }
}
