// With the arguments FOLDER CASE IMPORTER, runs a case and prints its figures. With none, prints the declarations.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Ragsmith;
using Ragsmith.Core;

static class Program
{
    public static string Folder, Profile;
    static bool failed;

    public static void Expect(string what, double value, double low, double high)
    {
        bool good = value >= low && value <= high;
        Console.WriteLine($"{(good ? "" : "WRONG ")}{what}: {value:G4}, from {low:G4} to {high:G4}");
        failed |= !good;
    }

    public static void Expect(string what, bool holds) => Expect(what, holds ? 1 : 0, 1, 1);

    static int Main(string[] arguments)
    {
        if (arguments.Length == 0) return PrintDeclarations();
        Folder = arguments[0];
        Profile = File.ReadAllText(Path.Combine(Folder, "sample.ragdoll.json"));
        var method = typeof(LevelCases).GetMethod(arguments[1]) ?? typeof(CharacterCases).GetMethod(arguments[1]);
        using (var engine = new Engine())
        {
            method.Invoke(null, new object[] { engine, new Model(arguments[2]) });
            Expect("warnings " + string.Join(" ", engine.Warnings), engine.Warnings.Count, 0, 0);
        }
        Expect("handles left", Native.ragsmithHandleCount(), 0, 0);
        return failed ? 1 : 0;
    }

    // In the form in which the Python test has a C program print those of the header.
    static int PrintDeclarations()
    {
        var values = new[] { typeof(Vec3), typeof(Quat), typeof(Frame), typeof(Motion), typeof(Control),
                             typeof(Behaviours), typeof(Posture) };
        foreach (var type in typeof(Native).GetNestedTypes().Concat(values))
        {
            if (type.IsEnum)
            {
                foreach (var value in Enum.GetValues(type)) Console.WriteLine($"{value} = {(int)value}");
                continue;
            }
            Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)}");
            foreach (var field in type.GetFields(BindingFlags.Public | BindingFlags.Instance))
                Console.WriteLine($"{type.Name}.{field.Name} {Marshal.OffsetOf(type, field.Name)} "
                                  + Kind(field.FieldType));
        }
        Console.WriteLine($"None = {Native.None}");
        foreach (var method in typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            Marshal.Prelink(method);
            var parameters = method.GetParameters().Select(each => $"{Kind(each.ParameterType)} {each.Name}");
            Console.WriteLine($"{Kind(method.ReturnType)} {method.Name}({string.Join(", ", parameters)})");
        }
        return 0;
    }

    static string Kind(Type type) =>
        type.HasElementType ? Kind(type.GetElementType()) + "*" : type.IsEnum ? "Int32" : type.Name;
}
