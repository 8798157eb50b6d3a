#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Wildkin.Native
{
    /// <summary>A refusal, in words for a person.</summary>
    public sealed class WildkinException : Exception
    {
        public WildkinException(string message, Status status = Status.Invalid, Exception? cause = null)
            : base(message, cause) => Status = status;

        public Status Status { get; }
    }

    /// <summary>The functions of wildkin.h.</summary>
    static partial class Api
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal"; // these platforms link a library into the game
#else
        const string Library = "wildkin";
#endif

        static Api() => FindLibrary();

        /// <summary>For an engine that keeps the library where the runtime doesn't look.</summary>
        static partial void FindLibrary();

        public static Handle Open(byte[] bytes)
        {
            if (bytes == null) throw new WildkinException("The bytes of the world are null.");
            RequireLibrary();
            var message = new byte[MessageBytes];
            var status = wk_try_open(bytes, (UIntPtr)bytes.Length, out var opened, message);
            return status == Status.Ok ? new Handle(opened) : throw new WildkinException(Decode(message), status);
        }

        public static string Decode(byte[] text) => Encoding.UTF8.GetString(text, 0, Array.IndexOf(text, (byte)0));

        /// <summary>Another release may number its columns differently.</summary>
        static void RequireLibrary()
        {
            string? found;
            try
            {
                found = Marshal.PtrToStringAnsi(wk_version());
            }
            catch (Exception error) when (error is DllNotFoundException or BadImageFormatException)
            {
                throw new WildkinException(
                    "Wildkin's library for this platform was not found. `wildkin native --target` builds it.",
                    Status.Refused, error);
            }
            if (found != Release)
                throw new WildkinException(
                    $"The library is Wildkin {found}'s, but this binding is {Release}'s. Run `wildkin native` for each target.",
                    Status.OtherVersion);
        }
    }

    /// <summary>Closes a world once, and never during a call. It also closes one that was forgotten.</summary>
    sealed class Handle : SafeHandle
    {
        public Handle(IntPtr world) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(world);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Api.wk_close(handle);
            return true;
        }
    }

    /// <summary>Reads the library's text, and makes a string only of one that it has not seen.</summary>
    sealed class Texts
    {
        const int MostKept = 4096;

        readonly Dictionary<long, string> seen = new(64);
        byte[] bytes = new byte[Api.MessageBytes];
        char[] letters = new char[Api.MessageBytes];

        public string? Read(IntPtr text)
        {
            if (text == IntPtr.Zero) return null;
            var (size, hash) = (0, 0L);
            for (byte next; (next = Marshal.ReadByte(text, size)) != 0; size++) hash = unchecked(hash * 1099511628211 + next);
            if (size > bytes.Length) (bytes, letters) = (new byte[size], new char[size]);
            Marshal.Copy(text, bytes, 0, size);
            var count = Encoding.UTF8.GetChars(bytes, 0, size, letters, 0);
            if (seen.TryGetValue(hash, out var known) && WasJustRead(known, count)) return known;
            if (seen.Count == MostKept) seen.Clear();
            return seen[hash] = new string(letters, 0, count);
        }

        bool WasJustRead(string known, int count)
        {
            if (known.Length != count) return false;
            for (var place = 0; place < count; place++)
                if (known[place] != letters[place]) return false;
            return true;
        }
    }
}
