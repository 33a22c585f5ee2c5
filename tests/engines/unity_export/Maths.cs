// Stand-ins for the value types of UnityEngine that RagsmithRagdoll.cs uses.
using System;
using N = System.Numerics;

namespace UnityEngine
{
    public static class Mathf
    {
        public const float Rad2Deg = (float)(180 / Math.PI);
        public static float Abs(float x) => Math.Abs(x);
        public static float Sign(float x) => x < 0 ? -1 : 1;
        public static float Sqrt(float x) => (float)Math.Sqrt(x);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        internal N.Vector3 Value => new N.Vector3(x, y, z);
        internal static Vector3 Of(N.Vector3 v) => new Vector3(v.X, v.Y, v.Z);

        public static Vector3 zero => new Vector3();
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public float magnitude => Value.Length();
        public static Vector3 Max(Vector3 a, Vector3 b) => Of(N.Vector3.Max(a.Value, b.Value));
        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.Value + b.Value);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Value - b.Value);
        public static Vector3 operator *(Vector3 a, float b) => Of(a.Value * b);
        public static Vector3 operator /(Vector3 a, float b) => Of(a.Value / b);
        public override string ToString() => $"[{x:R}, {y:R}, {z:R}]";
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }

        N.Quaternion Value => new N.Quaternion(x, y, z, w);
        static Quaternion Of(N.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        public static Quaternion Inverse(Quaternion q) => Of(N.Quaternion.Inverse(q.Value));
        public static Quaternion operator *(Quaternion a, Quaternion b) => Of(a.Value * b.Value);
        public static Vector3 operator *(Quaternion q, Vector3 v) => Vector3.Of(N.Vector3.Transform(v.Value, q.Value));
        public override string ToString() => $"[{x:R}, {y:R}, {z:R}, {w:R}]";

        public static Quaternion AngleAxis(float degrees, Vector3 axis) => axis.magnitude == 0
            ? identity
            : Of(N.Quaternion.CreateFromAxisAngle(N.Vector3.Normalize(axis.Value), degrees / Mathf.Rad2Deg));

        // System.Numerics looks along -Z.
        public static Quaternion LookRotation(Vector3 forward, Vector3 up) => Of(
            N.Quaternion.CreateFromRotationMatrix(N.Matrix4x4.CreateWorld(N.Vector3.Zero, -forward.Value, up.Value)));
    }

    public struct Pose
    {
        public Vector3 position;
        public Quaternion rotation;
        public Pose(Vector3 position, Quaternion rotation) { this.position = position; this.rotation = rotation; }
    }

    public struct Matrix4x4
    {
        internal Quaternion rotation;
        public Vector3 GetColumn(int i) => rotation * new Vector3(i == 0 ? 1 : 0, i == 1 ? 1 : 0, i == 2 ? 1 : 0);
    }
}
