using Ragsmith.Core;
using UnityEngine;

namespace Ragsmith
{
    /// <summary>A terrain collider, which its transform neither turns nor scales.</summary>
    sealed class TerrainSource : ITerrain
    {
        readonly TerrainCollider collider;

        public TerrainSource(TerrainCollider collider) { this.collider = collider; }

        public SolidState State => ColliderSolid.StateOf(collider, new Frame(collider.transform.position.ToCore()));
        public object Source => collider;
        public Vec3 Size => collider.terrainData.size.ToCore();
        public int Cells => collider.terrainData.heightmapResolution - 1;

        public float[,] ReadHeights(int x, int z, int columns, int rows) =>
            collider.terrainData.GetHeights(x, z, columns, rows);

        public bool[,] ReadSurface(int x, int z, int columns, int rows) =>
            collider.terrainData.GetHoles(x, z, columns, rows);
    }
}
