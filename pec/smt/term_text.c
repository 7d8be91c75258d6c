#include "pec/smt/term_text.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/text_stream.h"

enum {
    LONGEST_TEXT = 600,
    TIGHTEST = 8,
};

typedef struct {
    Z3_decl_kind kind;
    const char *text;
    const char *negated_text;
    int precedence;
} Infix;

static const Infix infixes[] = {
    {Z3_OP_IMPLIES, "==>", NULL, 1}, {Z3_OP_OR, "||", NULL, 2}, {Z3_OP_AND, "&&", NULL, 3},
    {Z3_OP_EQ, "==", "!=", 4},       {Z3_OP_LT, "<", ">=", 4},  {Z3_OP_LE, "<=", ">", 4},
    {Z3_OP_GT, ">", "<=", 4},        {Z3_OP_GE, ">=", "<", 4},  {Z3_OP_ADD, "+", NULL, 5},
    {Z3_OP_SUB, "-", NULL, 5},       {Z3_OP_MUL, "*", NULL, 6}, {Z3_OP_MOD, "%", NULL, 6},
};

typedef struct {
    Z3_context z3;
    FILE *stream;
} TermWriter;

static void write_term(const TermWriter *writer, Z3_ast term, int least_precedence, bool negated);

static void write_operands(const TermWriter *writer, Z3_app app, const char *separator,
                           int first_precedence, int later_precedence)
{
    for (unsigned i = 0; i < Z3_get_app_num_args(writer->z3, app); i++) {
        if (i > 0)
            fputs(separator, writer->stream);
        write_term(writer, Z3_get_app_arg(writer->z3, app, i),
                   i == 0 ? first_precedence : later_precedence, false);
    }
}

static void write_infix(const TermWriter *writer, Z3_app app, const Infix *infix,
                        int least_precedence, bool negated)
{
    bool needs_sign = negated && infix->negated_text == NULL;
    bool enclosed = needs_sign || infix->precedence < least_precedence;
    bool associates = infix->kind == Z3_OP_AND || infix->kind == Z3_OP_OR;
    char separator[8];
    snprintf(separator, sizeof separator, " %s ",
             negated && !needs_sign ? infix->negated_text : infix->text);

    fprintf(writer->stream, "%s%s", needs_sign ? "!" : "", enclosed ? "(" : "");
    write_operands(writer, app, separator, infix->precedence,
                   infix->precedence + (associates ? 0 : 1));
    fputs(enclosed ? ")" : "", writer->stream);
}

static void write_application(const TermWriter *writer, Z3_app app)
{
    Z3_context z3 = writer->z3;
    const char *name = Z3_get_symbol_string(z3, Z3_get_decl_name(z3, Z3_get_app_decl(z3, app)));
    const char *label = strrchr(name, '.');
    int length = (int)(label != NULL ? (size_t)(label - name) : strlen(name));
    fprintf(writer->stream, "%.*s%s", length, name, text_ends_with(name, ".after") ? "'" : "");
    if (Z3_get_app_num_args(z3, app) == 0)
        return;
    fputc('(', writer->stream);
    write_operands(writer, app, ", ", 0, 0);
    fputc(')', writer->stream);
}

static void write_term(const TermWriter *writer, Z3_ast term, int least_precedence, bool negated)
{
    Z3_context z3 = writer->z3;
    /* Terms share subterms, so their text can be exponentially long. */
    if (ftell(writer->stream) > LONGEST_TEXT || !Z3_is_app(z3, term))
        return;
    if (Z3_is_numeral_ast(z3, term) && Z3_get_bool_value(z3, term) == Z3_L_UNDEF) {
        fputs(Z3_get_numeral_string(z3, term), writer->stream);
        return;
    }

    Z3_app app = Z3_to_app(z3, term);
    Z3_decl_kind kind = Z3_get_decl_kind(z3, Z3_get_app_decl(z3, app));
    for (size_t i = 0; i < COUNT_OF(infixes); i++) {
        if (infixes[i].kind == kind) {
            write_infix(writer, app, &infixes[i], least_precedence, negated);
            return;
        }
    }
    if (kind == Z3_OP_NOT) {
        write_term(writer, Z3_get_app_arg(z3, app, 0), least_precedence, !negated);
    } else if (kind == Z3_OP_UMINUS) {
        fputc('-', writer->stream);
        write_operands(writer, app, "", TIGHTEST, TIGHTEST);
    } else if (kind == Z3_OP_SELECT) {
        write_operands(writer, app, "[", TIGHTEST, 0);
        fputc(']', writer->stream);
    } else {
        fputs(negated ? "!" : "", writer->stream);
        write_application(writer, app);
    }
}

const char *term_text(Smt *smt, Z3_ast term)
{
    TextStream stream;
    write_term(&(TermWriter){smt->z3, text_stream_open(&stream)}, term, 0, false);
    const char *text = text_stream_close(&stream, smt->arena);
    if (strlen(text) <= LONGEST_TEXT)
        return text;
    return arena_format(smt->arena, "%.*s...", LONGEST_TEXT, text);
}
