using System;
using System.Collections.Generic;
using System.Linq;
using static Ragsmith.Core.Calls;

namespace Ragsmith.Core
{
    /// <summary>The library's world, with its rigs, characters and level. Disposing of it frees them all.</summary>
    sealed class World : IDisposable
    {
        readonly IScene scene;
        readonly Level level;
        readonly Dictionary<object, Rig> rigs = new Dictionary<object, Rig>();
        readonly List<Character> characters = new List<Character>();
        Vec3? gravity;
        ulong handle;

        public World(IScene scene)
        {
            this.scene = scene;
            var def = new Native.WorldDef { size = SizeOf<Native.WorldDef>() };
            Native.ragsmithCreateWorld(ref def, out handle).Check();
            level = new Level(scene, handle);
        }

        /// <summary>`warn` is called once for each kind of character that has warnings.</summary>
        public Character Add(string profile, Skeleton skeleton, int mask, Action<string> warn)
        {
            var names = string.Join("\n", skeleton.Bones.Select((bone, i) => skeleton.Parents[i] + " " + bone.Name));
            var kind = Tuple.Create(profile, skeleton.Skin, names);
            Rig rig;
            if (!rigs.TryGetValue(kind, out rig))
            {
                rigs.Add(kind, rig = new Rig(profile, skeleton, warn));
                if (rig.Warnings != "") warn(rig.Warnings);
            }
            var character = new Character(handle, rig, skeleton, mask);
            characters.Add(character);
            return character;
        }

        /// <summary>Once a frame, after the animation. `fail` hears of a character whose pose was refused.</summary>
        public void Step(float seconds, Action<Character, RagsmithException> fail)
        {
            seconds = Math.Min(seconds, 1); // The library's longest step.
            characters.RemoveAll(character => character.Handle == 0);
            FollowGravity();
            foreach (var character in characters)
            {
                if (!character.Enabled) continue;
                try { character.Animate(seconds); }
                catch (RagsmithException error)
                {
                    character.Enabled = false;
                    fail(character, error);
                }
                if (character.IsActive) level.Include(character.Surroundings(seconds), character.Mask);
            }
            level.Update(seconds);
            Native.ragsmithStep(handle, seconds).Check();
            level.TakeImpulses();
            foreach (var character in characters)
                if (character.Enabled) character.Draw();
        }

        /// <summary>Before each of the engine's physics steps.</summary>
        public void PushBack() => level.PushBack();

        /// <summary>The engine's object for an event's `other`, or null if that has gone.</summary>
        public object SourceOf(ulong other) =>
            level.SourceOf(other) ?? characters.Find(character => character.Handle == other)?.Source;

        public void Dispose()
        {
            foreach (var character in characters) character.Dispose();
            foreach (var rig in rigs.Values) rig.Dispose();
            level.Dispose();
            Destroy(ref handle);
        }

        void FollowGravity()
        {
            var now = Hand.Flip(scene.Gravity);
            if (gravity.HasValue && gravity.Value.Is(now)) return;
            Native.ragsmithSetGravity(handle, ref now).Check();
            gravity = now;
        }
    }
}
