using System;
using static Ragsmith.Core.Calls;

namespace Ragsmith.Core
{
    /// <summary>One character's ragdoll, tied to its bones. All that it takes and gives is left-handed.</summary>
    sealed class Character : IDisposable
    {
        const float Reaches = 0.5f; // Metres, at the profile's size, that a limb may get beyond its speed in a frame.
        const float Looks = 1, LooksAhead = 0.4f; // Likewise, and seconds of travel, over which behaviours cast rays.
        const float HardHit = 0.3f; // m/s of the whole figure, which bring one that only flinches into the world.
        const float CalmSeconds = 1, FadeSeconds = 0.3f; // Until such a one is faded back into its animation.

        public readonly Rig Rig;
        public readonly Skeleton Skeleton;
        public readonly int Mask;

        /// <summary>The engine's object, for events.</summary>
        public object Source;
        public Living Living;

        readonly Frame[] pose; // Right-handed.
        Living entered;        // What the library was last told.
        Behaviours behaviours;
        float? calmFor;        // Seconds since it last staggered, while only a blow has it in the world.
        bool enabled = true, posed, rising, knownDead;
        int knownPieces = 1;   // 0 once those that were taken have been mended.
        ulong handle;

        public Character(ulong world, Rig rig, Skeleton skeleton, int mask)
        {
            Rig = rig;
            Skeleton = skeleton;
            Mask = mask;
            pose = skeleton.Read(new Frame[skeleton.Bones.Length]);
            using (var pins = new Pins())
            {
                var def = new Native.RagdollDef
                {
                    size = SizeOf<Native.RagdollDef>(), mask = Layers.OfRagdoll(mask),
                    boneCount = pose.Length, pose = pins.Add(pose)
                };
                Native.ragsmithCreateRagdoll(world, rig.Handle, ref def, out handle).Check();
            }
        }

        /// <summary>0 once it is disposed of.</summary>
        public ulong Handle => handle;

        public bool IsActive => State.active != 0;
        public bool IsAlive => State.alive != 0;
        public bool IsAtRest => State.atRest != 0;
        public Vec3 Velocity => Hand.Flip(State.velocity);
        public Posture Posture => State.posture;

        public Behaviours Behaviours
        {
            get { return behaviours; }
            set
            {
                if (value == behaviours) return;
                Rig.Screen(behaviours = value);
                Native.ragsmithSetBehaviours(handle, (uint)value).Check();
            }
        }

        /// <summary>Disabling it brings it back to life, out of the world and in its animation's pose.</summary>
        public bool Enabled
        {
            get { return enabled; }
            set
            {
                if (!value) Reset();
                enabled = value;
            }
        }

        Native.State State
        {
            get
            {
                var state = new Native.State { size = SizeOf<Native.State>() };
                Native.ragsmithGetState(handle, ref state).Check();
                return state;
            }
        }

        /// <summary>Before a step, once the bones are animated.</summary>
        public void Animate(float seconds)
        {
            // Entering the world after the new pose would put the ragdoll a step ahead.
            Prepare();
            Calm(seconds);
            var state = State;
            if (state.active == 0 || state.needsPoses != 0) GivePose(seconds);
        }

        /// <summary>All that an active one may touch in the next step.</summary>
        public Region Surroundings(float seconds)
        {
            var state = State;
            float around = behaviours != 0 && state.needsPoses != 0
                ? Looks * state.scale + LooksAhead * state.velocity.Length
                : Reaches * state.scale;
            return new Region(Hand.Flip(state.low), Hand.Flip(state.high)).Grown(around + 2 * state.topSpeed * seconds);
        }

        /// <summary>After a step.</summary>
        public void Draw()
        {
            var state = State;
            rising = state.rising != 0;
            if (state.changesPose == 0) return;
            if (state.posture == Posture.Staggering)
                Skeleton.WorldFromModel = new Frame(Hand.Flip(state.stray)) * Skeleton.WorldFromModel;
            Native.ragsmithReadPose(handle, pose, pose.Length).Check();
            Skeleton.Write(pose);
        }

        public void Die(Vec3? velocity = null, uint seed = 0)
        {
            Prepare();
            var handOver = new Native.HandOver
            {
                size = SizeOf<Native.HandOver>(), seed = seed, hasVelocity = velocity.HasValue ? 1 : 0,
                velocity = Hand.Flip(velocity.GetValueOrDefault()), behaviours = (uint)behaviours
            };
            Native.ragsmithDie(handle, ref handOver).Check();
            knownDead = true;
        }

        /// <summary>True once, after it has fallen and died by itself.</summary>
        public bool TakeFall()
        {
            if (knownDead || IsAlive) return false;
            return knownDead = true;
        }

        /// <summary>After `Draw`: the pieces of the skin, or null if they are those that it last gave.</summary>
        public Piece[] TakePieces()
        {
            if (!posed || State.pieceCount == knownPieces) return null;
            var pieces = new Piece[knownPieces = State.pieceCount];
            for (int i = 0; i < pieces.Length; i++)
            {
                var piece = pieces[i] = new Piece { Carriers = new int[pose.Length], Moves = new Frame[pose.Length] };
                Native.ragsmithReadPiece(handle, i, piece.Carriers, pose, pose.Length).Check();
                for (int bone = 0; bone < pose.Length; bone++)
                    piece.Moves[bone] = Hand.Flip(pose[bone]) * Skeleton.Bones[bone].World.Inverse;
            }
            return pieces;
        }

        public void Push(Vec3 velocity)
        {
            Prepare();
            Rouse();
            velocity = Hand.Flip(velocity);
            Native.ragsmithPush(handle, ref velocity).Check();
        }

        public void Hit(Vec3 impulse, Vec3? point = null, string body = null)
        {
            Prepare();
            if (impulse.Length >= HardHit * Rig.Mass) Rouse();
            impulse = Hand.Flip(impulse);
            var at = point.HasValue ? new[] { Hand.Flip(point.Value) } : null;
            Native.ragsmithHit(handle, Rig.BodyNamed(body), at, ref impulse).Check();
        }

        public void Blast(Vec3 center, float speed, float radius)
        {
            Prepare();
            center = Hand.Flip(center);
            var state = State;
            if (speed * (1 - ((state.low + state.high) / 2 - center).Length / radius) >= HardHit) Rouse();
            Native.ragsmithBlast(handle, ref center, speed, radius).Check();
        }

        public void SetControl(string part, Control control, float weight, float fadeSeconds)
        {
            Prepare();
            Native.ragsmithSetControl(handle, Utf8(part), control, weight, fadeSeconds).Check();
        }

        public void SetDrive(string part, string drive)
        {
            Prepare();
            Native.ragsmithSetDrive(handle, Utf8(part), Utf8(drive)).Check();
        }

        public void Reach(string chain, Vec3 target, float weight)
        {
            Prepare();
            target = Hand.Flip(target);
            Native.ragsmithReach(handle, Utf8(chain), ref target, weight).Check();
        }

        public void Release(string body)
        {
            Prepare();
            Native.ragsmithRelease(handle, Rig.BodyNamed(body)).Check();
        }

        /// <summary>One that only flinches enters the world for it, and stays there.</summary>
        public void Sever(string joint)
        {
            Prepare();
            if (!IsActive) Enter(Control.Animated);
            Native.ragsmithSever(handle, Utf8(joint)).Check();
            calmFor = null;
        }

        /// <summary>Moves the character's object, and the ragdoll with it.</summary>
        public void Teleport(Frame newFromOld)
        {
            Prepare();
            var shift = Hand.Flip(newFromOld);
            Native.ragsmithTeleport(handle, ref shift).Check();
            Skeleton.WorldFromModel = newFromOld * Skeleton.WorldFromModel;
        }

        /// <summary>
        /// Each action gives the bones the first pose of a clip, and one may be null. Moves the character's object to
        /// where it lies, and says whether the face-up clip is the one to play.
        /// </summary>
        public bool GetUp(Action showFaceUp, Action showFaceDown)
        {
            var result = new Native.Rising { size = SizeOf<Native.Rising>() };
            try
            {
                Frame[] faceUp = showFaceUp == null ? null : Skeleton.Sample(showFaceUp);
                Frame[] faceDown = showFaceDown == null ? null : Skeleton.Sample(showFaceDown);
                Native.ragsmithGetUp(handle, faceUp, faceDown, pose.Length, ref result).Check();
                Skeleton.WorldFromModel = Hand.Flip(result.worldFromModel);
                entered = Living.Flinching;
                rising = true;
                knownDead = false;
                calmFor = null;
                ForgetPieces();
            }
            finally
            {
                Draw(); // Sampling has undone this frame's pose.
            }
            return result.faceUp != 0;
        }

        public Native.RayHit CastRay(Vec3 origin, Vec3 direction)
        {
            Prepare();
            origin = Hand.Flip(origin);
            direction = Hand.Flip(direction);
            var hit = new Native.RayHit { size = SizeOf<Native.RayHit>() };
            Native.ragsmithCastRay(handle, ref origin, ref direction, ref hit).Check();
            hit.point = Hand.Flip(hit.point);
            return hit;
        }

        public bool NextEvent(out Native.Event next)
        {
            next = new Native.Event { size = SizeOf<Native.Event>() };
            Native.ragsmithNextEvent(handle, ref next).Check();
            next.point = Hand.Flip(next.point);
            next.normal = Hand.Flip(next.normal);
            return next.type != Native.EventType.NoEvent;
        }

        /// <summary>Two ends for each line.</summary>
        public Vec3[] Outline()
        {
            Prepare();
            int count;
            Native.ragsmithOutline(handle, null, 0, out count).Check();
            var ends = new Vec3[count];
            Native.ragsmithOutline(handle, ends, ends.Length, out count).Check();
            return Array.ConvertAll(ends, end => Hand.Flip(end));
        }

        public void Dispose() => Destroy(ref handle);

        // Gives it a pose if it has none, and puts a change of `Living` into effect.
        void Prepare()
        {
            if (!posed) GivePose(0);
            if (Living == entered || rising || !IsAlive) return;
            if (Living == Living.Flinching)
            {
                Reset();
                GivePose(0);
                return;
            }
            Enter(Living == Living.Powered ? Control.Powered : Control.Animated);
            entered = Living;
            calmFor = null;
        }

        void Enter(Control control)
        {
            var handOver = new Native.HandOver { size = SizeOf<Native.HandOver>(), behaviours = (uint)behaviours };
            Native.ragsmithActivate(handle, control, ref handOver).Check();
            ForgetPieces();
        }

        void ForgetPieces() => knownPieces = knownPieces == 1 ? 1 : 0;

        // One that only flinches is powered for as long as its behaviours have work.
        void Rouse()
        {
            if (behaviours == 0 || Living != Living.Flinching || rising || !IsAlive) return;
            if (calmFor == null && IsActive) return; // It has been cut, and would be whole again.
            if (calmFor == null || calmFor >= CalmSeconds) Enter(Control.Powered);
            calmFor = 0;
        }

        void Calm(float seconds)
        {
            if (calmFor != null && State.pieceCount > 1) calmFor = null; // Back in its animation, it would be whole.
            if (calmFor == null || !IsAlive) return;
            bool fading = calmFor >= CalmSeconds;
            calmFor = Posture == Posture.Staggering && !fading ? 0 : calmFor + seconds;
            if (calmFor >= CalmSeconds + FadeSeconds) Reset();
            else if (calmFor >= CalmSeconds && !fading) SetControl(null, Control.Powered, 0, FadeSeconds);
        }

        void GivePose(float seconds)
        {
            var place = Hand.Flip(Skeleton.WorldFromModel);
            Native.ragsmithAnimate(handle, Skeleton.Read(pose), pose.Length, ref place, seconds).Check();
            posed = true;
        }

        void Reset()
        {
            Native.ragsmithReset(handle).Check();
            Skeleton.Restore();
            entered = Living.Flinching;
            posed = rising = knownDead = false;
            ForgetPieces();
            calmFor = null;
        }
    }
}
