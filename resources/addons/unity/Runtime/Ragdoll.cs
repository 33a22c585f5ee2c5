using System;
using System.Collections.Generic;
using Ragsmith.Core;
using UnityEngine;

namespace Ragsmith
{
    /// <summary>Goes on a character's top object. Places, directions and impulses (N·s) are in the world.</summary>
    [AddComponentMenu("Physics/Ragsmith Ragdoll"), DisallowMultipleComponent]
    public sealed class Ragdoll : MonoBehaviour
    {
        static readonly List<Ragdoll> all = new List<Ragdoll>();

        public RagdollProfile profile;

        [Tooltip("The layers of the colliders that the ragdoll meets.")]
        public LayerMask layers = Physics.DefaultRaycastLayers;

        [Tooltip("What the ragdoll does while the character lives.")]
        public Living living;

        [Tooltip("What it does of its own accord: while powered, or from when a flinching one is hit hard or dies.")]
        public Behaviours behaviours;

        [Tooltip("The clip that gets up from the back.")]
        public AnimationClip faceUpClip;

        [Tooltip("The clip that gets up from the front.")]
        public AnimationClip faceDownClip;

        public event Action<RagdollImpact> Impacted;

        /// <summary>Gives the body whose joint has parted.</summary>
        public event Action<string> Broke;
        public event Action Rested;

        /// <summary>It has lost its balance or its ground, and is dead with no call of `Die`.</summary>
        public event Action Fell;

        readonly Parting parting = new Parting();
        Character character;
        RagdollProfile boundProfile;
        Vector3 boundScale;
        bool justEnabled;

        /// <summary>Those that are enabled.</summary>
        public static IReadOnlyList<Ragdoll> All => all;

        public bool IsAlive => !IsBound || character.IsAlive;
        public bool IsAtRest => IsBound && character.IsAtRest;
        public Posture Posture => IsBound ? character.Posture : Posture.Led;

        /// <summary>Of the centre of mass, while it is in the physics.</summary>
        public Vector3 Velocity => IsBound ? character.Velocity.ToUnity() : Vector3.zero;

        /// <summary>`velocity` replaces that of the last frame. `seed` picks the way in which it topples.</summary>
        public void Die(Vector3? velocity = null, uint? seed = null) =>
            Bind().Die(velocity?.ToCore(), seed ?? (uint)UnityEngine.Random.Range(0, int.MaxValue));

        /// <summary>With no body, it is the one at `point`. With neither, head, chest and pelvis share it.</summary>
        public void Hit(Vector3 impulse, Vector3? point = null, string body = null) =>
            Bind().Hit(impulse.ToCore(), point?.ToCore(), body);

        /// <summary>Adds a velocity to the whole figure. One that has no physics or behaviours flinches.</summary>
        public void Push(Vector3 velocity) => Bind().Push(velocity.ToCore());

        /// <summary>The speed, in m/s, falls evenly to nothing at `radius`.</summary>
        public void Blast(Vector3 center, float speed, float radius) => Bind().Blast(center.ToCore(), speed, radius);

        /// <summary>Moves the character to where it lies, and gives the clip to play from now on.</summary>
        public AnimationClip GetUp()
        {
            var rig = Bind().Rig;
            if (faceUpClip == null && faceDownClip == null)
            {
                var named = $"{rig.FaceUpClip} {rig.FaceDownClip}".Trim();
                throw new InvalidOperationException($"\"{name}\" cannot get up. Set Face Up Clip or Face Down Clip."
                                                    + (named == "" ? "" : $" The profile names: {named}."));
            }
            bool faceUp = character.GetUp(FirstPose(faceUpClip), FirstPose(faceDownClip));
            ShowPieces();
            Physics.SyncTransforms(); // Or a CharacterController would go back to its old place.
            return faceUp ? faceUpClip : faceDownClip;
        }

        /// <summary>Against the shapes in the pose that is drawn, dead or alive.</summary>
        public bool Raycast(Ray ray, out RagdollHit hit, float maxDistance = float.PositiveInfinity)
        {
            var met = Bind().CastRay(ray.origin.ToCore(), ray.direction.ToCore());
            hit = default(RagdollHit);
            if (met.body == Native.None || met.distance > maxDistance) return false;
            hit.body = character.Rig.BodyNames[met.body];
            hit.bone = ((Bone)character.Skeleton.Bones[character.Rig.BodyBones[met.body]]).Transform;
            hit.point = met.point.ToUnity();
            hit.distance = met.distance;
            hit.zone = character.Rig.BodyZones[met.body];
            hit.damage = met.damage;
            return true;
        }

        /// <summary>A part is a chain, a body, a joint, or null for all. `living` must not be Flinching.</summary>
        public void SetControl(string part, Control control, float weight = 1, float fadeSeconds = 0) =>
            Bind().SetControl(part, control, weight, fadeSeconds);

        /// <summary>Likewise. `drive` is limp, stunned, tense, stiff or one of the profile's.</summary>
        public void SetDrive(string part, string drive) => Bind().SetDrive(part, drive);

        /// <summary>Turns a chain so that its tip nears the target, until the weight is set to 0.</summary>
        public void Reach(string chain, Vector3 target, float weight = 1) =>
            Bind().Reach(chain, target.ToCore(), weight);

        /// <summary>Breaks a body's joint, or drops a prop.</summary>
        public void Release(string body) => Bind().Release(body);

        /// <summary>Cuts a joint, an extra joint or a body's joint, until `GetUp` or it is disabled.</summary>
        public void Sever(string joint) => Bind().Sever(joint);

        /// <summary>Puts the character's object there, and carries the ragdoll along with its motion.</summary>
        public void Teleport(Vector3 position, Quaternion rotation)
        {
            Bind().Teleport(Conversions.FrameOf(position, rotation) * Conversions.FrameOf(transform).Inverse);
            Physics.SyncTransforms();
        }

        internal void BeforeStep()
        {
            try { Bind(); }
            catch (Exception error) { Fail(error); }
        }

        internal void AfterStep(World world)
        {
            if (Posture == Posture.Staggering) Physics.SyncTransforms(); // For a CharacterController to go along.
            if (IsBound) ShowPieces();
            try { if (IsBound && character.TakeFall()) Fell?.Invoke(); }
            catch (Exception error) { Debug.LogException(error, this); }
            Native.Event next;
            while (IsBound && character.NextEvent(out next))
            {
                try { Raise(next, world); }
                catch (Exception error) { Debug.LogException(error, this); } // The other ragdolls still get theirs.
            }
        }

        internal void Fail(Exception error)
        {
            Debug.LogException(error, this);
            enabled = false;
        }

        void OnEnable()
        {
            RagdollManager.Ensure();
            all.Add(this);
            justEnabled = true;
        }

        // Before the Animator first moves the bones that no skin gives a bind pose.
        void Start() => BeforeStep();

        void OnDisable()
        {
            all.Remove(this);
            parting.Mend();
            if (IsBound) character.Enabled = false;
        }

        void OnDestroy() => character?.Dispose();

        void OnDrawGizmosSelected()
        {
            if (profile == null) return;
            var ends = IsBound && character.Enabled ? character.Outline() : PreviewOutline();
            Gizmos.color = Color.cyan;
            for (int i = 0; i < ends.Length; i += 2) Gizmos.DrawLine(ends[i].ToUnity(), ends[i + 1].ToUnity());
        }

        bool IsBound => character != null && character.Handle != 0;

        // Not in OnEnable, which runs before a spawner has set the scale or the profile.
        Character Bind()
        {
            if (!enabled || !gameObject.activeInHierarchy || profile == null)
                throw new InvalidOperationException($"The ragdoll of \"{name}\" must be enabled and have a profile.");
            if (justEnabled && IsBound
                && (profile != boundProfile || layers.value != character.Mask || transform.lossyScale != boundScale))
                character.Dispose();
            justEnabled = false;
            if (!IsBound)
            {
                character = RagdollManager.World.Add(profile.Text, Skeletons.Find(transform), layers.value,
                                                     warnings => Debug.LogWarning(warnings, this));
                character.Source = this;
                boundProfile = profile;
                boundScale = transform.lossyScale;
            }
            character.Enabled = true;
            character.Living = living;
            character.Behaviours = behaviours;
            return character;
        }

        void ShowPieces()
        {
            var pieces = character.TakePieces();
            if (pieces != null) parting.Show(transform, character.Skeleton, pieces);
        }

        Action FirstPose(AnimationClip clip)
        {
            if (clip == null) return null;
            return () => clip.SampleAnimation(Skeletons.ModelOf(transform).gameObject, 0);
        }

        void Raise(Native.Event next, World world)
        {
            if (next.type == Native.EventType.Rest) Rested?.Invoke();
            else if (next.type == Native.EventType.Break) Broke?.Invoke(character.Rig.BodyNames[next.body]);
            else if (next.type == Native.EventType.Impact)
                Impacted?.Invoke(new RagdollImpact
                {
                    body = character.Rig.BodyNames[next.body], other = (Component)world.SourceOf(next.other),
                    point = next.point.ToUnity(), normal = next.normal.ToUnity(),
                    speed = next.speed, impulse = next.impulse
                });
        }

        // A world for one repaint, so that edit mode holds no native state. Play mode reports what is wrong.
        Vec3[] PreviewOutline()
        {
            try
            {
                using (var world = new World(new Surroundings()))
                    return world.Add(profile.Text, Skeletons.Find(transform), layers.value, warnings => { }).Outline();
            }
            catch (RagsmithException) { return new Vec3[0]; }
        }
    }
}
