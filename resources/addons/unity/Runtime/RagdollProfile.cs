using UnityEngine;

namespace Ragsmith
{
    /// <summary>A NAME.ragdoll.json as an asset. The library reads it when a character first needs it.</summary>
    public sealed class RagdollProfile : ScriptableObject
    {
        [SerializeField, HideInInspector] string text;

        public string Text => text;

        public static RagdollProfile FromText(string text)
        {
            var profile = CreateInstance<RagdollProfile>();
            profile.text = text;
            return profile;
        }
    }
}
