#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Http;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Wildkin
{
    /// <summary>The socket and the HTTP routes. Use them only within InTurn.</summary>
    sealed class Connection : IDisposable
    {
        const int Protocol = 1;
        const int MostRequestBytes = 2 << 20; // far past this, the server would close the connection

        readonly Uri address;
        readonly ClientWebSocket socket = new ClientWebSocket();
        readonly HttpClient http = new HttpClient(new HttpClientHandler { UseProxy = false });
        readonly byte[] chunk = new byte[1 << 16];
        readonly MemoryStream message = new MemoryStream();
        readonly object turns = new object();
        Task lastTurn = Task.CompletedTask;
        JsonValue layouts = JsonValue.Null;

        public Connection(string address) => this.address = new Uri(address);

        /// <summary>Does work off the caller's thread, after all that was asked for before it.</summary>
        public Task<T> InTurn<T>(Func<Task<T>> work)
        {
            lock (turns)
            {
                var turn = lastTurn.ContinueWith(_ => Guarded(work), TaskScheduler.Default).Unwrap();
                lastTurn = turn;
                return turn;
            }
        }

        async Task<T> Guarded<T>(Func<Task<T>> work)
        {
            try
            {
                return await work();
            }
            catch (Exception error) when (error is WebSocketException or HttpRequestException
                or IOException or ObjectDisposedException or OperationCanceledException)
            {
                throw new WildkinException(
                    $"The server at {address.Authority} can't be reached: {error.Message}", error);
            }
        }

        public async Task Open()
        {
            socket.Options.Proxy = null;
            await socket.ConnectAsync(address, CancellationToken.None);
            await Receive();
            var hello = Parsed(message.ToArray())["hello"];
            if (hello["protocol"].Whole != Protocol)
                throw new WildkinException(
                    $"The server speaks protocol {hello["protocol"]}, and this client {Protocol}.");
            layouts = hello["layouts"];
        }

        public async Task<JsonValue> Ask(string ask, params (string, JsonValue?)[] fields) =>
            await Exchange(ask, fields) == WebSocketMessageType.Text
                ? Parsed(message.ToArray())["reply"]
                : throw new WildkinException($"The reply to {ask} is binary. Use AskTables.");

        public async Task<Tables> AskTables(string ask, params (string, JsonValue?)[] fields)
        {
            if (await Exchange(ask, fields) == WebSocketMessageType.Binary)
                return new Tables(layouts[ask], message.ToArray());
            Parsed(message.ToArray());
            throw new WildkinException($"The reply to {ask} is JSON. Use Ask.");
        }

        public async Task<byte[]> Download(string path)
        {
            using var response = await http.GetAsync(Route(path));
            if (response.StatusCode == HttpStatusCode.NotFound) Parsed(await response.Content.ReadAsByteArrayAsync());
            return await response.EnsureSuccessStatusCode().Content.ReadAsByteArrayAsync();
        }

        public async Task<JsonValue> Upload(string path, byte[] file)
        {
            using var response = await http.PostAsync(Route(path), new ByteArrayContent(file));
            return Parsed(await response.EnsureSuccessStatusCode().Content.ReadAsByteArrayAsync());
        }

        public void Dispose()
        {
            socket.Dispose();
            http.Dispose();
        }

        // The address's query holds any token.
        Uri Route(string path) => new UriBuilder(address) { Scheme = "http", Path = path }.Uri;

        async Task<WebSocketMessageType> Exchange(string ask, (string, JsonValue?)[] fields)
        {
            var request = JsonValue.Object(fields.Prepend(("ask", ask)).ToArray());
            var bytes = new ArraySegment<byte>(Encoding.UTF8.GetBytes(request.ToString()));
            if (bytes.Count > MostRequestBytes)
                throw new WildkinException($"This {ask} is over {MostRequestBytes >> 20} MiB. Send it in pieces.");
            await socket.SendAsync(bytes, WebSocketMessageType.Text, true, CancellationToken.None);
            return await Receive();
        }

        async Task<WebSocketMessageType> Receive()
        {
            message.SetLength(0);
            while (true)
            {
                var part = await socket.ReceiveAsync(new ArraySegment<byte>(chunk), CancellationToken.None);
                if (part.MessageType == WebSocketMessageType.Close)
                    throw new IOException($"It closed the connection ({part.CloseStatus}).");
                message.Write(chunk, 0, part.Count);
                if (part.EndOfMessage) return part.MessageType;
            }
        }

        /// <summary>Throws if it is a refusal.</summary>
        static JsonValue Parsed(byte[] bytes)
        {
            var answer = JsonValue.Parse(Encoding.UTF8.GetString(bytes));
            return answer.Fields.TryGetValue("error", out var error)
                ? throw new WildkinException(error.Text)
                : answer;
        }
    }
}
