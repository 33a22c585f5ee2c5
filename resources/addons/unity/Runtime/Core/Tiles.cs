using System;
using System.Collections.Generic;
using System.Linq;

namespace Ragsmith.Core
{
    interface ITerrain
    {
        /// <summary>Its layers and friction, and the frame of its lowest corner, which is not turned.</summary>
        SolidState State { get; }
        object Source { get; }
        Vec3 Size { get; }

        /// <summary>Along each side.</summary>
        int Cells { get; }

        /// <summary>Of a patch of points, from 0 to 1, indexed [z, x].</summary>
        float[,] ReadHeights(int x, int z, int columns, int rows);

        /// <summary>Of a patch of cells, likewise. False is a hole.</summary>
        bool[,] ReadSurface(int x, int z, int columns, int rows);
    }

    /// <summary>Cuts a terrain into solids, so that only what is near a ragdoll is read.</summary>
    sealed class Tiles
    {
        const int Side = 32; // Cells.

        readonly ITerrain terrain;
        readonly Recent<int, Tile> tiles;

        public Tiles(ITerrain terrain)
        {
            this.terrain = terrain;
            tiles = new Recent<int, Tile>(i => new Tile(terrain, i % Across * Side, i / Across * Side));
        }

        int Across => (terrain.Cells + Side - 1) / Side;

        public void Find(Region region, HashSet<ISolid> found)
        {
            Vec3 corner = terrain.State.Motion.frame.position, size = terrain.Size * Side / terrain.Cells;
            Vec3 low = Vec3.Max((region.low - corner) / size, Vec3.All(0));
            Vec3 high = Vec3.Min((region.high - corner) / size, Vec3.All(Across - 1));
            for (int z = (int)low.z; z <= high.z; z++)
                for (int x = (int)low.x; x <= high.x; x++)
                    found.Add(tiles[z * Across + x]);
        }

        /// <summary>A height field, or a mesh if it has holes: those of a height field are points, not cells.</summary>
        sealed class Tile : ISolid, IHeights, IMesh
        {
            readonly ITerrain terrain;
            readonly int x, z, columns, rows; // Cells.
            readonly int holes;

            public Tile(ITerrain terrain, int x, int z)
            {
                this.terrain = terrain;
                this.x = x;
                this.z = z;
                columns = Math.Min(Side, terrain.Cells - x);
                rows = Math.Min(Side, terrain.Cells - z);
                holes = terrain.ReadSurface(x, z, columns, rows).Cast<bool>().Count(solid => !solid);
            }

            public object Source => terrain.Source;

            public SolidState Describe(List<Part> parts)
            {
                var scale = terrain.Size / new Vec3(terrain.Cells, 1, terrain.Cells);
                var middle = new Vec3(x + columns / 2f, 0, z + rows / 2f) * scale;
                var type = holes == 0 ? Native.ShapeType.HeightField : Native.ShapeType.Mesh;
                if (holes < columns * rows) parts.Add(new Part(new Shape(type, scale, this), new Frame(middle)));
                return terrain.State;
            }

            public float[,] ReadHeights() => terrain.ReadHeights(x, z, columns + 1, rows + 1);

            public Vec3[] ReadPoints() => ReadHeights().Cast<float>().Select((height, i) =>
                new Vec3(i % (columns + 1) - columns / 2f, height, i / (columns + 1) - rows / 2f)).ToArray();

            public int[] ReadTriangles()
            {
                var surface = terrain.ReadSurface(x, z, columns, rows);
                var triangles = new List<int>();
                for (int row = 0; row < rows; row++)
                    for (int column = 0; column < columns; column++)
                    {
                        int here = row * (columns + 1) + column, next = here + columns + 1;
                        if (surface[row, column])
                            triangles.AddRange(new[] { here, next, next + 1, here, next + 1, here + 1 });
                    }
                return triangles.ToArray();
            }
        }
    }
}
