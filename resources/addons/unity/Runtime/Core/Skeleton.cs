using System;
using System.Linq;

namespace Ragsmith.Core
{
    /// <summary>A transform of the engine's, with its scale left alone.</summary>
    interface IBone
    {
        string Name { get; }
        Frame Local { get; set; }
        Frame World { get; set; }
    }

    /// <summary>Reads what is animated from a character's bones, and writes what is simulated to them.</summary>
    sealed class Skeleton
    {
        public readonly IBone[] Bones; // Parents first.
        public readonly int[] Parents;
        public readonly Frame[] BindPose;

        /// <summary>The same for characters that are bound alike, such as their mesh.</summary>
        public readonly object Skin;

        readonly IBone top, model;
        readonly Frame[] animated, written; // Local.
        bool overwritten;

        /// <summary>`top` is the character's object: `model`, or above it. `bound` has the skin's bones.</summary>
        public Skeleton(IBone top, IBone model, IBone[] bones, int[] parents, Frame?[] bound, object skin)
        {
            this.top = top;
            this.model = model;
            Bones = bones;
            Parents = parents;
            Skin = skin;
            BindPose = Binding.Complete(bound, bones.Select(bone => bone.World).ToArray(), parents);
            animated = new Frame[bones.Length];
            written = new Frame[bones.Length];
        }

        /// <summary>Setting it moves the whole character.</summary>
        public Frame WorldFromModel
        {
            get { return model.World; }
            set { top.World = value * model.World.Inverse * top.World; }
        }

        /// <summary>The animation's pose, in right-handed model space.</summary>
        public Frame[] Read(Frame[] pose)
        {
            Restore();
            var modelFromWorld = WorldFromModel.Inverse;
            for (int i = 0; i < Bones.Length; i++) pose[i] = Hand.Flip(modelFromWorld * Bones[i].World);
            return pose;
        }

        /// <summary>Likewise the pose that `show` gives the bones, which are then put back.</summary>
        public Frame[] Sample(Action show)
        {
            Restore();
            var place = model.Local;
            var locals = Bones.Select(bone => bone.Local).ToArray();
            show();
            model.Local = place;
            var pose = Read(new Frame[Bones.Length]);
            for (int i = 0; i < Bones.Length; i++) Bones[i].Local = locals[i];
            return pose;
        }

        /// <summary>Takes a right-handed pose in the world.</summary>
        public void Write(Frame[] pose)
        {
            for (int i = 0; i < Bones.Length; i++)
            {
                animated[i] = Animated(i);
                Bones[i].World = Hand.Flip(pose[i]);
                written[i] = Bones[i].Local;
            }
            overwritten = true;
        }

        /// <summary>Undoes `Write`.</summary>
        public void Restore()
        {
            if (!overwritten) return;
            for (int i = 0; i < Bones.Length; i++) Bones[i].Local = Animated(i);
            overwritten = false;
        }

        // A clip need not key each bone, and a culled Animator writes none. What is still as it was written must not
        // come back as animation, or each flinch would add to the last.
        Frame Animated(int bone)
        {
            var now = Bones[bone].Local;
            if (!overwritten) return now;
            return new Frame(now.position.Is(written[bone].position) ? animated[bone].position : now.position,
                             now.rotation.Is(written[bone].rotation) ? animated[bone].rotation : now.rotation);
        }
    }
}
