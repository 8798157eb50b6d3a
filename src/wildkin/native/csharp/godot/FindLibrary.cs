#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Wildkin.Native
{
    static partial class Api
    {
        /// <summary>
        /// In the editor, the library is loaded from this add-on. An exported game has it beside its own
        /// code, where Wildkin.props puts it and .NET finds it unaided.
        /// </summary>
        static partial void FindLibrary() =>
            AssemblyLoadContext.GetLoadContext(typeof(Api).Assembly)!.ResolvingUnmanagedDll += (_, name) =>
                name == Library && NativeLibrary.TryLoad(PathInAddOn(), out var library) ? library : IntPtr.Zero;

        static string PathInAddOn()
        {
            var isArm = RuntimeInformation.ProcessArchitecture == Architecture.Arm64;
            var file = OperatingSystem.IsWindows() ? "windows/wildkin.dll"
                : OperatingSystem.IsMacOS() ? (isArm ? "macos" : "macos-intel") + "/libwildkin.dylib"
                : (isArm ? "linux-arm" : "linux") + "/libwildkin.so";
            return Godot.ProjectSettings.GlobalizePath("res://addons/wildkin/libraries/" + file);
        }
    }
}
