// A small left-handed engine in Unity's place: a level, a fixed physics step, and the order of a frame.
using System;
using System.Collections.Generic;
using System.Linq;
using Ragsmith;
using Ragsmith.Core;

sealed class Engine : IScene, IDisposable
{
    const float FixedStep = 0.02f;

    public readonly World World;
    public readonly List<Actor> Actors = new List<Actor>();
    public readonly List<Prop> Props = new List<Prop>();
    public readonly List<Tiles> Terrains = new List<Tiles>();
    public readonly List<string> Warnings = new List<string>();
    public float Seconds = 1 / 60f; // Of a frame.

    public Engine() { World = new World(this); }

    public Vec3 Gravity { get; set; } = new Vec3(0, -9.81f, 0);
    public float PhysicsLag { get; private set; }

    public void Find(Region region, int mask, HashSet<ISolid> found)
    {
        found.UnionWith(Props.Where(prop => (prop.State.Layers & mask) != 0 && Overlap(prop.Bounds, region)));
        foreach (var terrain in Terrains) terrain.Find(region, found);
    }

    public void Warn(ISolid solid, string message) => Warnings.Add(message);

    public T Add<T>(T prop) where T : Prop
    {
        Props.Add(prop);
        return prop;
    }

    /// <summary>With its top at y = 0.</summary>
    public Prop AddFloor() => Add(new Prop(Part.Box(new Vec3(0, -0.5f, 0), new Vec3(60, 1, 60), Vec3.All(1)), 45));

    public void Run(float seconds, Action afterFrame = null)
    {
        for (int frame = 0; frame < Math.Round(seconds / Seconds); frame++)
        {
            for (PhysicsLag += Seconds; PhysicsLag >= FixedStep; PhysicsLag -= FixedStep)
            {
                World.PushBack();
                foreach (var crate in Props.OfType<Crate>()) crate.Advance(FixedStep);
            }
            foreach (var prop in Props.Where(prop => !(prop is Crate))) prop.Advance(Seconds);
            foreach (var actor in Actors) actor.Update(Seconds);
            World.Step(Seconds, (character, error) => Warnings.Add(error.Message));
            afterFrame?.Invoke();
        }
    }

    public void Dispose() => World.Dispose();

    static bool Overlap(Region a, Region b) =>
        Enumerable.Range(0, 3).All(axis => a.low[axis] <= b.high[axis] && b.low[axis] <= a.high[axis]);
}

/// <summary>A collider that is still, or that a script moves.</summary>
class Prop : ISolid
{
    public Part Part;
    public Motion Motion = new Motion { frame = Frame.Identity };
    public SolidState State = new SolidState { Layers = 1, Friction = 1 };
    readonly float radius;

    public Prop(Part part, float radius)
    {
        Part = part;
        this.radius = radius;
    }

    public object Source => this;
    public Region Bounds => new Region(Motion.frame.position, Motion.frame.position).Grown(radius);

    public void Advance(float seconds) => Motion.frame = Motion.After(seconds);

    public SolidState Describe(List<Part> parts)
    {
        parts.Add(Part);
        State.Motion = State.Mass > 0 ? Motion : new Motion { frame = Motion.frame };
        return State;
    }
}

/// <summary>A loose cube. Only ragdolls act on it.</summary>
sealed class Crate : Prop, ILooseSolid
{
    public Crate(float side, float mass) : base(Part.Box(default(Vec3), Vec3.All(side), Vec3.All(1)), side)
    {
        State.Mass = mass;
        State.Inertia = Vec3.All(mass * side * side / 6);
    }

    /// <summary>A floor takes up all that it is given.</summary>
    public bool IsHeld;
    public Vec3 Given;

    public void Push(Vec3 linear, Vec3 angular)
    {
        Given += linear;
        if (IsHeld) return;
        Motion.velocity += linear / State.Mass;
        Motion.spin += angular / State.Inertia;
    }
}

sealed class Triangles : IMesh
{
    public Vec3[] Points;
    public int[] Indices;
    public int Reads;

    public int[] ReadTriangles() => Indices;

    public Vec3[] ReadPoints()
    {
        Reads++;
        return Points;
    }
}

/// <summary>A terrain whose heights and holes are functions of the world's X and Z.</summary>
sealed class Land : ITerrain
{
    public Vec3 Corner;
    public Func<float, float, float> Height;
    public Func<float, float, bool> IsHole = (x, z) => false;

    public SolidState State =>
        new SolidState { Motion = new Motion { frame = new Frame(Corner) }, Layers = 1, Friction = 1 };

    public object Source => this;
    public Vec3 Size { get; set; }
    public int Cells { get; set; }

    public float[,] ReadHeights(int x, int z, int columns, int rows) =>
        Patch(x, z, columns, rows, at => (Height(at.x, at.z) - Corner.y) / Size.y);

    public bool[,] ReadSurface(int x, int z, int columns, int rows) =>
        Patch(x + 0.5f, z + 0.5f, columns, rows, at => !IsHole(at.x, at.z));

    T[,] Patch<T>(float x, float z, int columns, int rows, Func<Vec3, T> value)
    {
        var patch = new T[rows, columns];
        for (int row = 0; row < rows; row++)
            for (int column = 0; column < columns; column++)
                patch[row, column] = value(Corner + new Vec3(x + column, 0, z + row) * Size / Cells);
        return patch;
    }
}
