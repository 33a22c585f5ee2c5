// What the core asks of the engine's level.
using System.Collections.Generic;

namespace Ragsmith.Core
{
    interface IScene
    {
        Vec3 Gravity { get; }

        /// <summary>Seconds from the engine's last physics step to the end of this frame.</summary>
        float PhysicsLag { get; }

        /// <summary>Adds what a region holds on the layers of `mask`, as the same objects each frame.</summary>
        void Find(Region region, int mask, HashSet<ISolid> found);

        void Warn(ISolid solid, string message);
    }

    /// <summary>A collider that nothing can push, or a loose body with all of its colliders.</summary>
    interface ISolid
    {
        /// <summary>The engine's object, for events.</summary>
        object Source { get; }

        /// <summary>Says how it is now, and adds its parts, placed in the result's frame.</summary>
        SolidState Describe(List<Part> parts);
    }

    interface ILooseSolid : ISolid
    {
        Region Bounds { get; }

        /// <summary>An impulse through the centre of mass, and an angular one about it, in the world.</summary>
        void Push(Vec3 linear, Vec3 angular);
    }

    struct SolidState
    {
        /// <summary>A loose body's is that of its centre of mass and principal axes. Others give a frame.</summary>
        public Motion Motion;
        public float Mass;     // Kilograms; 0 unless it is loose.
        public Vec3 Inertia;   // A moment of 0 is infinite, as in Unity.
        public int Layers;     // A bit for each of Unity's.
        public float Friction; // Multiplies that of the ragdoll's body.
    }

    static class Layers
    {
        // The library has 30 bits for Unity's 32 layers, and takes a mask of 0 for all. So layers 28 to 31 share a
        // bit, and the last is in each mask and on no collider.
        const uint Shared = 1u << 28, Unused = 1u << 29;

        public static uint OfCollider(int layers) => (uint)layers % Shared | ((uint)layers >= Shared ? Shared : 0);
        public static uint OfRagdoll(int mask) => OfCollider(mask) | Unused;
    }
}
