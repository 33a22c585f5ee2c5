// A character of the small engine: transforms with parents, and an animator.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Ragsmith;
using Ragsmith.Core;

sealed class Node : IBone
{
    public Node Parent;
    public float Scale = 1;

    public string Name { get; set; }
    public Frame Local { get; set; } = Frame.Identity;

    public Frame World
    {
        get { return Parent == null ? Local : Parent.World * Scaled(Local, Parent.WorldScale); }
        set { Local = Parent == null ? value : Scaled(Parent.World.Inverse * value, 1 / Parent.WorldScale); }
    }

    float WorldScale => Scale * (Parent?.WorldScale ?? 1);

    // Unity also keeps its rotations at unit length.
    static Frame Scaled(Frame frame, float scale) =>
        new Frame(frame.position * scale, Quat.FromTurn(frame.rotation.Turn));
}

/// <summary>The sample as an importer gives it, from the files that the Python test writes.</summary>
sealed class Model
{
    public readonly string[] Names;
    public readonly int[] Parents;
    public readonly Frame?[] Bound;

    /// <summary>Local poses, 60 a second. "rest" has one.</summary>
    public readonly Dictionary<string, Frame[][]> Clips;

    public Model(string importer)
    {
        var rows = File.ReadLines(Path.Combine(Program.Folder, importer + ".txt")).Select(line => line.Split(' '))
            .ToLookup(words => words[0], words => words.Skip(1).ToArray());
        Names = rows["names"].Single();
        Parents = rows["parents"].Single().Select(int.Parse).ToArray();
        Bound = Pose(rows["bound"].Single()).Select((frame, i) => rows["unskinned"].Single().Contains(Names[i])
                                                                  ? (Frame?)null : frame).ToArray();
        Clips = rows["clip"].GroupBy(words => words[0], words => Pose(words.Skip(1)))
            .ToDictionary(clip => clip.Key, clip => clip.ToArray());
    }

    static Frame[] Pose(IEnumerable<string> words)
    {
        var n = words.Select(word => float.Parse(word, CultureInfo.InvariantCulture)).ToArray();
        return Enumerable.Range(0, n.Length / 7).Select(bone => 7 * bone).Select(i =>
            new Frame(new Vec3(n[i], n[i + 1], n[i + 2]), new Quat(n[i + 3], n[i + 4], n[i + 5], n[i + 6]))).ToArray();
    }
}

sealed class Actor
{
    public readonly Node Top = new Node();
    public readonly Node[] Bones;
    public readonly Character Character;

    /// <summary>Null animates nothing, as when an Animator is culled.</summary>
    public string Clip = "idle";
    public float Time;
    public Vec3 Velocity;

    readonly Model model;

    public Actor(Engine engine, Model model, Vec3 place = default(Vec3), float scale = 1, int mask = ~0,
                 string profile = null)
    {
        this.model = model;
        Top.Local = new Frame(place);
        Top.Scale = scale;
        Bones = model.Names.Select(name => new Node { Name = name }).ToArray();
        for (int i = 0; i < Bones.Length; i++) Bones[i].Parent = model.Parents[i] < 0 ? Top : Bones[model.Parents[i]];
        Show("rest");
        var skeleton = new Skeleton(Top, Top, Bones.ToArray<IBone>(), model.Parents, model.Bound, model);
        Character = engine.World.Add(profile ?? Program.Profile, skeleton, mask, engine.Warnings.Add);
        Character.Source = this;
        engine.Actors.Add(this);
    }

    public Node this[string name] => Bones[Array.IndexOf(model.Names, name)];
    public Vec3 At(string name) => this[name].World.position;
    public Vec3[] Places => Bones.Select(bone => bone.World.position).ToArray();

    /// <summary>Of the bones that have bodies.</summary>
    public IEnumerable<Vec3> Joints => Character.Rig.BodyBones.Select(bone => Bones[bone].World.position);

    public void Update(float seconds)
    {
        Top.Local = new Frame(Velocity * seconds) * Top.Local;
        Time += seconds;
        if (Clip != null) Show(Clip, Time);
    }

    public void Show(string clip, float time = 0)
    {
        var poses = model.Clips[clip];
        var pose = poses[Math.Min((int)Math.Round(time * 60), poses.Length - 1)];
        for (int i = 0; i < Bones.Length; i++) Bones[i].Local = pose[i];
    }

    /// <summary>Metres from a bone to where the animation has it now.</summary>
    public float OffAnimation(string name)
    {
        var drawn = Bones.Select(bone => bone.Local).ToArray();
        var place = At(name);
        Show(Clip ?? "rest", Time);
        float distance = (At(name) - place).Length;
        for (int i = 0; i < Bones.Length; i++) Bones[i].Local = drawn[i];
        return distance;
    }

    /// <summary>The most metres by which a bone under the pelvis has changed its length, but for the rifle.</summary>
    public float Stretch => Enumerable.Range(0, Bones.Length)
        .Where(i => !new[] { "root", "pelvis", "rifle" }.Contains(Bones[i].Name))
        .Max(i => Math.Abs(Bones[i].Local.position.Length - model.Clips["rest"][0][i].position.Length)) * Top.Scale;

    public List<Native.Event> TakeEvents()
    {
        var events = new List<Native.Event>();
        for (Native.Event next; Character.NextEvent(out next);) events.Add(next);
        return events;
    }
}
