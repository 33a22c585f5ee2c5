// ragsmith.h, which explains each name. All that passes here is right-handed, and texts are UTF-8 with a final zero.
using System;
using System.Runtime.InteropServices;

namespace Ragsmith.Core
{
    public static class Native
    {
        const string Library = "ragsmith";

        public const int None = -1;

        public enum Status { Ok, BadHandle, BadArgument, BadProfile, BadState, Failed }
        public enum ShapeType { Box, Sphere, Capsule, Hull, Mesh, HeightField, Plane }
        public enum EventType { NoEvent, Impact, Break, Rest }

        public struct WorldDef
        {
            public uint size;
            public float unitsPerMetre;
        }

        public struct ShapeDef
        {
            public uint size;
            public ShapeType type;
            public Vec3 halfExtents;
            public float radius, length;
            public int pointCount;
            public IntPtr points, indices;
            public int indexCount, columns;
            public IntPtr heights;
            public int rows;
            public Vec3 scale;
        }

        public struct Part
        {
            public ulong shape;
            public Frame frame;
        }

        public struct ColliderDef
        {
            public uint size;
            public int partCount;
            public IntPtr parts;
            public Motion motion;
            public float mass;
            public Vec3 inertia;
            public uint layers;
            public int hasMaterial;
            public float friction, restitution;
        }

        public struct RigDef
        {
            public uint size;
            public int boneCount;
            public IntPtr profile, boneNames, boneParents, bindPose;
            public int mirrored;
        }

        public struct RigInfo
        {
            public uint size;
            public int bodyCount;
            public IntPtr warnings, faceUpClip, faceDownClip;
            public int strandCount;
        }

        public struct BodyInfo
        {
            public uint size;
            public int bone;
            public IntPtr name, role;
            public int parent;
            public float mass;
            public IntPtr zone;
            public float damage;
        }

        public struct RagdollDef
        {
            public uint size, mask;
            public float scale;
            public int boneCount;
            public IntPtr pose;
        }

        public struct HandOver
        {
            public uint size, seed;
            public int noCollapse, hasVelocity;
            public Vec3 velocity, spin;
            public IntPtr earlierPose;
            public float secondsEarlier;
            public uint behaviours;
        }

        public struct Rising
        {
            public uint size;
            public int faceUp;
            public Frame worldFromModel;
        }

        public struct RayHit
        {
            public uint size;
            public int body;
            public Vec3 point;
            public float distance;
            public IntPtr zone;
            public float damage;
        }

        public struct State
        {
            public uint size;
            public int active, alive, needsPoses, changesPose, atRest, failedBody;
            public float scale;
            public Vec3 velocity, low, high;
            public float topSpeed;
            public Posture posture;
            public Vec3 stray;
            public int rising, pieceCount;
        }

        public struct BodyState
        {
            public uint size;
            public Motion motion;
            public int animated;
            public float tone;
        }

        public struct Event
        {
            public uint size;
            public EventType type;
            public ulong other;
            public int body;
            public Vec3 point, normal;
            public float speed, impulse;
        }

        [DllImport(Library)]
        public static extern IntPtr ragsmithError();
        [DllImport(Library)]
        public static extern IntPtr ragsmithErrorCode();
        [DllImport(Library)]
        public static extern Status ragsmithDestroy(ulong handle);
        [DllImport(Library)]
        public static extern int ragsmithHandleCount();
        [DllImport(Library)]
        public static extern Status ragsmithCreateWorld(ref WorldDef def, out ulong world);
        [DllImport(Library)]
        public static extern Status ragsmithSetGravity(ulong world, ref Vec3 gravity);
        [DllImport(Library)]
        public static extern Status ragsmithStep(ulong world, float seconds);
        [DllImport(Library)]
        public static extern Status ragsmithCreateShape(ref ShapeDef def, out ulong shape);
        [DllImport(Library)]
        public static extern Status ragsmithCreateCollider(ulong world, ref ColliderDef def, out ulong collider);
        [DllImport(Library)]
        public static extern Status ragsmithMoveCollider(ulong collider, ref Motion motion);
        [DllImport(Library)]
        public static extern Status ragsmithTakeImpulse(ulong collider, out Vec3 linear, out Vec3 angular);
        [DllImport(Library)]
        public static extern Status ragsmithCreateRig(ref RigDef def, out ulong rig);
        [DllImport(Library)]
        public static extern Status ragsmithGetRig(ulong rig, ref RigInfo info);
        [DllImport(Library)]
        public static extern Status ragsmithCanDo(ulong rig, uint behaviours);
        [DllImport(Library)]
        public static extern Status ragsmithGetBody(ulong rig, int body, ref BodyInfo info);
        [DllImport(Library)]
        public static extern Status ragsmithCreateRagdoll(ulong world, ulong rig, ref RagdollDef def,
                                                          out ulong ragdoll);
        [DllImport(Library)]
        public static extern Status ragsmithAnimate(ulong ragdoll, Frame[] pose, int boneCount,
                                                    ref Frame worldFromModel, float seconds);
        [DllImport(Library)]
        public static extern Status ragsmithReadPose(ulong ragdoll, [Out] Frame[] pose, int boneCount);
        [DllImport(Library)]
        public static extern Status ragsmithActivate(ulong ragdoll, Control control, ref HandOver handOver);
        [DllImport(Library)]
        public static extern Status ragsmithDie(ulong ragdoll, ref HandOver handOver);
        [DllImport(Library)]
        public static extern Status ragsmithReset(ulong ragdoll);
        [DllImport(Library)]
        public static extern Status ragsmithHit(ulong ragdoll, int body, Vec3[] point, ref Vec3 impulse);
        [DllImport(Library)]
        public static extern Status ragsmithBlast(ulong ragdoll, ref Vec3 center, float speed, float radius);
        [DllImport(Library)]
        public static extern Status ragsmithPush(ulong ragdoll, ref Vec3 velocity);
        [DllImport(Library)]
        public static extern Status ragsmithSetBehaviours(ulong ragdoll, uint behaviours);
        [DllImport(Library)]
        public static extern Status ragsmithSetControl(ulong ragdoll, byte[] part, Control control, float weight,
                                                       float fadeSeconds);
        [DllImport(Library)]
        public static extern Status ragsmithSetDrive(ulong ragdoll, byte[] part, byte[] drive);
        [DllImport(Library)]
        public static extern Status ragsmithReach(ulong ragdoll, byte[] chain, ref Vec3 target, float weight);
        [DllImport(Library)]
        public static extern Status ragsmithRelease(ulong ragdoll, int body);
        [DllImport(Library)]
        public static extern Status ragsmithSever(ulong ragdoll, byte[] name);
        [DllImport(Library)]
        public static extern Status ragsmithReadPiece(ulong ragdoll, int piece, [Out] int[] carriers,
                                                      [Out] Frame[] pose, int boneCount);
        [DllImport(Library)]
        public static extern Status ragsmithTeleport(ulong ragdoll, ref Frame newFromOld);
        [DllImport(Library)]
        public static extern Status ragsmithGetUp(ulong ragdoll, Frame[] faceUpStart, Frame[] faceDownStart,
                                                  int boneCount, ref Rising rising);
        [DllImport(Library)]
        public static extern Status ragsmithCastRay(ulong ragdoll, ref Vec3 origin, ref Vec3 direction, ref RayHit hit);
        [DllImport(Library)]
        public static extern Status ragsmithGetState(ulong ragdoll, ref State state);
        [DllImport(Library)]
        public static extern Status ragsmithGetBodyState(ulong ragdoll, int body, ref BodyState state);
        [DllImport(Library)]
        public static extern Status ragsmithNextEvent(ulong ragdoll, ref Event @event);
        [DllImport(Library)]
        public static extern Status ragsmithOutline(ulong ragdoll, [Out] Vec3[] ends, int capacity, out int count);
    }
}
