/* Values that live across calls, and more parameters than arrive in registers. */
#include <stddef.h>
#include <stdint.h>

int visit(int x, int y, void *context);
void report(int code, intptr_t first, intptr_t second);
int combine(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j);
double evaluate(double x, void *context);

int visit_rectangle(int left, int top, int right, int bottom, int step, void *context, int *range)
{
    int least = INT32_MAX;
    int most = INT32_MIN;
    int total = 0;
    for (int y = top; y < bottom; y += step) {
        for (int x = left; x < right; x += step) {
            int value = visit(x, y, context);
            least = value < least ? value : least;
            most = value > most ? value : most;
            total += value;
        }
    }
    range[0] = least;
    range[1] = most;
    return total;
}

/* The call is rare, so its neighbours should not pay for it. */
intptr_t sum_with_rare_call(const intptr_t *items, size_t count, intptr_t limit, intptr_t scale,
                            intptr_t bias, intptr_t mask)
{
    intptr_t sum = 0;
    intptr_t squares = 0;
    intptr_t mixed = 0;
    for (size_t i = 0; i < count; i++) {
        intptr_t item = items[i] * scale + bias;
        if (__builtin_expect(item > limit, 0))
            report(1, item, sum);
        sum += item;
        squares += item * item;
        mixed ^= item & mask;
    }
    return sum + squares * mixed;
}

int rotate_arguments(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j)
{
    int first = combine(b, c, d, e, f, g, h, i, j, a);
    int second = combine(j, i, h, g, f, e, d, c, b, first);
    return first * a + second;
}

int twelve_parameters(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k,
                      int rounds)
{
    for (int round = 0; round < rounds; round++) {
        int oldest = a;
        a = b + (c ^ k);
        b = c - (d & j);
        c = d + (e | i);
        d = e * f;
        e = f + (g ^ h);
        f = oldest;
    }
    return a + b + c + d + e + f;
}

void sort_by_gaps(void **items, size_t count, int (*compare)(const void *, const void *, void *),
                  void *context)
{
    for (size_t gap = count / 2; gap > 0; gap /= 2) {
        for (size_t i = gap; i < count; i++) {
            void *item = items[i];
            size_t j = i;
            for (; j >= gap && compare(items[j - gap], item, context) > 0; j -= gap)
                items[j] = items[j - gap];
            items[j] = item;
        }
    }
}

double integrate(double from, double to, int steps, void *context)
{
    double width = (to - from) / steps;
    double total = 0;
    double left = evaluate(from, context);
    for (int i = 0; i < steps; i++) {
        double start = from + i * width;
        double middle = evaluate(start + width / 2, context);
        double right = evaluate(start + width, context);
        total += (left + 4 * middle + right) * width / 6;
        left = right;
    }
    return total;
}
