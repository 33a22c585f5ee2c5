using System;
using System.Linq;
using static Ragsmith.Core.Calls;

namespace Ragsmith.Core
{
    /// <summary>A profile bound to a kind of skeleton.</summary>
    sealed class Rig : IDisposable
    {
        public readonly string Warnings, FaceUpClip, FaceDownClip;
        public readonly string[] BodyNames, BodyZones;
        public readonly int[] BodyBones;
        public readonly float Mass;

        readonly Action<string> warn;
        Behaviours screened;
        ulong handle;

        public Rig(string profile, Skeleton skeleton, Action<string> warn)
        {
            this.warn = warn;
            using (var pins = new Pins())
            {
                var def = new Native.RigDef
                {
                    size = SizeOf<Native.RigDef>(), boneCount = skeleton.Bones.Length,
                    profile = pins.Add(Utf8(profile ?? "")),
                    boneNames = pins.Add(skeleton.Bones.Select(bone => pins.Add(Utf8(bone.Name))).ToArray()),
                    boneParents = pins.Add(skeleton.Parents),
                    bindPose = pins.Add(skeleton.BindPose.Select(frame => Hand.Flip(frame)).ToArray())
                };
                Native.ragsmithCreateRig(ref def, out handle).Check();
            }

            var info = new Native.RigInfo { size = SizeOf<Native.RigInfo>() };
            Native.ragsmithGetRig(handle, ref info).Check();
            Warnings = Text(info.warnings);
            FaceUpClip = Text(info.faceUpClip);
            FaceDownClip = Text(info.faceDownClip);
            BodyNames = new string[info.bodyCount];
            BodyZones = new string[info.bodyCount];
            BodyBones = new int[info.bodyCount];
            for (int i = 0; i < info.bodyCount; i++)
            {
                var body = new Native.BodyInfo { size = SizeOf<Native.BodyInfo>() };
                Native.ragsmithGetBody(handle, i, ref body).Check();
                BodyNames[i] = Text(body.name);
                BodyZones[i] = Text(body.zone);
                BodyBones[i] = body.bone;
                Mass += body.mass;
            }
        }

        public ulong Handle => handle;

        /// <summary>Null gives `Native.None`.</summary>
        public int BodyNamed(string name)
        {
            int body = Array.IndexOf(BodyNames, name);
            if (body >= 0 || name == null) return body;
            throw new ArgumentException($"There is no body \"{name}\". Use one of: {string.Join(", ", BodyNames)}.");
        }

        /// <summary>Warns, once, of each of these that it lacks the limbs for.</summary>
        public void Screen(Behaviours wanted)
        {
            foreach (Behaviours each in Enum.GetValues(typeof(Behaviours)))
            {
                if ((wanted & ~screened & each) != 0 && Native.ragsmithCanDo(handle, (uint)each) != Native.Status.Ok)
                    warn(Text(Native.ragsmithError()));
            }
            screened |= wanted;
        }

        public void Dispose() => Destroy(ref handle);
    }
}
