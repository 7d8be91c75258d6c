// A method for each thing that lifting must handle. docs/importing.md says how to list it.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;

public interface IMeter
{
    long Read(long channel);
}

public abstract class Device
{
    public object Owner;
    public long First, Second;

    public abstract long Poll();
    public abstract double Blend(int index, double low, long scale, double high);
    public abstract void Adjust(ref Extent extent);
    public abstract int Parse(ReadOnlySpan<char> text, int radix);
}

public struct Extent
{
    public long Low, High, Step, Count, Spare;
}

public static class Sample
{
    public static int Subtract(int left, int right) => left - right;

    public static long Remainder(long value, long divisor) => value % divisor + value;

    public static uint Rotate(uint value, int count) => (value << count) | (value >> (32 - count));

    public static long Sum(int[] values, int count)
    {
        long sum = 0;
        for (int i = 0; i < count; i += 3)
            sum += values[i];
        return sum;
    }

    public static long Grid(Device device, int side)
    {
        long sum = 0;
        int row = 0;
        do
        {
            int column = 0;
            do
                sum += device.Poll();
            while (++column < side);
        } while (++row < side);
        return sum;
    }

    public static long Pressure(Device device)
    {
        long a = device.Poll(), b = device.Poll(), c = device.Poll(), d = device.Poll();
        long e = device.Poll(), f = device.Poll(), g = device.Poll(), h = device.Poll();
        long i = device.Poll(), j = device.Poll(), k = device.Poll();
        while (device.Poll() != 0)
        {
            if (a > k)
                (a, b) = (b + c, a ^ d);
            e += f * g;
            h -= i & j;
        }
        return a + b + e + h;
    }

    public static double Floats(Device device, double low, double high) =>
        device.Blend(1, high, 2, low) * low + high;

    public static long Many(long a, long b, long c, long d, long e, long f, long g, long h) =>
        a + b * c - d + e * f - g + h;

    public static long Choose(Device device, int choice)
    {
        switch (choice)
        {
            case 0: return device.First + 7;
            case 1: return device.Second * 5;
            case 2: return device.Poll() - 1;
            case 3: return device.First ^ device.Second;
            case 4: return device.First + 7;
            default: return -1;
        }
    }

    public static long Guard(Device device)
    {
        if (device.First < 0)
            throw (Exception)device.Owner;
        return device.Second;
    }

    public static long Catch(Device device, long fallback)
    {
        try
        {
            return device.Poll();
        }
        catch (InvalidOperationException)
        {
            return fallback;
        }
    }

    public static long Filter(Device device)
    {
        try
        {
            return device.Poll();
        }
        catch (Exception) when (device.First > 0)
        {
            return 0;
        }
    }

    // A handler within the finally keeps the JIT from copying it into the normal path.
    public static void Finally(Device device)
    {
        try
        {
            device.First = device.Poll();
        }
        finally
        {
            try
            {
                device.Poll();
            }
            catch (InvalidOperationException)
            {
                device.Second = 0;
            }
        }
    }

    public static long Forward(long channel, IMeter meter) => meter.Read(channel + 1);

    public static long Measure(IMeter meter, long channel) => meter.Read(channel) + channel;

    public static unsafe long Indirect(delegate*<long, long, long, long> function, long value) =>
        function(value, value + 1, 3) + 1;

    public static int Spans(Device device, ReadOnlySpan<char> text) => device.Parse(text, 10) + 1;

    public static void Adopt(Device device, object owner) => device.Owner = owner;

    public static void Clear(Device device, Device other)
    {
        device.Owner = null;
        other.Owner = null;
    }

    public static long Escape(Device device, long low, long high)
    {
        var extent = new Extent { Low = low, High = high, Step = low, Count = high, Spare = low };
        device.Adjust(ref extent);
        return extent.High + extent.Spare;
    }

    public static int Scratch(Device device, int length)
    {
        Span<char> text = stackalloc char[length];
        return device.Parse(text, 16) + length;
    }

    public static Vector512<int> Clamp(Vector512<int> values, Vector512<int> limits) =>
        Vector512.ConditionalSelect(Vector512.LessThan(values, limits), values + values, limits);

    public static long Direct(long value) => Opaque(value, 2.5) + value;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    public static long Opaque(long value, double scale) => (long)(value * scale);
}
