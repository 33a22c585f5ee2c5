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
        const float Still = 0.05f;   // m/s and rad/s.

        public readonly ISolid Solid;
        readonly ulong world;
        readonly Recent<Shape, ulong> shapes;
        readonly List<Part> parts = new List<Part>(), latest = new List<Part>();
        SolidState state;
        Vec3 owedLinear, owedAngular;
        bool moving, wasPushed;
        ulong handle;

        public Mirror(ISolid solid, ulong world, Recent<Shape, ulong> shapes)
        {
            Solid = solid;
            this.world = world;
            this.shapes = shapes;
        }

        /// <summary>0 while the solid has no parts, or ones that the library has refused.</summary>
        public ulong Handle => handle;

        /// <summary>Puts it where the solid was as this frame began.</summary>
        public void Update(float seconds, float physicsLag)
        {
            latest.Clear();
            var now = Solid.Describe(latest);
            if (now.Mass > 0) now = WithUsableMass(now);
            var before = state;
            bool changed = !HasForm(now), wasMoving = moving;
            state = now;

            var motion = now.Mass > 0 ? Loose(now, physicsLag - seconds)
                       : handle != 0 ? Between(before.Motion.frame, now.Motion.frame, seconds)
                       : now.Motion;
            motion = Hand.Flip(motion);
            moving = now.Mass > 0 || handle != 0 && !before.Motion.frame.Is(now.Motion.frame);
            if (changed) Create(motion);
            if (handle == 0) return;
            foreach (var part in parts) shapes.Keep(part.Shape);
            if (moving || wasMoving) Native.ragsmithMoveCollider(handle, ref motion).Check();
        }

        /// <summary>Notes what ragdolls did to it in the last step.</summary>
        public void TakeImpulse()
        {
            if (state.Mass == 0) return;
            Vec3 linear, angular;
            Native.ragsmithTakeImpulse(handle, out linear, out angular).Check();
            owedLinear += Hand.Flip(linear);
            owedAngular += Hand.FlipAxial(angular);
        }

        /// <summary>Hands that to the engine's body. One that is owed nothing is left to sleep.</summary>
        public void PushBack()
        {
            wasPushed = owedLinear.Length + owedAngular.Length > 0;
            if (wasPushed) ((ILooseSolid)Solid).Push(owedLinear, owedAngular);
            owedLinear = owedAngular = default(Vec3);
        }

        public void Dispose()
        {
            PushBack();
            Destroy(ref handle);
        }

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
            Destroy(ref handle);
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

        static SolidState WithUsableMass(SolidState body)
        {
            var each = body.Inertia / body.Mass;
            body.Inertia = new Vec3(each.x > 0 ? each.x : Locked, each.y > 0 ? each.y : Locked,
                                    each.z > 0 ? each.z : Locked) * body.Mass;
            return body;
        }

        // Without what it is owed, it would be shoved again in each frame until the engine's next step. But if the
        // last push has left it still, something holds it, as a floor holds a crate under a corpse.
        Motion Loose(SolidState body, float secondsOn)
        {
            var motion = body.Motion;
            if (wasPushed && motion.velocity.Length < Still && motion.spin.Length < Still) return motion;
            var axes = motion.frame.rotation;
            motion.velocity += owedLinear / body.Mass;
            motion.spin += axes * (axes.Inverse * owedAngular / body.Inertia);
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
}
