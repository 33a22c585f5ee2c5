using System.Collections.Generic;
using Ragsmith.Core;
using UnityEngine;

namespace Ragsmith
{
    /// <summary>A box, sphere, capsule or mesh collider. Any other has no parts.</summary>
    sealed class ColliderSolid : ISolid
    {
        const float UsualFriction = 0.6f; // Unity's, with no material.

        readonly Collider collider;
        readonly Recent<Mesh, MeshSource> meshes;

        public ColliderSolid(Collider collider, Recent<Mesh, MeshSource> meshes)
        {
            this.collider = collider;
            this.meshes = meshes;
        }

        public object Source => collider;

        public SolidState Describe(List<Part> parts)
        {
            var scale = collider.transform.lossyScale.ToCore();
            if (collider is BoxCollider box)
                parts.Add(Part.Box(box.center.ToCore(), box.size.ToCore(), scale));
            else if (collider is SphereCollider sphere)
                parts.Add(Part.Sphere(sphere.center.ToCore(), sphere.radius, scale));
            else if (collider is CapsuleCollider capsule)
                parts.Add(Part.Capsule(capsule.center.ToCore(), capsule.radius, capsule.height, capsule.direction,
                                       scale));
            else if (collider is MeshCollider mesh && mesh.sharedMesh != null)
                meshes[mesh.sharedMesh].AddPart(parts, mesh.convex, scale);
            return StateOf(collider, Conversions.FrameOf(collider.transform));
        }

        /// <summary>All ragdolls share a world, so a collider mirrored for one would also trap its owner.</summary>
        public static bool IsOfCharacter(Collider collider) =>
            collider is CharacterController || collider.GetComponentInParent<Ragdoll>() != null;

        public static SolidState StateOf(Collider collider, Frame frame)
        {
            var material = collider.sharedMaterial;
            return new SolidState
            {
                Motion = new Core.Motion { frame = frame }, Layers = 1 << collider.gameObject.layer,
                Friction = material != null ? material.dynamicFriction / UsualFriction : 1
            };
        }
    }
}
