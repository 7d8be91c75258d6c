/* Switches and tangled control flow, where the moves on edges matter. */
#include <stddef.h>
#include <stdint.h>

intptr_t call_host(int function, intptr_t argument);

intptr_t interpret(const uint8_t *code, intptr_t *stack, intptr_t *variables, long fuel)
{
    const uint8_t *next = code;
    intptr_t top = 0;
    intptr_t counter = 0;
    for (; fuel > 0; fuel--) {
        uint8_t operand = next[1];
        next += 2;
        switch (next[-2]) {
        case 0:
            *stack++ = top;
            top = variables[operand];
            break;
        case 1:
            variables[operand] = top;
            top = *--stack;
            break;
        case 2:
            top += *--stack;
            break;
        case 3:
            top = top != 0 ? *--stack / top : 0;
            break;
        case 4:
            top <<= operand & 15;
            break;
        case 5:
            counter = top;
            break;
        case 6:
            if (--counter > 0)
                next = code + 2 * operand;
            break;
        case 7:
            top = call_host(operand, top);
            break;
        case 8:
            break;
        default:
            return top;
        }
    }
    return -1;
}

void count_text(const char *text, size_t length, size_t *counts)
{
    size_t lines = 0;
    size_t strings = 0;
    size_t digits = 0;
    size_t depth = 0;
    size_t deepest = 0;
    size_t column = 0;
    size_t widest = 0;
    for (size_t i = 0; i < length; i++, column++) {
        switch (text[i]) {
        case '\n':
            lines++;
            widest = column > widest ? column : widest;
            column = 0;
            break;
        case '\t':
            column |= 7;
            break;
        case '"':
            strings++;
            for (i++; i < length && text[i] != '"'; i++)
                i += text[i] == '\\';
            break;
        case '(':
            deepest = ++depth > deepest ? depth : deepest;
            break;
        case ')':
            depth -= depth > 0;
            break;
        default:
            digits += text[i] >= '0' && text[i] <= '9';
        }
    }
    counts[0] = lines;
    counts[1] = strings;
    counts[2] = digits;
    counts[3] = deepest;
    counts[4] = widest;
}

/* A loop with two ways in. */
size_t merge_by_turns(int *out, const int *left, const int *right, int last, int starts_right)
{
    size_t count = 0;
    if (starts_right)
        goto take_right;
    for (;;) {
        while (*left <= *right && *left < last)
            out[count++] = *left++;
        call_host(0, (intptr_t)count);
    take_right:
        while (*right < *left && *right < last)
            out[count++] = *right++;
        if (*left >= last && *right >= last)
            return count;
    }
}

size_t expand_matches(uint8_t *out, size_t room, const uint8_t *in, size_t length)
{
    size_t written = 0;
    for (size_t read = 0; read + 2 < length;) {
        unsigned flags = in[read++];
        for (unsigned bit = 0; bit < 8 && read + 1 < length; bit++) {
            if (flags >> bit & 1) {
                if (written == room)
                    return 0;
                out[written++] = in[read++];
                continue;
            }
            size_t distance = in[read] + ((size_t)(in[read + 1] & 15) << 8) + 1;
            size_t run = (size_t)(in[read + 1] >> 4) + 3;
            read += 2;
            if (distance > written || run > room - written)
                return 0;
            for (; run > 0; run--, written++)
                out[written] = out[written - distance];
        }
    }
    return written;
}
