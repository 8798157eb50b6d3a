#nullable enable
using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Wildkin
{
    /// <summary>`wildkin serve`, as a child of your game. It ends when your game does, even by a crash.</summary>
    public sealed class Server : IDisposable
    {
        const int MostLogLetters = 8000;

        readonly Process process;
        readonly StreamWriter input;
        readonly StringBuilder log = new();

        Server(Process process) => (this.process, input) = (process, process.StandardInput);

        /// <summary>For World.Connect.</summary>
        public string Address { get; private set; } = "";

        /// <summary>The latest of its warnings and faults.</summary>
        public string Log
        {
            get { lock (log) return log.ToString().Trim(); }
        }

        /// <remarks>Unity's IL2CPP can't start a process: build with Mono.</remarks>
        /// <param name="program">The path of `wildkin`, or of the one in a shipped folder.</param>
        /// <param name="arguments">A scenario or a save, and options such as "--seed", "7".</param>
        public static Task<Server> Launch(string program, params string[] arguments) => Task.Run(async () =>
        {
            var words = new[] { "serve", "--child", "--port", "0" }.Concat(arguments);
            var server = new Server(Started(program, string.Join(" ", words.Select(Quoted))));
            var process = server.process;
            process.ErrorDataReceived += (_, line) => server.Note(line.Data);
            process.BeginErrorReadLine();
            if (await process.StandardOutput.ReadLineAsync() is string ready)
            {
                server.Address = JsonValue.Parse(ready)["address"].Text;
                return server;
            }
            process.WaitForExit();
            server.Dispose();
            throw new WildkinException($"The server did not start. {server.Log}");
        });

        /// <summary>Ends the server, which saves nothing unasked.</summary>
        public void Dispose()
        {
            input.Dispose();
            process.Dispose();
        }

        void Note(string? line)
        {
            lock (log)
            {
                log.AppendLine(line);
                log.Remove(0, Math.Max(0, log.Length - MostLogLetters));
            }
        }

        static Process Started(string program, string arguments)
        {
            var start = new ProcessStartInfo(program, arguments)
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardInput = true, // the server ends when this closes
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            };
            try
            {
                return Process.Start(start)!;
            }
            catch (Win32Exception error)
            {
                throw new WildkinException($"{program} can't be run: {error.Message}", error);
            }
        }

        // By Windows' rules, which .NET follows everywhere: a backslash is special only before a quote.
        static string Quoted(string word) =>
            "\"" + Regex.Replace(Regex.Replace(word, @"(\\*)""", @"$1$1\"""), @"(\\+)\z", "$1$1") + "\"";
    }
}
