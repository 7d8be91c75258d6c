/* Nested loops over integers, with more live values than some targets have registers. */
#include <stddef.h>
#include <stdint.h>

static uint32_t rotate(uint32_t word, unsigned bits)
{
    return word << bits | word >> (32 - bits);
}

static int smallest(int left, int right)
{
    return left < right ? left : right;
}

void multiply_in_tiles(int *out, const int *left, const int *right, int size, int tile)
{
    for (int top = 0; top < size; top += tile) {
        for (int side = 0; side < size; side += tile) {
            for (int row = top; row < smallest(top + tile, size); row++) {
                for (int column = side; column < smallest(side + tile, size); column++) {
                    int sum = 0;
                    for (int k = 0; k < size; k++)
                        sum += left[row * size + k] * right[k * size + column];
                    out[row * size + column] = sum;
                }
            }
        }
    }
}

void convolve_3x3(uint8_t *out, const uint8_t *in, int width, int height, const int *kernel)
{
    int k[9];
    for (int i = 0; i < 9; i++)
        k[i] = kernel[i];
    for (int y = 1; y + 1 < height; y++) {
        const uint8_t *above = in + (y - 1) * width;
        const uint8_t *level = above + width;
        const uint8_t *below = level + width;
        for (int x = 1; x + 1 < width; x++) {
            int sum = above[x - 1] * k[0] + above[x] * k[1] + above[x + 1] * k[2];
            sum += level[x - 1] * k[3] + level[x] * k[4] + level[x + 1] * k[5];
            sum += below[x - 1] * k[6] + below[x] * k[7] + below[x + 1] * k[8];
            out[y * width + x] = (uint8_t)(sum < 0 ? 0 : smallest(sum >> 4, 255));
        }
    }
}

int edit_distance(const char *from, int from_length, const char *to, int to_length, int *row,
                  int insertion, int deletion, int change)
{
    for (int j = 0; j <= to_length; j++)
        row[j] = j * insertion;
    for (int i = 1; i <= from_length; i++) {
        int diagonal = row[0];
        row[0] = i * deletion;
        for (int j = 1; j <= to_length; j++) {
            int changed = diagonal + (from[i - 1] == to[j - 1] ? 0 : change);
            diagonal = row[j];
            row[j] = smallest(changed, smallest(row[j] + deletion, row[j - 1] + insertion));
        }
    }
    return row[to_length];
}

void stir_sixteen_words(uint32_t *state, int rounds)
{
    uint32_t word[16];
    for (int i = 0; i < 16; i++)
        word[i] = state[i];
    for (int round = 0; round < rounds; round++) {
#pragma clang loop unroll(full)
        for (int i = 0; i < 16; i++)
            word[i] = rotate(word[i] + word[(i + 5) % 16], 3 + i) ^ word[(i + 11) % 16];
    }
    for (int i = 0; i < 16; i++)
        state[i] += word[i];
}

void multiply_long_numbers(uint32_t *out, const uint32_t *left, size_t left_count,
                           const uint32_t *right, size_t right_count)
{
    for (size_t i = 0; i < left_count; i++) {
        uint64_t carry = 0;
        for (size_t j = 0; j < right_count; j++) {
            carry += (uint64_t)left[i] * right[j] + out[i + j];
            out[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        out[i + right_count] = (uint32_t)carry;
    }
}

/* Division and variable shifts each want a particular register on x86. */
unsigned repack_digits(uint8_t *out, const unsigned *in, size_t count, unsigned base, unsigned bits)
{
    unsigned buffer = 0;
    unsigned filled = 0;
    unsigned checksum = 0;
    for (size_t i = 0; i < count; i++) {
        for (unsigned rest = in[i]; rest != 0; rest /= base) {
            buffer |= rest % base << filled;
            for (filled += bits; filled >= 8; filled -= 8) {
                *out++ = (uint8_t)buffer;
                checksum = checksum * base + (buffer & 0xFF);
                buffer >>= 8;
            }
        }
    }
    return checksum;
}

void shortest_paths(int *distance, int *next, int count)
{
    for (int via = 0; via < count; via++) {
        for (int from = 0; from < count; from++) {
            for (int to = 0; to < count; to++) {
                int length = distance[from * count + via] + distance[via * count + to];
                if (length < distance[from * count + to]) {
                    distance[from * count + to] = length;
                    next[from * count + to] = next[from * count + via];
                }
            }
        }
    }
}
