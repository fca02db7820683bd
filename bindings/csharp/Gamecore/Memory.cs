// Passes text, arrays and the caller's own structs to and from C.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Gamecore {
    /// <summary>A C string in a struct. One from the library is good for as long as its source.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Text {
        public byte* Bytes;

        public override string ToString() => Decode(Bytes) ?? "";

        internal static string Decode(byte* bytes) {
            if (bytes == null) return null;
            int length = 0;
            while (bytes[length] != 0) length++;
            return Encoding.UTF8.GetString(bytes, length);
        }

        internal static string Decode(byte[] bytes) => Encoding.UTF8.GetString(bytes);

        internal static byte[] Encode(string text) {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("Text must not hold a NUL character.");
            return Encoding.UTF8.GetBytes(text + "\0");
        }
    }

    internal static class Arrays {
        /// <summary>The room given to an output of unknown length. A longer one takes a second call.</summary>
        public const int FirstGuess = 256;

        /// <summary>How many items to read from arrays that go together: `count`, or all of them if it is -1.</summary>
        public static int Count(int count, Array first, Array second = null, Array third = null) {
            int shortest = Capacity(first, second, third);
            if (count < -1 || count > shortest) throw new ArgumentOutOfRangeException(nameof(count));
            if (count >= 0) return count;
            if (first?.Length > shortest || second?.Length > shortest || third?.Length > shortest)
                throw new ArgumentException("The arrays must be of one length.");
            return shortest;
        }

        /// <summary>The length of the shortest array that is not null, or 0.</summary>
        public static int Capacity(Array first, Array second = null, Array third = null) {
            const int none = int.MaxValue;
            int shortest = Math.Min(first?.Length ?? none, Math.Min(second?.Length ?? none, third?.Length ?? none));
            return shortest == none ? 0 : shortest;
        }

        public static void RequireRoom(Array output, long needed) {
            if (output?.Length < needed)
                throw new ArgumentException($"An output has room for {output.Length} items, and needs {needed}.");
        }

        public static int Index(int index, int length) {
            if (index < 0 || index >= length) throw new IndexOutOfRangeException();
            return index;
        }
    }

    /// <summary>Holds an array still, where `fixed` cannot because its type is generic.</summary>
    internal unsafe struct Pinned : IDisposable {
        private GCHandle handle;

        public Pinned(Array array) {
            handle = array?.Length > 0 ? GCHandle.Alloc(array, GCHandleType.Pinned) : default(GCHandle);
        }

        public void* Address => handle.IsAllocated ? (void*)handle.AddrOfPinnedObject() : null;

        public void Dispose() {
            if (handle.IsAllocated) handle.Free();
        }
    }

    /// <summary>Holds the arrays and strings that a desc points to, until the library has copied them.</summary>
    internal sealed unsafe class Pins : IDisposable {
        private readonly List<Pinned> pins = new List<Pinned>();

        public void* Add(Array array) {
            pins.Add(new Pinned(array));
            return pins[pins.Count - 1].Address;
        }

        public Text Add(string text) => new Text { Bytes = (byte*)Add(Text.Encode(text)) };

        public void Dispose() {
            foreach (Pinned pin in pins) pin.Dispose();
        }
    }

    /// <summary>Copies one of the caller's structs, which must be blittable, with no garbage.</summary>
    internal static unsafe class Plain<T> where T : struct {
        [ThreadStatic] private static T[] box;
        private static int size;

        public static int Size {
            get {
                if (size > 0) return size;
                var two = new T[2];
                using (new Pinned(two)) {
                    return size = (int)((byte*)Marshal.UnsafeAddrOfPinnedArrayElement(two, 1) -
                                        (byte*)Marshal.UnsafeAddrOfPinnedArrayElement(two, 0));
                }
            }
        }

        public static T Read(void* source) => Read(source, Size);

        /// <summary>Reads the first `length` bytes of a T, and leaves the rest zero.</summary>
        public static T Read(void* source, int length) {
            T[] one = box ?? (box = new T[1]);
            one[0] = default(T);
            using (var pin = new Pinned(one)) Buffer.MemoryCopy(source, pin.Address, Size, length);
            return one[0];
        }

        public static void Write(void* target, T value) {
            T[] one = box ?? (box = new T[1]);
            one[0] = value;
            using (var pin = new Pinned(one)) Buffer.MemoryCopy(pin.Address, target, Size, Size);
        }
    }
}
