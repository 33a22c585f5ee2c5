using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Ragsmith.Core
{
    /// <summary>What each call of the library needs.</summary>
    static class Calls
    {
        public static void Check(this Native.Status status)
        {
            if (status == Native.Status.Ok) return;
            throw new RagsmithException(Text(Native.ragsmithErrorCode()), Text(Native.ragsmithError()));
        }

        public static void Destroy(ref ulong handle)
        {
            Native.ragsmithDestroy(handle).Check();
            handle = 0;
        }

        public static uint SizeOf<T>() => (uint)Marshal.SizeOf<T>();

        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static string Text(IntPtr utf8)
        {
            var bytes = new List<byte>();
            for (byte next; (next = Marshal.ReadByte(utf8, bytes.Count)) != 0;) bytes.Add(next);
            return Encoding.UTF8.GetString(bytes.ToArray());
        }
    }

    /// <summary>Holds arrays still while a struct points at them.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> pins = new List<GCHandle>();

        public IntPtr Add(Array array)
        {
            var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            pins.Add(pin);
            return pin.AddrOfPinnedObject();
        }

        public void Dispose()
        {
            foreach (var pin in pins) pin.Free();
            pins.Clear();
        }
    }
}
