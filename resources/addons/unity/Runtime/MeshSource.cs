using System;
using System.Collections.Generic;
using Ragsmith.Core;
using UnityEngine;

namespace Ragsmith
{
    /// <summary>A mesh collider's mesh.</summary>
    sealed class MeshSource : IMesh
    {
        readonly Mesh mesh;

        public MeshSource(Mesh mesh)
        {
            this.mesh = mesh;
            if (mesh.isReadable) return;
            Debug.LogWarning($"Ragsmith cannot read the mesh \"{mesh.name}\". Ragdolls meet its box if the collider is "
                             + "convex, and otherwise pass through. Tick Read/Write in its import settings.", mesh);
        }

        /// <summary>None if it is unreadable and not convex: the box of a room would trap all in it.</summary>
        public void AddPart(List<Part> parts, bool convex, Vec3 scale)
        {
            if (mesh.isReadable) parts.Add(Part.Mesh(this, convex, scale));
            else if (convex) parts.Add(Part.Box(mesh.bounds.center.ToCore(), mesh.bounds.size.ToCore(), scale));
        }

        public Vec3[] ReadPoints() => Array.ConvertAll(mesh.vertices, point => point.ToCore());
        public int[] ReadTriangles() => mesh.triangles;
    }
}
