using System;
using System.Collections.Generic;

namespace Ragsmith.Core
{
    /// <summary>Keeps the solids near ragdolls in the library's world, and what ragdolls did to loose ones.</summary>
    sealed class Level : IDisposable
    {
        /// <summary>Seconds for which an unused shape is kept, since a large mesh takes long to make.</summary>
        public const float Patience = 10;

        const float Footing = 0.1f; // Metres around a loose body in which to look for what holds it up.

        readonly IScene scene;
        readonly Recent<Shape, ulong> shapes;
        readonly Recent<ISolid, Mirror> mirrors;
        readonly HashSet<ISolid> found = new HashSet<ISolid>(), near = new HashSet<ISolid>();
        readonly Dictionary<ulong, Mirror> byHandle = new Dictionary<ulong, Mirror>();

        public Level(IScene scene, ulong world)
        {
            this.scene = scene;
            shapes = new Recent<Shape, ulong>(shape => shape.Create(), handle => Calls.Destroy(ref handle));
            mirrors = new Recent<ISolid, Mirror>(solid => new Mirror(solid, world, shapes), old => old.Dispose());
        }

        /// <summary>Asks for a region in the next `Update`.</summary>
        public void Include(Region region, int mask)
        {
            found.Clear();
            scene.Find(region, mask, found);
            foreach (var solid in found)
            {
                near.Add(solid);
                var loose = solid as ILooseSolid;
                if (loose != null) scene.Find(loose.Bounds.Grown(Footing), mask, near);
            }
        }

        /// <summary>Before a step. What was not included leaves at once, as it may have been destroyed.</summary>
        public void Update(float seconds)
        {
            byHandle.Clear();
            foreach (var solid in near)
            {
                var mirror = mirrors[solid];
                try { mirror.Update(seconds, scene.PhysicsLag); }
                catch (RagsmithException error) { scene.Warn(solid, "Ragdolls pass through it. " + error.Message); }
                if (mirror.Handle != 0) byHandle.Add(mirror.Handle, mirror);
            }
            near.Clear();
            mirrors.Age(1, 0);
            shapes.Age(seconds, Patience);
        }

        /// <summary>After a step.</summary>
        public void TakeImpulses()
        {
            foreach (var mirror in byHandle.Values) mirror.TakeImpulse();
        }

        /// <summary>Before the engine's own physics step.</summary>
        public void PushBack()
        {
            foreach (var mirror in byHandle.Values) mirror.PushBack();
        }

        /// <summary>The engine's object for a collider of the last step, or null.</summary>
        public object SourceOf(ulong collider) =>
            byHandle.ContainsKey(collider) ? byHandle[collider].Solid.Source : null;

        public void Dispose()
        {
            mirrors.Dispose();
            shapes.Dispose();
        }
    }
}
