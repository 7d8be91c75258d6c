// Has the JIT compile every non-generic method of the assemblies given, without calling any.
// An argument is a framework assembly's name or the path of a .dll.
// Its own methods are not optimised, which keeps them out of the corpus.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;

static class PrepareMethods
{
    const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public |
        BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    [MethodImpl(MethodImplOptions.NoOptimization)]
    static int Main(string[] assemblies)
    {
        foreach (string name in assemblies)
        {
            try
            {
                Prepare(name.EndsWith(".dll") ? Assembly.LoadFrom(name) : Assembly.Load(name));
            }
            catch (Exception error) when (error is IOException or BadImageFormatException)
            {
                Console.Error.WriteLine($"cannot load {name}: {error.Message.Trim()}");
                return 2;
            }
        }
        return 0;
    }

    [MethodImpl(MethodImplOptions.NoOptimization)]
    static void Prepare(Assembly assembly)
    {
        int refused = 0;
        foreach (Type type in LoadableTypes(assembly))
        {
            if (type == null || type.ContainsGenericParameters)
                continue;
            MethodBase[] methods = [.. type.GetConstructors(Declared), .. type.GetMethods(Declared)];
            foreach (MethodBase method in methods)
            {
                if (!TryPrepare(method))
                    refused++;
            }
        }
        if (refused > 0)
            Console.Error.WriteLine($"{assembly.GetName().Name}: the JIT refused {refused} methods");
    }

    [MethodImpl(MethodImplOptions.NoOptimization)]
    static Type[] LoadableTypes(Assembly assembly)
    {
        try
        {
            return assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException error)
        {
            return error.Types;
        }
    }

    [MethodImpl(MethodImplOptions.NoOptimization)]
    static bool TryPrepare(MethodBase method)
    {
        try
        {
            if (!method.ContainsGenericParameters && method.GetMethodBody() != null)
                RuntimeHelpers.PrepareMethod(method.MethodHandle);
            return true;
        }
        catch (Exception)
        {
            return false;
        }
    }
}
