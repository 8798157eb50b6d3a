#nullable enable
using System;

namespace Wildkin
{
    /// <summary>A refusal, in words for a person, or the loss of the server.</summary>
    public sealed class WildkinException : Exception
    {
        public WildkinException(string message, Exception? cause = null) : base(message, cause) { }
    }
}
