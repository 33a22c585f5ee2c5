using System;

namespace Ragsmith.Core
{
    /// <summary>A shape in its place, made from a collider's fields and the `scale` of its transform.</summary>
    struct Part
    {
        const float Thinnest = 0.001f; // Metres. Unity allows a flat box.

        public readonly Shape Shape;
        public readonly Frame Frame;

        public Part(Shape shape, Frame frame)
        {
            Shape = shape;
            Frame = frame;
        }

        public static Part Box(Vec3 center, Vec3 size, Vec3 scale) =>
            new Part(new Shape(Native.ShapeType.Box, Vec3.Max((size * scale).Abs / 2, Vec3.All(Thinnest))),
                     new Frame(center * scale));

        public static Part Sphere(Vec3 center, float radius, Vec3 scale) =>
            Round(new Frame(center * scale), radius * Math.Max(Across(scale, 0), Math.Abs(scale.x)), 0);

        /// <summary>`height` includes the caps, and lies along the axis `direction`.</summary>
        public static Part Capsule(Vec3 center, float radius, float height, int direction, Vec3 scale)
        {
            var turn = new Vec3(direction == 2 ? 1 : 0, 0, direction == 0 ? 1 : 0) * (float)(Math.PI / 2);
            return Round(new Frame(center * scale, Quat.FromTurn(turn)), radius * Across(scale, direction),
                         height * scale.Abs[direction]);
        }

        public static Part Mesh(IMesh mesh, bool convex, Vec3 scale) =>
            new Part(new Shape(convex ? Native.ShapeType.Hull : Native.ShapeType.Mesh, scale, mesh), Frame.Identity);

        public Part Moved(Frame newFromOld) => new Part(Shape, newFromOld * Frame);

        /// <summary>Within 1 mm and 0.001 rad, which is more than the rounding of a frame 1 km out.</summary>
        public bool IsNear(Part other) =>
            Shape.IsNear(other.Shape) && (Frame.position - other.Frame.position).Length < 0.001f
            && (Frame.rotation.Inverse * other.Frame.rotation).Turn.Length < 0.001f;

        static float Across(Vec3 scale, int axis) => Math.Max(scale.Abs[(axis + 1) % 3], scale.Abs[(axis + 2) % 3]);

        static Part Round(Frame frame, float radius, float height)
        {
            radius = Math.Max(radius, Thinnest);
            float length = Math.Max(height - 2 * radius, 0);
            var type = length > 0 ? Native.ShapeType.Capsule : Native.ShapeType.Sphere;
            return new Part(new Shape(type, new Vec3(radius, length, 0)), frame);
        }
    }
}
