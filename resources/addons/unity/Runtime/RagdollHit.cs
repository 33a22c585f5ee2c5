using UnityEngine;

namespace Ragsmith
{
    /// <summary>Where a ray has met a ragdoll.</summary>
    public struct RagdollHit
    {
        public string body;
        public Transform bone;
        public Vector3 point;
        public float distance;

        /// <summary>The body's hit zone, and what it multiplies a hit's damage by.</summary>
        public string zone;
        public float damage;
    }

    /// <summary>A body has struck the level or another ragdoll.</summary>
    public struct RagdollImpact
    {
        public string body;

        /// <summary>A Collider, a loose Rigidbody or a Ragdoll.</summary>
        public Component other;
        public Vector3 point;

        /// <summary>From `other` toward the body.</summary>
        public Vector3 normal;

        /// <summary>In m/s and N·s, along the normal.</summary>
        public float speed, impulse;
    }
}
