// Stand-ins for the physics of UnityEngine that RagsmithRagdoll.cs uses. They only hold what they are given.
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum RigidbodyInterpolation { None, Interpolate }
    public enum CollisionDetectionMode { Discrete, ContinuousSpeculative }
    public enum ConfigurableJointMotion { Locked, Limited, Free }
    public enum RotationDriveMode { XYAndZ, Slerp }
    public enum JointProjectionMode { None, PositionAndRotation }
    public struct SoftJointLimit { public float limit; }
    public struct JointDrive { public float positionDamper, maximumForce; }

    public static class Physics
    {
        internal static readonly List<Collider[]> ignored = new List<Collider[]>();
        public static void IgnoreCollision(Collider a, Collider b) => ignored.Add(new[] { a, b });
    }

#if UNITY_6000_0_OR_NEWER
    public class PhysicsMaterial : Object
#else
    public class PhysicMaterial : Object
#endif
    {
        public float staticFriction, dynamicFriction, bounciness;
    }

    public class Collider : Component
    {
        public Object sharedMaterial;
        public bool isTrigger;
        public Rigidbody attachedRigidbody => GetComponentsInParent<Rigidbody>().FirstOrDefault();
    }

    public class CharacterController : Collider { }
    public class SphereCollider : Collider { public float radius; }
    public class CapsuleCollider : Collider { public float radius, height; }
    public class BoxCollider : Collider { public Vector3 size; }
    public class MeshCollider : Collider { public bool convex; public Mesh sharedMesh; }

    public class Rigidbody : Component
    {
        public bool isKinematic;
        public float mass, maxAngularVelocity = 7, maxDepenetrationVelocity = 10;
        public int solverIterations = 6, solverVelocityIterations = 1;
        public Vector3 position, centerOfMass, inertiaTensor;
        public Quaternion rotation, inertiaTensorRotation;
        public RigidbodyInterpolation interpolation;
        public CollisionDetectionMode collisionDetectionMode;

        // As in Unity, a kinematic body takes no velocity.
        public Vector3 speed, spin;
        public Vector3 angularVelocity { set { if (!isKinematic) spin = value; } }
#if UNITY_6000_0_OR_NEWER
        public float linearDamping, angularDamping;
        public Vector3 linearVelocity { set { if (!isKinematic) speed = value; } }
#else
        public float drag, angularDrag;
        public Vector3 velocity { set { if (!isKinematic) speed = value; } }
#endif
    }

    public class ConfigurableJoint : Component
    {
        public Vector3 anchor, connectedAnchor, axis, secondaryAxis;
        public Rigidbody connectedBody;
        public bool enableCollision, enablePreprocessing = true, autoConfigureConnectedAnchor = true;
        public float breakForce, projectionDistance;
        public ConfigurableJointMotion xMotion, yMotion, zMotion, angularXMotion, angularYMotion, angularZMotion;
        public SoftJointLimit linearLimit, lowAngularXLimit, highAngularXLimit, angularYLimit, angularZLimit;
        public RotationDriveMode rotationDriveMode;
        public JointDrive angularXDrive, angularYZDrive;
        public JointProjectionMode projectionMode;
    }
}
