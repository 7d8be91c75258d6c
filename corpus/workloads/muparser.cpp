/* muparser compiles formulas to bytecode, and evaluates each over a grid. */
#include <muParser.h>

#include "workload.h"

static void work(void)
{
    static const char *const formulas[] = {
        "(x + 1) * (y - 2) / (x * x + y * y + 1)",
        "x < y ? min(x, y, 0.5) : abs(x - y) ^ 2",
        "sum(x, y, x * y, 3) + avg(x, 1) * sqrt(x)",
        "x > 1 && y < 2 || x == y ? -x : rint(y * 4)",
    };
    double x = 0;
    double y = 0;
    double total = 0;
    mu::Parser parser;
    parser.DefineVar("x", &x);
    parser.DefineVar("y", &y);
    for (int row = 0; row < 200; row++) {
        y = row / 64.0;
        for (const char *formula : formulas) {
            parser.SetExpr(formula);
            for (x = 0; x < 4; x += 1 / 128.0)
                total += parser.Eval();
        }
    }
    add_to_digest(&total, sizeof total);
}
