using System;
using System.Collections.Generic;

namespace Ragsmith.Core
{
    /// <summary>Makes a value for each key, and drops it once it has not been asked for in a while.</summary>
    sealed class Recent<TKey, TValue> : IDisposable
    {
        sealed class Entry
        {
            public TValue Value;
            public float Idle; // Seconds.
        }

        readonly Dictionary<TKey, Entry> entries = new Dictionary<TKey, Entry>();
        readonly List<TKey> stale = new List<TKey>();
        readonly Func<TKey, TValue> make;
        readonly Action<TValue> drop;

        public Recent(Func<TKey, TValue> make, Action<TValue> drop = null)
        {
            this.make = make;
            this.drop = drop;
        }

        public TValue this[TKey key]
        {
            get
            {
                Entry entry;
                if (!entries.TryGetValue(key, out entry)) entries.Add(key, entry = new Entry { Value = make(key) });
                entry.Idle = 0;
                return entry.Value;
            }
        }

        /// <summary>Counts as asking for it.</summary>
        public void Keep(TKey key) => entries[key].Idle = 0;

        /// <summary>Drops what has been idle for longer than `patience`, and then lets `seconds` pass.</summary>
        public void Age(float seconds, float patience)
        {
            foreach (var pair in entries)
            {
                if (pair.Value.Idle > patience) stale.Add(pair.Key);
                pair.Value.Idle += seconds;
            }
            foreach (var key in stale)
            {
                drop?.Invoke(entries[key].Value);
                entries.Remove(key);
            }
            stale.Clear();
        }

        public void Dispose() => Age(0, -1);
    }
}
