// Vectors, rotations and frames, laid out as in ragsmith.h. Their algebra is the same for either hand.
using System;

namespace Ragsmith.Core
{
    public struct Vec3
    {
        public float x, y, z;

        public Vec3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vec3 All(float value) => new Vec3(value, value, value);
        public float Length => (float)Math.Sqrt(x * x + y * y + z * z);
        public Vec3 Abs => new Vec3(Math.Abs(x), Math.Abs(y), Math.Abs(z));
        public float this[int axis] => axis == 0 ? x : axis == 1 ? y : z;

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vec3 operator *(Vec3 a, Vec3 b) => new Vec3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vec3 operator /(Vec3 a, Vec3 b) => new Vec3(a.x / b.x, a.y / b.y, a.z / b.z);
        public static Vec3 operator *(Vec3 a, float b) => a * All(b);
        public static Vec3 operator /(Vec3 a, float b) => a / All(b);

        public static Vec3 Min(Vec3 a, Vec3 b) => new Vec3(Math.Min(a.x, b.x), Math.Min(a.y, b.y), Math.Min(a.z, b.z));
        public static Vec3 Max(Vec3 a, Vec3 b) => new Vec3(Math.Max(a.x, b.x), Math.Max(a.y, b.y), Math.Max(a.z, b.z));

        public static Vec3 Cross(Vec3 a, Vec3 b) =>
            new Vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);

        public bool Is(Vec3 other) => x == other.x && y == other.y && z == other.z;
    }

    public struct Quat
    {
        public float x, y, z, w;

        public Quat(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        Quat(Vec3 axis, float w) : this(axis.x, axis.y, axis.z, w) { }

        public static readonly Quat Identity = new Quat(0, 0, 0, 1);

        /// <summary>About `turn`, by its length in radians.</summary>
        public static Quat FromTurn(Vec3 turn)
        {
            float angle = turn.Length;
            if (angle == 0) return Identity;
            return new Quat(turn * ((float)Math.Sin(angle / 2) / angle), (float)Math.Cos(angle / 2));
        }

        /// <summary>The axis times the angle in radians, the short way round.</summary>
        public Vec3 Turn
        {
            get
            {
                float sine = Axis.Length;
                if (sine == 0) return default(Vec3);
                return Axis * ((w < 0 ? -2 : 2) * (float)Math.Atan2(sine, Math.Abs(w)) / sine);
            }
        }

        public Quat Inverse => new Quat(-x, -y, -z, w);
        Vec3 Axis => new Vec3(x, y, z);

        public static Quat operator *(Quat a, Quat b) =>
            new Quat(b.Axis * a.w + a.Axis * b.w + Vec3.Cross(a.Axis, b.Axis),
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);

        public static Vec3 operator *(Quat q, Vec3 v) => v + Vec3.Cross(q.Axis, Vec3.Cross(q.Axis, v) + v * q.w) * 2;

        public bool Is(Quat other) => Axis.Is(other.Axis) && w == other.w;
    }

    /// <summary>Turn, then move.</summary>
    public struct Frame
    {
        public Vec3 position;
        public Quat rotation;

        public Frame(Vec3 position, Quat rotation) { this.position = position; this.rotation = rotation; }
        public Frame(Vec3 position) : this(position, Quat.Identity) { }

        public static readonly Frame Identity = new Frame(default(Vec3));

        public Frame Inverse => new Frame(rotation.Inverse * position * -1, rotation.Inverse);

        public static Vec3 operator *(Frame a, Vec3 point) => a.position + a.rotation * point;
        public static Frame operator *(Frame a, Frame b) => new Frame(a * b.position, a.rotation * b.rotation);

        public bool Is(Frame other) => position.Is(other.position) && rotation.Is(other.rotation);
    }

    public struct Motion
    {
        public Frame frame;
        public Vec3 velocity; // Of the frame's origin.
        public Vec3 spin;     // rad/s, in the world.

        public Frame After(float seconds) =>
            new Frame(frame.position + velocity * seconds, Quat.FromTurn(spin * seconds) * frame.rotation);
    }

    /// <summary>A box along the world's axes.</summary>
    public struct Region
    {
        public Vec3 low, high;

        public Region(Vec3 a, Vec3 b) { low = Vec3.Min(a, b); high = Vec3.Max(a, b); }

        public Region Grown(float margin) => new Region(low - Vec3.All(margin), high + Vec3.All(margin));
    }
}
