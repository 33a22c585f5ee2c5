using System;

namespace Ragsmith
{
    /// <summary>The library has refused a call, which changed nothing. The message has the cause and remedy.</summary>
    public sealed class RagsmithException : Exception
    {
        /// <summary>Stays the same when the message's words change.</summary>
        public string Code { get; }

        public RagsmithException(string code, string message) : base(message) { Code = code; }
    }
}
