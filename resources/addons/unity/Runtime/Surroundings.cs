using System.Collections.Generic;
using Ragsmith.Core;
using UnityEngine;

namespace Ragsmith
{
    /// <summary>Finds the level's colliders in Unity's default physics scene.</summary>
    sealed class Surroundings : IScene
    {
        readonly Recent<Mesh, MeshSource> meshes = new Recent<Mesh, MeshSource>(mesh => new MeshSource(mesh));
        readonly Recent<TerrainCollider, Tiles> terrains =
            new Recent<TerrainCollider, Tiles>(terrain => new Tiles(new TerrainSource(terrain)));
        readonly Recent<Collider, ColliderSolid> colliders;
        readonly Recent<Rigidbody, BodySolid> bodies;
        Collider[] overlaps = new Collider[64];

        public Surroundings()
        {
            colliders = new Recent<Collider, ColliderSolid>(collider => new ColliderSolid(collider, meshes));
            bodies = new Recent<Rigidbody, BodySolid>(body => new BodySolid(body, colliders));
        }

        public Vec3 Gravity => Physics.gravity.ToCore();
        public float PhysicsLag => (float)(Time.timeAsDouble - Time.fixedTimeAsDouble);

        public void Find(Region region, int mask, HashSet<ISolid> found)
        {
            for (int i = 0, count = Overlap(region, mask); i < count; i++)
            {
                var collider = overlaps[i];
                if (ColliderSolid.IsOfCharacter(collider)) continue;
                var terrain = collider as TerrainCollider;
                var body = collider.attachedRigidbody;
                if (terrain != null) terrains[terrain].Find(region, found);
                else if (body != null && !body.isKinematic) found.Add(bodies[body]);
                else found.Add(colliders[collider]);
            }
        }

        public void Warn(ISolid solid, string message)
        {
            var source = (Object)solid.Source;
            Debug.LogWarning($"Ragsmith cannot use the collider of \"{source.name}\". {message}", source);
        }

        /// <summary>Forgets what no ragdoll has been near for a while.</summary>
        public void Age(float seconds)
        {
            meshes.Age(seconds, Level.Patience);
            terrains.Age(seconds, Level.Patience);
            colliders.Age(seconds, Level.Patience);
            bodies.Age(seconds, Level.Patience);
        }

        // A full buffer may have dropped some.
        int Overlap(Region region, int mask)
        {
            Vec3 half = (region.high - region.low) / 2, center = region.low + half;
            while (true)
            {
                int count = Physics.OverlapBoxNonAlloc(center.ToUnity(), half.ToUnity(), overlaps, Quaternion.identity,
                                                       mask, QueryTriggerInteraction.Ignore);
                if (count < overlaps.Length) return count;
                overlaps = new Collider[2 * count];
            }
        }
    }
}
