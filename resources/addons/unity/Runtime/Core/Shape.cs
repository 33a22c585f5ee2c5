using System;
using static Ragsmith.Core.Calls;

namespace Ragsmith.Core
{
    /// <summary>Read only when a shape is made of it. The same object stands for the same triangles.</summary>
    interface IMesh
    {
        Vec3[] ReadPoints();
        int[] ReadTriangles();
    }

    /// <summary>Likewise. It is indexed [z, x], and its points lie one unit apart around the origin.</summary>
    interface IHeights
    {
        float[,] ReadHeights();
    }

    /// <summary>All that a shape of the library's is made from.</summary>
    struct Shape : IEquatable<Shape>
    {
        readonly Native.ShapeType type;
        readonly Vec3 size;     // Half extents, or (radius, length, 0), or the source's scale.
        readonly object source; // An IMesh or an IHeights.

        public Shape(Native.ShapeType type, Vec3 size, object source = null)
        {
            this.type = type;
            this.size = size;
            this.source = source;
        }

        public bool Equals(Shape other) => type == other.type && source == other.source && size.Is(other.size);
        public override bool Equals(object other) => other is Shape && Equals((Shape)other);
        public override int GetHashCode() => (source?.GetHashCode() ?? 0) ^ (size.x + 3 * size.y).GetHashCode();

        /// <summary>The same, but for the rounding in the scale of a transform that turns.</summary>
        public bool IsNear(Shape other) =>
            type == other.type && source == other.source && (size - other.size).Length <= 1e-5f * size.Length;

        public ulong Create()
        {
            var def = new Native.ShapeDef { size = SizeOf<Native.ShapeDef>(), type = type };
            using (var pins = new Pins())
            {
                if (type == Native.ShapeType.Box) def.halfExtents = size;
                else if (source == null) { def.radius = size.x; def.length = size.y; }
                else if (type == Native.ShapeType.HeightField) AddHeights(ref def, pins);
                else AddMesh(ref def, pins);
                ulong handle;
                Native.ragsmithCreateShape(ref def, out handle).Check();
                return handle;
            }
        }

        void AddMesh(ref Native.ShapeDef def, Pins pins)
        {
            var mesh = (IMesh)source;
            var points = mesh.ReadPoints();
            def.points = pins.Add(points);
            def.pointCount = points.Length;
            def.scale = Hand.Flip(size);
            if (type == Native.ShapeType.Hull) return;
            var triangles = mesh.ReadTriangles();
            def.indices = pins.Add(triangles);
            def.indexCount = triangles.Length;
        }

        // Reversing each row mirrors it, and also cuts the cells as Unity does: from (x, z) to (x + 1, z + 1).
        void AddHeights(ref Native.ShapeDef def, Pins pins)
        {
            var grid = ((IHeights)source).ReadHeights();
            def.rows = grid.GetLength(0);
            def.columns = grid.GetLength(1);
            var heights = new float[grid.Length];
            for (int i = 0; i < heights.Length; i++)
                heights[i] = grid[i / def.columns, def.columns - 1 - i % def.columns];
            def.heights = pins.Add(heights);
            def.scale = size;
        }
    }
}
