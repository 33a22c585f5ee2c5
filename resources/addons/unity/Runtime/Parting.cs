using System.Collections.Generic;
using System.Linq;
using Ragsmith.Core;
using UnityEngine;

namespace Ragsmith
{
    /// <summary>
    /// Draws a character's skins in pieces. Each piece has a renderer with its own triangles, in which the bones of
    /// other pieces are bound to the bone at the cut. Unity then draws it with no more help.
    /// </summary>
    sealed class Parting
    {
        readonly List<SkinnedMeshRenderer> hidden = new List<SkinnedMeshRenderer>();
        readonly List<SkinnedMeshRenderer> copies = new List<SkinnedMeshRenderer>();
        readonly List<Mesh> meshes = new List<Mesh>();

        /// <summary>With the bones as they are drawn. One piece is a whole character.</summary>
        public void Show(Transform top, Skeleton skeleton, Piece[] pieces)
        {
            Mend();
            if (pieces.Length < 2) return;
            var bones = skeleton.Bones.Select(bone => ((Bone)bone).Transform).ToList();
            foreach (var skin in top.GetComponentsInChildren<SkinnedMeshRenderer>(false))
            {
                if (!skin.enabled || skin.sharedMesh == null || skin.bones.Length == 0) continue;
                if (skin.sharedMesh.isReadable) Part(skin, bones, pieces);
                else Debug.LogWarning($"\"{skin.name}\" cannot part at a cut. Tick Read/Write on its model.", skin);
            }
        }

        public void Mend()
        {
            foreach (var skin in hidden.Where(skin => skin != null)) skin.enabled = true;
            foreach (var copy in copies.Where(copy => copy != null))
            {
                copy.sharedMesh = null; // It lasts to the end of the frame, and must not be taken for a skin.
                Object.Destroy(copy.gameObject);
            }
            foreach (var mesh in meshes) Object.Destroy(mesh);
            hidden.Clear();
            copies.Clear();
            meshes.Clear();
        }

        void Part(SkinnedMeshRenderer skin, List<Transform> bones, Piece[] pieces)
        {
            var whole = skin.sharedMesh;
            var bound = skin.bones.Select(bone => bone == null ? -1 : bones.IndexOf(bone)).ToArray();
            var skinning = whole.boneWeights;
            var owners = skinning.SelectMany(w => new[] { w.boneIndex0, w.boneIndex1, w.boneIndex2, w.boneIndex3 })
                .Select(bind => bound[bind]).ToArray();
            var weights = skinning.SelectMany(w => new[] { w.weight0, w.weight1, w.weight2, w.weight3 }).ToArray();
            var split = Enumerable.Range(0, whole.subMeshCount)
                .Select(subMesh => Piece.Split(pieces, whole.GetTriangles(subMesh), owners, weights)).ToArray();
            for (int piece = 0; piece < pieces.Length; piece++)
            {
                if (split.All(corners => corners[piece].Count == 0)) continue;
                var copy = Copy(skin);
                for (int subMesh = 0; subMesh < split.Length; subMesh++)
                    copy.sharedMesh.SetTriangles(split[subMesh][piece], subMesh);
                Rebind(copy, bound, bones, pieces[piece]);
            }
            skin.enabled = false;
            hidden.Add(skin);
        }

        SkinnedMeshRenderer Copy(SkinnedMeshRenderer skin)
        {
            var copy = new GameObject(skin.name) { layer = skin.gameObject.layer }.AddComponent<SkinnedMeshRenderer>();
            copy.transform.SetParent(skin.transform, false);
            copy.sharedMesh = Object.Instantiate(skin.sharedMesh);
            copy.sharedMaterials = skin.sharedMaterials;
            copy.bones = skin.bones;
            copy.updateWhenOffscreen = true; // A piece may lie far outside the whole skin's bounds.
            for (int shape = 0; shape < skin.sharedMesh.blendShapeCount; shape++)
                copy.SetBlendShapeWeight(shape, skin.GetBlendShapeWeight(shape));
            copies.Add(copy);
            meshes.Add(copy.sharedMesh);
            return copy;
        }

        static void Rebind(SkinnedMeshRenderer copy, int[] bound, List<Transform> bones, Piece piece)
        {
            var carriers = copy.bones;
            var bonesFromMesh = copy.sharedMesh.bindposes;
            for (int bind = 0; bind < bound.Length && bind < bonesFromMesh.Length; bind++)
            {
                int bone = bound[bind];
                if (bone < 0 || piece.Owns(bone) || bones[piece.Carriers[bone]] == null) continue;
                var move = piece.Moves[bone];
                carriers[bind] = bones[piece.Carriers[bone]];
                bonesFromMesh[bind] = carriers[bind].worldToLocalMatrix
                    * Matrix4x4.TRS(move.position.ToUnity(), move.rotation.ToUnity(), Vector3.one)
                    * bones[bone].localToWorldMatrix * bonesFromMesh[bind];
            }
            copy.sharedMesh.bindposes = bonesFromMesh;
            copy.bones = carriers;
        }
    }
}
