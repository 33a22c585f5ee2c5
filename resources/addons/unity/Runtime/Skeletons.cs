using System.Collections.Generic;
using System.Linq;
using Ragsmith.Core;
using UnityEngine;

namespace Ragsmith
{
    /// <summary>Finds a character's skeleton among its transforms.</summary>
    static class Skeletons
    {
        /// <summary>The object whose space the clips are in.</summary>
        public static Transform ModelOf(Transform top)
        {
            var animator = top.GetComponentInChildren<Animator>(true);
            return animator != null ? animator.transform : top;
        }

        /// <summary>Takes whole branches, since a body may be on a bone that no skin lists.</summary>
        public static Skeleton Find(Transform top)
        {
            var model = ModelOf(top);
            var skins = model.GetComponentsInChildren<SkinnedMeshRenderer>(true)
                .Where(skin => skin.sharedMesh != null).OrderByDescending(skin => skin.bones.Length).ToList();
            var bound = BindPose(skins);
            var bones = Enumerable.Range(0, model.childCount).Select(model.GetChild)
                .Where(branch => bound.Count == 0 || bound.Keys.Any(bone => bone.IsChildOf(branch)))
                .SelectMany(Branch).ToList();
            return new Skeleton(new Bone(top, top), new Bone(model, top),
                                bones.Select(bone => (IBone)new Bone(bone, top)).ToArray(),
                                bones.Select(bone => bones.IndexOf(bone.parent)).ToArray(),
                                bones.Select(bone => bound.ContainsKey(bone) ? bound[bone] : (Frame?)null).ToArray(),
                                skins.Select(skin => skin.sharedMesh).FirstOrDefault());
        }

        static IEnumerable<Transform> Branch(Transform bone) =>
            Enumerable.Range(0, bone.childCount).Select(bone.GetChild).SelectMany(Branch).Prepend(bone);

        // Each mesh is bound in its own space. Their renderers' transforms bring them into one.
        static Dictionary<Transform, Frame> BindPose(List<SkinnedMeshRenderer> skins)
        {
            var bound = new Dictionary<Transform, Frame>();
            foreach (var skin in skins)
            {
                var bones = skin.bones;
                var bonesFromMesh = skin.sharedMesh.bindposes;
                for (int i = 0; i < bones.Length && i < bonesFromMesh.Length; i++)
                {
                    if (bones[i] == null || bound.ContainsKey(bones[i])) continue;
                    var place = skin.transform.localToWorldMatrix * bonesFromMesh[i].inverse;
                    bound.Add(bones[i], Conversions.FrameOf(place.MultiplyPoint3x4(Vector3.zero), place.rotation));
                }
            }
            return bound;
        }
    }
}
