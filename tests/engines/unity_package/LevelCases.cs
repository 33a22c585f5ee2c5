// Ragdolls against the level. All that is expected is worked out in left-handed space.
using System;
using System.Linq;
using Ragsmith.Core;
using static Program;

static class LevelCases
{
    static readonly Vec3 X = new Vec3(1, 0, 0), Y = new Vec3(0, 1, 0), Z = new Vec3(0, 0, 1), O = default(Vec3);

    public static void Slope(Engine engine, Model model)
    {
        // It falls toward +X to a plain, and a little toward -Z. The character stands near a corner of four tiles.
        Func<float, float, float> height = (x, z) => 0.8f * Math.Max(12 - x, 0) + 0.1f * z;
        engine.Terrains.Add(new Tiles(new Land
        {
            Corner = new Vec3(-6, -5, -27), Size = new Vec3(40, 30, 80), Cells = 80, Height = height
        }));
        var start = new Vec3(9.5f, height(9.5f, 5) + 0.15f, 5);
        var actor = new Actor(engine, model, start);
        var knees = new[] { Knee(actor, "_l"), Knee(actor, "_r") };
        float stretch = 0, most = 0, least = 0;
        engine.Run(0.1f);
        actor.Character.Die();
        engine.Run(8, () =>
        {
            stretch = Math.Max(stretch, actor.Stretch);
            most = Math.Max(most, knees.Max(knee => knee()));
            least = Math.Min(least, knees.Min(knee => knee()));
        });
        Expect("metres downhill", actor.At("pelvis").x - start.x, 0.5, 5);
        Expect("lowest joint over the ground", actor.Joints.Min(at => at.y - height(at.x, at.z)), -0.01, 0.1);
        Expect("highest joint over the ground", actor.Joints.Max(at => at.y - height(at.x, at.z)), 0.1, 0.8);
        Expect("knees' bend, degrees", most, 45, 145);
        Expect("knees' bend the wrong way, degrees", -least, 0, 5);
        Expect("stretch", stretch, 0, 0.001);
        Expect("rest events", actor.TakeEvents().Count(each => each.type == Native.EventType.Rest), 1, 1);
    }

    /// <summary>Gives the degrees by which the shin has swung away from where the toes point at rest.</summary>
    static Func<float> Knee(Actor actor, string side)
    {
        var thigh = actor["thigh" + side];
        var facing = Z * Math.Sign(actor.At("toe" + side).z - actor.At("foot" + side).z);
        var fromRest = thigh.World.rotation.Inverse;
        return () =>
        {
            var shin = (thigh.World.rotation * fromRest).Inverse * (actor.At("foot" + side) - actor.At("shin" + side));
            return (float)(Math.Atan2(-shin.z * facing.z, -shin.y) * 180 / Math.PI);
        };
    }

    public static void TerrainCells(Engine engine, Model model)
    {
        // One cell, with a ridge or a valley by the way it is cut; and a plain with a hole off its middle.
        engine.Terrains.Add(new Tiles(new Land
        {
            Corner = new Vec3(100, 0, 0), Size = new Vec3(40, 2, 40), Cells = 1, Height = (x, z) => x - 100 == z ? 2 : 0
        }));
        engine.Terrains.Add(new Tiles(new Land
        {
            Size = new Vec3(32, 10, 32), Cells = 8, Height = (x, z) => x / 8, IsHole = (x, z) => x == 6 && z == 10
        }));
        var places = new[] { new Vec3(120, 2.1f, 20), new Vec3(6, 1, 10), new Vec3(10, 1.4f, 10) };
        var actors = places.Select(place => new Actor(engine, model, place)).ToList();
        actors.ForEach(actor => actor.Character.Die());
        engine.Run(2);
        Expect("pelvis on the ridge", actors[0].At("pelvis").y, 1.9, 2.4);
        Expect("pelvis under the hole", actors[1].At("pelvis").y, -30, -10);
        Expect("pelvis beside the hole", actors[2].At("pelvis").y - actors[2].At("pelvis").x / 8, 0, 0.4);
    }

    public static void Shapes(Engine engine, Model model)
    {
        var scale = new Vec3(-2, 1, 3);
        var ramp = new Triangles
        {
            Points = new[] { Z * -1, Z, X * 2 + Y * 2 + Z, X * 2 + Y * 2 - Z, X * 2 - Z, X * 2 + Z },
            Indices = new[] { 0, 1, 2, 0, 2, 3 }
        };
        Func<Vec3, float> overRamp = p => (p.y + p.x / 2) / 1.118f;
        Drop(engine, model, "box", Part.Box(X, new Vec3(2, 0.6f, 1), scale), X * -2.5f, p => p.y - 0.3f);
        Drop(engine, model, "flat box", Part.Box(O, new Vec3(9, 0, 9), scale), O, p => p.y);
        Drop(engine, model, "sphere", Part.Sphere(X, 0.5f, scale), X * -2, p => (p + X * 2).Length - 1.5f);
        Drop(engine, model, "capsule along X", Part.Capsule(O, 0.3f, 4, 0, scale), X * 2,
             p => (p - X * p.x).Length - 0.9f);
        Drop(engine, model, "capsule along Y", Part.Capsule(O, 0.4f, 3.4f, 1, scale), O,
             p => (p - Y * 0.5f).Length - 1.2f);
        Drop(engine, model, "capsule along Z", Part.Capsule(O, 0.4f, 3, 2, scale), Z * 3,
             p => (p - Z * p.z).Length - 0.8f);
        Drop(engine, model, "hull", Part.Mesh(ramp, true, scale), X * -3, overRamp);
        Drop(engine, model, "mesh", Part.Mesh(ramp, false, scale), X * -3, overRamp);
    }

    /// <summary>Onto a turned collider. `over` and `distance`, to its surface, are in the collider's frame.</summary>
    static void Drop(Engine engine, Model model, string name, Part part, Vec3 over, Func<Vec3, float> distance)
    {
        var prop = engine.Add(new Prop(part, 10));
        var frame = prop.Motion.frame = new Frame(new Vec3(7, 1, -3), Quat.FromTurn(new Vec3(0.05f, 0.7f, 0.05f)));
        var actor = new Actor(engine, model, frame * (over + Y * 2.5f));
        actor.Character.Die();
        var impacts = actor.TakeEvents();
        for (int i = 0; i < 60 && impacts.Count == 0; i++)
        {
            engine.Run(engine.Seconds);
            impacts = actor.TakeEvents();
        }
        Expect(name + " is struck", impacts.Count > 0 && engine.World.SourceOf(impacts[0].other) == prop);
        Vec3 point = impacts[0].point, normal = impacts[0].normal;
        Expect(name + ": metres off its surface", distance(frame.Inverse * point), -0.03, 0.03);
        Expect(name + ": likewise 1 m along the normal", distance(frame.Inverse * (point + normal)), 0.97, 1.03);
        actor.Character.Dispose();
        engine.Props.Clear();
    }

    public static void Shove(Engine engine, Model model)
    {
        // Several frames pass between the engine's physics steps.
        engine.Seconds = 1 / 240f;
        engine.Gravity = O;
        var crate = engine.Add(new Crate(2, 60));
        crate.Motion.frame.position = new Vec3(2, 1, -0.8f);
        var actor = new Actor(engine, model, O) { Clip = null };
        actor.Character.Die(X * 4);
        engine.Run(1);
        // A push along +X on the +Z side turns +Z toward +X, which is about +Y.
        Expect("crate's speed along X", crate.Motion.velocity.x, 1, 3);
        Expect("crate's spin about Y", crate.Motion.spin.y, 0.5, 4);
        float momentum = crate.Motion.velocity.x * 60 + actor.Character.Velocity.x * 76;
        Expect("share of the momentum kept", momentum / (4 * 76), 0.95, 1.05);

        // Shoved afresh in each of those frames, a light one would leave far faster than what has struck it.
        var carton = engine.Add(new Crate(2, 0.5f));
        carton.Motion.frame.position = new Vec3(22, 1, 0);
        new Actor(engine, model, X * 20) { Clip = null }.Character.Die(X * 4);
        engine.Run(0.5f);
        Expect("carton's speed along X", carton.Motion.velocity.x, 3, 9);
    }

    public static void Weight(Engine engine, Model model)
    {
        // What holds the crate up is near it, and not near the corpse.
        engine.Add(new Prop(Part.Box(Y * -0.5f, new Vec3(4, 1, 4), Vec3.All(1)), 2));
        foreach (float mass in new[] { 30, 3e3f, 1e6f })
        {
            var crate = engine.Add(new Crate(4, mass) { IsHeld = true });
            crate.Motion.frame.position = Y * 2;
            var actor = new Actor(engine, model, Y * 4);
            actor.Character.Die();
            engine.Run(2);
            Expect($"share of its weight on {mass} kg", -crate.Given.y / (2 * 9.81 * 76), 0.95, 1.05);
            engine.Run(2);
            var lain = actor.At("pelvis");
            engine.Run(3);
            Expect("metres that it creeps in 3 s", (actor.At("pelvis") - lain).Length, 0, 0.03);
            actor.Character.Dispose();
            engine.Props.Remove(crate);
        }
    }

    public static void Platform(Engine engine, Model model)
    {
        foreach (var platform in new[] { engine.AddFloor(), new Crate(20, 1e6f) { IsHeld = true } })
        {
            engine.Props.Clear();
            engine.Add(platform).Motion.frame.position = platform is Crate ? Y * -10 : O;
            engine.Add(new Prop(Part.Box(Y * -20.5f, new Vec3(90, 1, 90), Vec3.All(1)), 60)).State.Friction = 0;
            var actor = new Actor(engine, model, X * 2);
            actor.Character.Die();
            engine.Run(4);
            platform.Motion.velocity = X;
            platform.Motion.spin = Y * 0.3f;
            engine.Run(1);
            var seat = platform.Motion.frame.Inverse * actor.At("pelvis");
            engine.Run(3);
            Expect("metres slid on a " + platform, (platform.Motion.frame * seat - actor.At("pelvis")).Length, 0, 0.1);
            engine.Props.Clear();
            engine.Run(1);
            Expect("pelvis once that has gone", actor.At("pelvis").y, -6, -4);
            actor.Character.Dispose();
        }
    }

    public static void Masks(Engine engine, Model model)
    {
        engine.AddFloor().State.Layers = 1 << 31;
        var masks = new[] { 1 << 31, 1, 0 };
        var actors = masks.Select((mask, i) => new Actor(engine, model, X * 4 * i, mask: mask)).ToList();
        actors.ForEach(actor => actor.Character.Die());
        engine.Run(1.5f);
        Expect("pelvis on its layer", actors[0].At("pelvis").y, 0, 0.6);
        Expect("pelvis of another layer", actors[1].At("pelvis").y, -20, -5);
        Expect("pelvis of no layer", actors[2].At("pelvis").y, -20, -5);
    }

    public static void Bookkeeping(Engine engine, Model model)
    {
        var mesh = new Triangles
        {
            Points = new[] { X * -9 - Z * 9, X * 9 - Z * 9, Z * 9 }, Indices = new[] { 0, 1, 2 }
        };
        var ground = engine.Add(new Prop(Part.Mesh(mesh, false, Vec3.All(1)), 9));
        engine.Add(new Prop(ground.Part, 9)).Motion.frame.position = X * 100;
        var actor = new Actor(engine, model);
        engine.Run(0.1f);
        int idle = Native.ragsmithHandleCount();
        Expect("handles of a world, a rig and a ragdoll", idle, 3, 3);
        for (int death = 0; death < 100; death++)
        {
            actor.Character.Enabled = true;
            actor.Character.Die();
            engine.Run(0.05f);
            if (death == 0) Expect("more handles: a shape and a collider", Native.ragsmithHandleCount() - idle, 2, 2);
            actor.Character.Enabled = false;
            engine.Run(0.05f);
        }
        Expect("reads of the mesh in 100 deaths", mesh.Reads, 1, 1);
        engine.Run(Level.Patience + 0.1f);
        Expect("handles once the shape has aged", Native.ragsmithHandleCount(), idle, idle);

        actor.Character.Enabled = true;
        actor.Character.Die();
        engine.Run(0.1f);
        ground.Part = ground.Part.Moved(new Frame(Y * -1));
        engine.Add(new Prop(Part.Mesh(new Triangles { Points = new[] { O } }, true, Vec3.All(1)), 9));
        engine.Run(3);
        Expect("pelvis on a collider that has changed", actor.At("pelvis").y, -1, -0.6);
        Expect("warnings of a hull of one point", engine.Warnings.RemoveAll(text => text.Contains("points")), 1, 1);
    }
}
