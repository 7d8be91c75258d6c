#include <cstdio>

template <typename Number> __attribute__((noinline)) Number checked(Number value)
{
    if (value > 5)
        throw int(value);
    return value + 1;
}

namespace shapes
{
struct Box {
    int size;
    __attribute__((noinline)) bool operator<(const Box &other) const;
};

bool Box::operator<(const Box &other) const
{
    return size < other.size;
}
} // namespace shapes

int main(int count, char **)
{
    int total = count * 7;
    try {
        for (int i = count;; i++)
            total += checked<int>(i) + int(checked<double>(i));
    } catch (int thrown) {
        std::printf("%d %d %d\n", thrown, total, shapes::Box{total} < shapes::Box{count});
    }
}
