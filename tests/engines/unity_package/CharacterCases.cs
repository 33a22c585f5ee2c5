// A character's life.
using System;
using System.IO;
using System.Linq;
using Ragsmith;
using Ragsmith.Core;
using static Program;

static class CharacterCases
{
    static readonly Vec3 X = new Vec3(1, 0, 0), Y = new Vec3(0, 1, 0);

    public static void Runner(Engine engine, Model model)
    {
        var velocity = new Vec3(3, 0, 4);
        foreach (var living in new[] { Living.Flinching, Living.Animated, Living.Powered })
        {
            var actor = new Actor(engine, model) { Clip = "run", Velocity = velocity };
            actor.Top.Local = new Frame(default(Vec3), Quat.FromTurn(Y * (float)Math.Atan2(3, 4)));
            actor.Character.Living = living;
            engine.Run(0.5f);
            var before = actor.At("pelvis");
            actor.Character.Die();
            actor.Velocity = default(Vec3);
            engine.Run(0.5f);
            var level = (actor.At("pelvis") - before) * new Vec3(2, 0, 2);
            Expect($"{living}: share lost of the pelvis's speed", (level - velocity).Length / 5, 0, 0.1);
            level = actor.Character.Velocity * new Vec3(1, 0, 1);
            Expect($"{living}: share lost of the momentum", (level - velocity).Length / 5, 0, 0.05);
            actor.Character.Dispose();
        }
    }

    public static void Shots(Engine engine, Model model)
    {
        var actor = new Actor(engine, model, X * 5, 2) { Clip = null };
        var character = actor.Character;
        var arm = (actor.At("forearm_l") + actor.At("hand_l")) / 2;
        var hit = character.CastRay(arm + Y * 3, Y * -1);
        Expect("a ray meets the left forearm", character.Rig.BodyNames[hit.body] == "forearm_l");
        Expect("metres from its bone, at twice the size", (hit.point - arm).Length, 0.04, 0.14);
        Expect("a ray misses", character.CastRay(arm + Y * 3, Y).body, Native.None, Native.None);
        var ends = character.Outline();
        Expect("outline's least X", ends.Min(end => end.x), 2, 3.5);
        Expect("outline's top", ends.Max(end => end.y), 3.5, 3.7);

        // No animator writes the bones here, so a flinch that came back as animation would stay.
        var head = actor.At("head");
        character.Hit(X * 60, head, "head");
        engine.Run(0.1f);
        Expect("flinch along X", actor.At("head").x - head.x, 0.01, 0.6);
        engine.Run(3);
        Expect("flinch left", (actor.At("head") - head).Length, 0, 0.001);

        var target = actor.At("upper_arm_l") * new Vec3(1, 0.75f, 1) + (arm - actor.At("upper_arm_l")) * 0.5f;
        character.Reach("arm_l", target, 1);
        engine.Run(1);
        Expect("hand from its target", (actor.At("hand_l") - target).Length, 0, 0.4);

        engine.Gravity = default(Vec3);
        character.Die(default(Vec3));
        float before = character.Velocity.x;
        character.Hit(X * 76);
        Expect("speed gained along X from 76 N·s", character.Velocity.x - before, 0.95, 1.05);
        character.Blast(actor.At("pelvis") + X * 2, 10, 8);
        Expect("speed along X from a blast at +X", character.Velocity.x, -10, -3);
    }

    public static void Equipped(Engine engine, Model model)
    {
        engine.AddFloor();
        var profile = File.ReadAllText(Path.Combine(Folder, "equipped.ragdoll.json"));
        var actor = new Actor(engine, model, profile: profile) { Clip = null };
        var character = actor.Character;
        Func<string, string, Vec3> seenFrom = (other, bone) => actor[other].World.Inverse * actor.At(bone);
        var rifle = seenFrom("hand_r", "rifle");
        engine.Run(1);
        Expect("metres that the grip moves the rifle", (seenFrom("hand_r", "rifle") - rifle).Length, 0.099, 0.101);
        Expect("metres from the rifle to the left hand", seenFrom("rifle", "hand_l").Length, 0.11, 0.16);
        var hit = character.CastRay(Y * 3, Y * -1);
        Expect("the head's zone and damage", character.Rig.BodyZones[hit.body] == "skull" && hit.damage == 5);

        // No animator writes the bones here, so a swing that came back as animation would stay.
        var hanging = actor.At("braid3") - actor.At("head");
        actor.Velocity = X * 3;
        engine.Run(0.15f);
        Expect("the braid's swing along X", (actor.At("braid3") - actor.At("head") - hanging).x, -0.35, -0.1);
        actor.Velocity = default(Vec3);
        engine.Run(5);
        Expect("swing left", (actor.At("braid3") - actor.At("head") - hanging).Length, 0, 0.005);

        character.Die();
        engine.Run(3);
        character.GetUp(() => actor.Show("get_up_face_up"), null);
        character.Living = Living.Animated;
        engine.Run(3);
        Expect("it enters the world once it has risen, though its pose still changes", character.IsActive);
    }

    public static void Severed(Engine engine, Model model)
    {
        engine.AddFloor();
        var actor = new Actor(engine, model) { Clip = null };
        var character = actor.Character;
        character.Behaviours = Behaviours.Balance;
        int shoulder = Array.IndexOf(model.Names, "clavicle_l"), arm = Array.IndexOf(model.Names, "upper_arm_l");
        var socket = actor["clavicle_l"].World.Inverse * actor.At("upper_arm_l");
        engine.Run(0.1f);
        Expect("a whole one has no news of pieces", character.TakePieces() == null);
        character.Sever("upper_arm_l");
        character.Push(X * 0.05f);
        engine.Run(3);
        Expect("height of a living character's severed arm", actor.At("upper_arm_l").y, 0, 0.4);

        var pieces = character.TakePieces();
        Expect("pieces", pieces.Length, 2, 2);
        Expect("each rides the other's bone",
               pieces[0].Carriers[arm] == shoulder && pieces[1].Carriers[shoulder] == arm);
        Expect("metres from the trunk's copy of the arm to its socket",
               (pieces[0].Moves[arm] * actor.At("upper_arm_l") - actor["clavicle_l"].World * socket).Length, 0, 0.001);
        var bones = Enumerable.Repeat(new[] { shoulder, arm, -1, 0 }, 4).SelectMany(four => four).ToArray();
        var weights = new[] { 0, 0.6f, 0.6f, 0.4f }.SelectMany(share => new[] { 1 - share, share, 0, 0 }).ToArray();
        var split = Piece.Split(pieces, new[] { 0, 1, 2, 3, 2, 1 }, bones, weights);
        Expect("triangles go by weight", split[0].SequenceEqual(new[] { 0, 1, 2 })
                                         && split[1].SequenceEqual(new[] { 3, 2, 1 }));

        character.Enabled = false;
        character.Enabled = true;
        character.Sever("head");
        engine.Run(0.1f);
        Expect("its next life has other pieces", character.TakePieces()[0].Owns(arm));
        character.Die();
        engine.Run(3);
        character.GetUp(() => actor.Show("get_up_face_up"), null);
        Expect("pieces after getting up", character.TakePieces().Length, 1, 1);
    }

    public static void Powered(Engine engine, Model model)
    {
        engine.AddFloor();
        var actor = new Actor(engine, model) { Clip = "rest" };
        var character = actor.Character;
        character.Living = Living.Powered;
        engine.Run(1);
        Expect("powered, it is in the world", character.IsActive && character.IsAlive);
        Expect("hand off the animation", actor.OffAnimation("hand_l"), 0.0005, 0.05);
        character.SetDrive("arm_l", "limp");
        engine.Run(1);
        Expect("hand with a limp drive", actor.OffAnimation("hand_l"), 0.4, 1);

        character.Living = Living.Animated;
        character.SetControl("arm_r", Control.Limp, 1, 0.1f);
        engine.Run(1);
        Expect("limp hand", actor.OffAnimation("hand_r"), 0.4, 1);
        Expect("animated hand", actor.OffAnimation("hand_l"), 0, 0.001);
        character.Release("prop_r");
        engine.Run(1);
        Expect("height of the dropped rifle", actor.At("rifle").y, 0, 0.4);

        character.Living = Living.Flinching;
        engine.Run(0.1f);
        Expect("flinching, it has left the world", !character.IsActive && actor.OffAnimation("hand_r") == 0);
    }

    public static void Stagger(Engine engine, Model model)
    {
        engine.AddFloor();
        var actor = new Actor(engine, model);
        var character = actor.Character;
        character.Behaviours = Behaviours.Balance | Behaviours.CatchFall;
        character.Hit(X * 5);
        Expect("a light hit leaves it out of the world", !character.IsActive);
        engine.Run(1);
        character.Push(X * 0.75f);
        engine.Run(6);
        Expect("metres that its object has gone along X", actor.Top.World.position.x, 0.05, 2);
        Expect("it lives, out of the world again", character.IsAlive && !character.IsActive && !character.TakeFall());

        character.Hit(X * 400);
        engine.Run(3);
        Expect("a great blow fells it, which is said once", character.TakeFall() && !character.TakeFall());
        Expect("it is down", character.Posture == Posture.Down);

        var profile = Profile.Replace("\"role\": \"head\"", "\"role\": \"other\"");
        var headless = new Actor(engine, model, X * 20, profile: profile).Character;
        headless.Behaviours = Behaviours.ProtectHead;
        headless.Behaviours |= Behaviours.Writhe;
        Expect("warnings of no head", engine.Warnings.RemoveAll(text => text.Contains("no head")), 1, 1);
    }

    public static void GetUp(Engine engine, Model model)
    {
        engine.AddFloor();
        var actor = new Actor(engine, model, X * 3);
        var character = actor.Character;
        character.Living = Living.Powered;
        engine.Run(0.1f);
        character.Die(X * 3);
        engine.Run(5);
        var lain = actor.At("pelvis");
        character.Teleport(new Frame(X * 5));
        engine.Run(0.1f);
        Expect("metres off after a teleport", (actor.At("pelvis") - lain - X * 5).Length, 0, 0.02);

        var fallen = actor.Places;
        bool faceUp = character.GetUp(() => actor.Show("get_up_face_up"), () => actor.Show("get_up_face_down"));
        Func<float> moved = () => actor.Places.Zip(fallen, (a, b) => (a - b).Length).Max();
        Expect("metres that a bone jumps", moved(), 0, 0.001);
        actor.Clip = faceUp ? "get_up_face_up" : "get_up_face_down";
        actor.Time = 0;
        engine.Run(engine.Seconds);
        Expect("metres that one moves in a frame", moved(), 0, 0.02);
        Expect("it lives, out of the world", character.IsAlive && !character.IsActive);
        engine.Run(4);
        Expect("head's height", actor.At("head").y, 1.5, 1.7);
        Expect("metres from where it lay", ((actor.At("pelvis") - lain - X * 5) * new Vec3(1, 0, 1)).Length, 0, 1);
        Expect("it is powered again", character.IsActive);
    }

    public static void Pool(Engine engine, Model model)
    {
        engine.AddFloor();
        var actor = new Actor(engine, model) { Clip = null };
        var other = new Actor(engine, model, Y * 2.5f);
        Expect("two of a kind share a rig", actor.Character.Rig == other.Character.Rig);
        actor.Character.Die();
        other.Character.Die();
        engine.Run(2);
        Expect("one strikes the other", other.TakeEvents().Any(each => engine.World.SourceOf(each.other) == actor));
        actor.Character.Enabled = false;
        Expect("disabled, its head is back", actor.OffAnimation("head"), 0, 1e-6);

        actor.Top.Local = new Frame(X * 20);
        actor.Character.Enabled = true;
        Expect("enabled, it lives and has no events", actor.Character.IsAlive && actor.TakeEvents().Count == 0);
        actor.Character.Die();
        engine.Run(2);
        Expect("metres from its new place", (actor.At("pelvis") - X * 20).Length, 0, 1.5);
    }

    public static void Errors(Engine engine, Model model)
    {
        Refused("a broken profile", "JSON", () => new Actor(engine, model, profile: "{"));
        var stranger = new Model("x");
        int shin = Array.IndexOf(stranger.Names, "shin_l");
        stranger.Names[shin] = "other";
        stranger.Bound[shin] = Frame.Identity;
        Refused("another skeleton", "shin_l", () => new Actor(engine, stranger));
        var actor = new Actor(engine, model);
        var character = actor.Character;
        Refused("a control out of the world", "not active", () => character.SetControl(null, Control.Limp, 1, 0));
        character.Living = Living.Powered;
        Refused("an unknown part", "schwänzchen", () => character.SetControl("schwänzchen", Control.Limp, 1, 0));
        Refused("a blow that is not finite", "impulse", () => character.Hit(X * float.NaN));

        var other = new Actor(engine, model, X * 5);
        other.Character.Die();
        actor.Velocity = X * float.NaN;
        engine.Run(1);
        Expect("reports of its pose", engine.Warnings.RemoveAll(text => text.Contains("finite")), 1, 1);
        Expect("the other ragdoll falls on", other.At("pelvis").y, -6, -3);
        character.Dispose();
        Refused("a ragdoll that is disposed of", "handle", () => character.Die());
    }

    static void Refused(string what, string word, Action call)
    {
        try
        {
            call();
            Expect(what + " is refused", false);
        }
        catch (RagsmithException error)
        {
            Expect($"{what}: {error.Message} ({error.Code})", error.Message.Contains(word) && error.Code != "");
        }
    }
}
