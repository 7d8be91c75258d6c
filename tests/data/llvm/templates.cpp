// Templates whose instances differ in more than their template arguments.
#define APART __attribute__((noinline))

template <class T> APART T my_operator(T x)
{
    return x * 3;
}

template <class T> APART T outer(T x)
{
    auto times = [x](T y) APART { return x * y; };
    return times(x + 1);
}

template <class T> struct Box {
    T value;
    APART operator T() const
    {
        return value;
    }
    template <class U> APART U operator<<(U x) const
    {
        return value << x;
    }
    template <class U> APART U get(U x) const
    {
        return [this](U y) APART { return value + y; }(x);
    }
    APART static void *operator new(decltype(sizeof 0), void *place)
    {
        return place;
    }
};

template <class T> APART auto compared(T x) -> decltype(x > 1)
{
    return x > 1;
}

#define INSTANCES(T)                        \
    template T my_operator(T);              \
    template T outer(T);                    \
    template struct Box<T>;                 \
    template T Box<T>::operator<<(T) const; \
    template T Box<T>::get(T) const;        \
    template bool compared(T);

INSTANCES(int)
INSTANCES(unsigned long)
