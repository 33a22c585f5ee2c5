using System;
using System.Collections.Generic;
using System.Linq;
using static Ragsmith.Core.Calls;

namespace Ragsmith.Core
{
    /// <summary>The library's copy of one solid. It is made anew when the solid's form changes.</summary>
    sealed class Mirror : IDisposable
    {
        const float JumpSpeed = 100; // m/s. What seems faster was put there, and must not fling a ragdoll.
        const float Locked = 1e4f;   // m²: the moment, for each kilogram, about an axis that cannot turn.

        public readonly ISolid Solid;
        readonly ulong world;
        readonly Recent<Shape, ulong> shapes;
        readonly List<Part> parts = new List<Part>(), latest = new List<Part>();
        SolidState state;
        bool moving;
        ulong handle;

        public Mirror(ISolid solid, ulong world, Recent<Shape, ulong> shapes)
        {
            Solid = solid;
            this.world = world;
            this.shapes = shapes;
        }

        /// <summary>0 while the solid has no parts, or ones that the library has refused.</summary>
        public ulong Handle => handle;

        /// <summary>Puts it where the solid was as this frame began. The engine has yet to apply `owed`.</summary>
        public void Update(float seconds, float physicsLag, Impulse owed)
        {
            latest.Clear();
            var now = Solid.Describe(latest);
            if (now.Mass > 0) now.Inertia = Finite(now.Inertia, now.Mass * Locked);
            var before = state;
            bool changed = !HasForm(now), wasMoving = moving;
            state = now;

            var motion = now.Mass > 0 ? Loose(now, physicsLag - seconds, owed)
                       : handle != 0 ? Between(before.Motion.frame, now.Motion.frame, seconds)
                       : now.Motion;
            motion = Hand.Flip(motion);
            moving = now.Mass > 0 || handle != 0 && !before.Motion.frame.Is(now.Motion.frame);
            if (changed) Create(motion);
            if (handle == 0) return;
            if (moving || wasMoving) Native.ragsmithMoveCollider(handle, ref motion).Check();
            foreach (var part in parts) shapes.Keep(part.Shape);
        }

        public Impulse TakeImpulse()
        {
            if (handle == 0 || state.Mass == 0) return default(Impulse);
            Vec3 linear, angular;
            Native.ragsmithTakeImpulse(handle, out linear, out angular).Check();
            return new Impulse { Linear = Hand.Flip(linear), Angular = Hand.FlipAxial(angular) };
        }

        public void Dispose() => Destroy(ref handle);

        bool HasForm(SolidState now)
        {
            if (now.Mass != state.Mass || now.Layers != state.Layers || now.Friction != state.Friction
                || !now.Inertia.Is(state.Inertia) || latest.Count != parts.Count) return false;
            for (int i = 0; i < parts.Count; i++)
                if (!latest[i].IsNear(parts[i])) return false;
            return true;
        }

        void Create(Motion motion)
        {
            Dispose();
            parts.Clear();
            parts.AddRange(latest);
            if (parts.Count == 0) return;
            var placed = parts.Select(part => new Native.Part
            {
                shape = shapes[part.Shape], frame = Hand.Flip(part.Frame)
            });
            using (var pins = new Pins())
            {
                var def = new Native.ColliderDef
                {
                    size = SizeOf<Native.ColliderDef>(), partCount = parts.Count, parts = pins.Add(placed.ToArray()),
                    motion = motion, mass = state.Mass, inertia = state.Inertia,
                    layers = Layers.OfCollider(state.Layers), hasMaterial = 1, friction = state.Friction,
                    restitution = state.Mass > 0 ? 0 : 1 // As with no material.
                };
                Native.ragsmithCreateCollider(world, ref def, out handle).Check();
            }
        }

        static Vec3 Finite(Vec3 inertia, float locked) =>
            new Vec3(inertia.x > 0 ? inertia.x : locked, inertia.y > 0 ? inertia.y : locked,
                     inertia.z > 0 ? inertia.z : locked);

        // Without what it is owed, it would be shoved again in each frame until the engine's next step.
        static Motion Loose(SolidState body, float secondsOn, Impulse owed)
        {
            var motion = body.Motion;
            var axes = motion.frame.rotation;
            motion.velocity += owed.Linear / body.Mass;
            motion.spin += axes * (axes.Inverse * owed.Angular / body.Inertia);
            motion.frame = motion.After(secondsOn);
            return motion;
        }

        static Motion Between(Frame from, Frame to, float seconds)
        {
            var travel = to.position - from.position;
            if (travel.Length >= JumpSpeed * seconds) return new Motion { frame = to };
            var turn = (to.rotation * from.rotation.Inverse).Turn;
            return new Motion { frame = from, velocity = travel / seconds, spin = turn / seconds };
        }
    }

    struct Impulse
    {
        public Vec3 Linear, Angular;
    }
}
