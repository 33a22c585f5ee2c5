using Ragsmith.Core;
using UnityEngine;

namespace Ragsmith
{
    /// <summary>Between Unity's types and the core's. Both are left-handed, so the numbers stay the same.</summary>
    static class Conversions
    {
        public static Vec3 ToCore(this Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static Quat ToCore(this Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
        public static Vector3 ToUnity(this Vec3 v) => new Vector3(v.x, v.y, v.z);
        public static Quaternion ToUnity(this Quat q) => new Quaternion(q.x, q.y, q.z, q.w);

        public static Frame FrameOf(Vector3 position, Quaternion rotation) =>
            new Frame(position.ToCore(), rotation.ToCore());

        public static Frame FrameOf(Transform transform) => FrameOf(transform.position, transform.rotation);
    }
}
