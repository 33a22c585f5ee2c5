using System.IO;
using UnityEditor.AssetImporters;

namespace Ragsmith
{
    /// <summary>Makes a `RagdollProfile` of each NAME.ragdoll.json.</summary>
    [ScriptedImporter(1, "ragdoll.json")]
    public sealed class ProfileImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var profile = RagdollProfile.FromText(File.ReadAllText(context.assetPath));
            context.AddObjectToAsset("profile", profile);
            context.SetMainObject(profile);
        }
    }
}
