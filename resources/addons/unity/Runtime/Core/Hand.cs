namespace Ragsmith.Core
{
    /// <summary>
    /// Between Unity's left-handed space and the library's right-handed one, by negating X. Each function is its own
    /// inverse. Only what goes to or comes from `Native` is right-handed.
    /// </summary>
    public static class Hand
    {
        /// <summary>A point, a velocity or an impulse.</summary>
        public static Vec3 Flip(Vec3 v) => new Vec3(-v.x, v.y, v.z);

        /// <summary>A spin or an angular impulse, whose sense a mirror also reverses.</summary>
        public static Vec3 FlipAxial(Vec3 v) => new Vec3(v.x, -v.y, -v.z);

        public static Quat Flip(Quat q) => new Quat(q.x, -q.y, -q.z, q.w);
        public static Frame Flip(Frame f) => new Frame(Flip(f.position), Flip(f.rotation));

        public static Motion Flip(Motion m) =>
            new Motion { frame = Flip(m.frame), velocity = Flip(m.velocity), spin = FlipAxial(m.spin) };
    }
}
