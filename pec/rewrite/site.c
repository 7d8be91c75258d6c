#include "pec/rewrite/site.h"

#include "pec/language/effects.h"

typedef struct {
    Arena *arena;
    size_t symbol_count;
} LivenessContext;

static Statements block_below(Statements code, Descent descent)
{
    const Stmt *stmt = &code.items[descent.index];
    return descent.into_otherwise ? stmt->otherwise : stmt->body;
}

Statements site_replace(Arena *arena, Statements code, MatchSite site, Statements replacement)
{
    if (site.depth == 0)
        return code_splice(arena, code, site.start, site.end, replacement);

    Descent descent = site.descents[0];
    MatchSite inner = {site.descents + 1, site.depth - 1, site.start, site.end};
    Statements block = site_replace(arena, block_below(code, descent), inner, replacement);
    Stmt stmt = code.items[descent.index];
    if (descent.into_otherwise)
        stmt.otherwise = block;
    else
        stmt.body = block;
    return code_splice(arena, code, descent.index, descent.index + 1, (Statements){&stmt, 1});
}

static void live_before_code(const LivenessContext *context, Statements code, bool *live);

/* A loop is handled as a branch with nothing in its else: it may be skipped, so it kills nothing,
 * and a second round can read only what the first could. */
static void live_before_statement(const LivenessContext *context, const Stmt *stmt, bool *live)
{
    if (stmt->kind != STMT_ASSIGN) {
        bool *in_body = arena_copy(context->arena, live, context->symbol_count, sizeof *live);
        live_before_code(context, stmt->body, in_body);
        live_before_code(context, stmt->otherwise, live);
        for (size_t i = 0; i < context->symbol_count; i++)
            live[i] |= in_body[i];
    } else if (stmt->target->operand_count == 0) {
        live[stmt->target->symbol->number] = false;
    } else {
        effects_mark_reads(stmt->target->operands[0], live);
    }
    effects_mark_reads(stmt->value, live);
}

static void live_before_code(const LivenessContext *context, Statements code, bool *live)
{
    for (size_t i = code.count; i-- > 0;)
        live_before_statement(context, &code.items[i], live);
}

const bool *site_live_after(Arena *arena, const Program *program, MatchSite site)
{
    LivenessContext context = {arena, program->symbols->count};
    bool *live = ARENA_NEW(arena, bool, context.symbol_count);
    for (size_t i = 0; i < program->outputs.count; i++)
        live[program->outputs.items[i]->number] = true;

    Statements code = program->code;
    for (size_t i = 0; i < site.depth; i++) {
        size_t index = site.descents[i].index;
        /* What follows a loop's body is the loop again. */
        size_t next = code.items[index].kind == STMT_WHILE ? index : index + 1;
        live_before_code(&context, code_slice(code, next, code.count), live);
        code = block_below(code, site.descents[i]);
    }
    live_before_code(&context, code_slice(code, site.end, code.count), live);
    return live;
}

SymbolicState site_entry_state(const Encoder *encoder, Statements code, MatchSite site)
{
    SymbolicState state = encoder_state(encoder, "start");
    for (size_t i = 0; i < site.depth; i++) {
        Descent descent = site.descents[i];
        const Stmt *stmt = &code.items[descent.index];
        encode_code(encoder, &state, code_slice(code, 0, descent.index));
        if (stmt->kind == STMT_WHILE)
            encode_forgetting(encoder, &state, stmt->body);
        encode_assumption(encoder, &state, stmt->value, !descent.into_otherwise);
        code = block_below(code, descent);
    }
    encode_code(encoder, &state, code_slice(code, 0, site.start));
    return state;
}
