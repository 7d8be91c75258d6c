/* Pressure on floating-point registers, in single and double precision and both at once. */
#include <stddef.h>

typedef struct {
    double position[3];
    double velocity[3];
    double mass;
} Body;

void transform_points(float *points, size_t count, const float *matrix)
{
    float m[16];
    for (int i = 0; i < 16; i++)
        m[i] = matrix[i];
    for (float *point = points; point < points + 3 * count; point += 3) {
        float x = point[0];
        float y = point[1];
        float z = point[2];
        float scale = 1 / (m[12] * x + m[13] * y + m[14] * z + m[15]);
        point[0] = (m[0] * x + m[1] * y + m[2] * z + m[3]) * scale;
        point[1] = (m[4] * x + m[5] * y + m[6] * z + m[7]) * scale;
        point[2] = (m[8] * x + m[9] * y + m[10] * z + m[11]) * scale;
    }
}

void attract_bodies(Body *bodies, size_t count, double step, double softening)
{
    for (size_t i = 0; i < count; i++) {
        Body own = bodies[i];
        for (size_t j = i + 1; j < count; j++) {
            double apart[3];
            double square = softening;
            for (int axis = 0; axis < 3; axis++) {
                apart[axis] = bodies[j].position[axis] - own.position[axis];
                square += apart[axis] * apart[axis];
            }
            double pull = step / (square * __builtin_sqrt(square));
            for (int axis = 0; axis < 3; axis++) {
                own.velocity[axis] += apart[axis] * bodies[j].mass * pull;
                bodies[j].velocity[axis] -= apart[axis] * own.mass * pull;
            }
        }
        bodies[i] = own;
    }
}

/* Singles and doubles compete for overlapping registers on 32-bit Arm. */
void filter_in_stages(float *samples, size_t count, const float *gains, double *memory)
{
    float gain[15];
    double state[6];
    for (int i = 0; i < 15; i++)
        gain[i] = gains[i];
    for (int i = 0; i < 6; i++)
        state[i] = memory[i];
    for (size_t i = 0; i < count; i++) {
        float sample = samples[i];
        for (int stage = 0; stage < 3; stage++) {
            const float *g = gain + 5 * stage;
            float out = (float)(g[0] * sample + state[2 * stage]);
            state[2 * stage] = g[1] * sample - g[3] * out + state[2 * stage + 1];
            state[2 * stage + 1] = g[2] * sample - g[4] * out;
            sample = out;
        }
        samples[i] = sample;
    }
    for (int i = 0; i < 6; i++)
        memory[i] = state[i];
}

void count_escapes(int *counts, int width, int height, double left, double top, double step,
                   int limit)
{
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            double real = 0;
            double imaginary = 0;
            int count = 0;
            for (; count < limit && real * real + imaginary * imaginary < 4; count++) {
                double next = real * real - imaginary * imaginary + left + column * step;
                imaginary = 2 * real * imaginary + top + row * step;
                real = next;
            }
            counts[row * width + column] = count;
        }
    }
}

void butterflies(double *real, double *imaginary, size_t count, const double *cosines,
                 const double *sines)
{
    for (size_t half = 1, stride = count / 2; half < count; half *= 2, stride /= 2) {
        for (size_t start = 0; start < count; start += 2 * half) {
            for (size_t i = start; i < start + half; i++) {
                double cosine = cosines[(i - start) * stride];
                double sine = sines[(i - start) * stride];
                double x = real[i + half] * cosine - imaginary[i + half] * sine;
                double y = real[i + half] * sine + imaginary[i + half] * cosine;
                real[i + half] = real[i] - x;
                imaginary[i + half] = imaginary[i] - y;
                real[i] += x;
                imaginary[i] += y;
            }
        }
    }
}
