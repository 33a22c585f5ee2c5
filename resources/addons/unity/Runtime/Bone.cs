using Ragsmith.Core;
using UnityEngine;
using static Ragsmith.Conversions;

namespace Ragsmith
{
    /// <summary>A transform. One that is destroyed or leaves the character, as a weapon may, is left alone.</summary>
    sealed class Bone : IBone
    {
        public readonly Transform Transform;
        readonly Transform top;
        Frame local, world; // As last seen.

        public Bone(Transform transform, Transform top)
        {
            Transform = transform;
            this.top = top;
            local = world = Frame.Identity;
        }

        public string Name => Transform.name;

        public Frame Local
        {
            get { return IsHere ? local = FrameOf(Transform.localPosition, Transform.localRotation) : local; }
            set
            {
                if (!IsHere) return;
                Transform.localPosition = value.position.ToUnity();
                Transform.localRotation = value.rotation.ToUnity();
            }
        }

        public Frame World
        {
            get { return IsHere ? world = FrameOf(Transform) : world; }
            set { if (IsHere) Transform.SetPositionAndRotation(value.position.ToUnity(), value.rotation.ToUnity()); }
        }

        bool IsHere => Transform != null && Transform.IsChildOf(top);
    }
}
