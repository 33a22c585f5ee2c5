// The members of Unity that the package uses, with no behaviour: enough for a compiler to check its types.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) : this() { }
        public static Vector3 zero { get; }
        public static Vector3 one { get; }
        public static bool operator ==(Vector3 a, Vector3 b) => throw null;
        public static bool operator !=(Vector3 a, Vector3 b) => throw null;
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) : this() { }
        public static Quaternion identity { get; }
    }

    public struct Matrix4x4
    {
        public Matrix4x4 inverse => throw null;
        public Quaternion rotation { get; }
        public Vector3 MultiplyPoint3x4(Vector3 point) => throw null;
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => throw null;
        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => throw null;
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) : this() { }
        public Vector3 center { get; }
        public Vector3 size { get; }
        public Vector3 min { get; }
        public Vector3 max { get; }
        public void Encapsulate(Bounds bounds) { }
    }

    public struct Ray { public Vector3 origin { get; } public Vector3 direction { get; } }
    public struct Color { public static Color cyan { get; } }

    public struct LayerMask
    {
        public int value { get; }
        public static implicit operator LayerMask(int value) => throw null;
    }

    public enum ForceMode { Impulse }
    public enum HideFlags { HideInHierarchy }
    public enum QueryTriggerInteraction { Ignore }

    public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class DisallowMultipleComponent : Attribute { }
    public class HideInInspector : Attribute { }
    public class SerializeField : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public class Object
    {
        public string name { get; }
        public HideFlags hideFlags { get; set; }
        public static T Instantiate<T>(T original) where T : Object => throw null;
        public static void Destroy(Object target) { }
        public static void DontDestroyOnLoad(Object target) { }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => throw null;
    }

    public class GameObject : Object
    {
        public GameObject(string name) { }
        public int layer { get; set; }
        public bool activeInHierarchy { get; }
        public T AddComponent<T>() where T : Component => throw null;
    }

    public class Component : Object
    {
        public GameObject gameObject { get; }
        public Transform transform { get; }
        public T GetComponentInParent<T>() => throw null;
        public T GetComponentInChildren<T>(bool includeInactive) => throw null;
        public T[] GetComponentsInChildren<T>(bool includeInactive) => throw null;
        public void GetComponentsInChildren<T>(List<T> results) { }
    }

    public class Transform : Component
    {
        public Transform parent { get; }
        public int childCount { get; }
        public Vector3 position { get; }
        public Quaternion rotation { get; }
        public Vector3 lossyScale { get; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
        public Matrix4x4 localToWorldMatrix { get; }
        public Matrix4x4 worldToLocalMatrix { get; }
        public void SetParent(Transform parent, bool worldPositionStays) { }
        public Transform GetChild(int index) => throw null;
        public bool IsChildOf(Transform parent) => throw null;
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) { }
    }

    public class Behaviour : Component { public bool enabled { get; set; } }
    public class MonoBehaviour : Behaviour { }
    public class Animator : Behaviour { }

    // Unused, but its name is also one of the core's, so each use of that must say which it means.
    public class Motion : Object { }
    public class AnimationClip : Motion { public void SampleAnimation(GameObject go, float time) { } }

    public class Mesh : Object
    {
        public bool isReadable { get; }
        public Bounds bounds { get; }
        public Vector3[] vertices { get; }
        public int[] triangles { get; }
        public Matrix4x4[] bindposes { get; set; }
        public BoneWeight[] boneWeights { get; }
        public int subMeshCount { get; }
        public int blendShapeCount { get; }
        public int[] GetTriangles(int submesh) => throw null;
        public void SetTriangles(List<int> triangles, int submesh) { }
    }

    public struct BoneWeight
    {
        public int boneIndex0, boneIndex1, boneIndex2, boneIndex3;
        public float weight0, weight1, weight2, weight3;
    }

    public class Material : Object { }

    public class SkinnedMeshRenderer : Component
    {
        public bool enabled { get; set; }
        public bool updateWhenOffscreen { get; set; }
        public Mesh sharedMesh { get; set; }
        public Material[] sharedMaterials { get; set; }
        public Transform[] bones { get; set; }
        public float GetBlendShapeWeight(int index) => throw null;
        public void SetBlendShapeWeight(int index, float value) { }
    }

    public class Rigidbody : Component
    {
        public bool isKinematic { get; }
        public float mass { get; }
        public Vector3 position { get; }
        public Quaternion rotation { get; }
        public Vector3 angularVelocity { get; }
        public Vector3 centerOfMass { get; }
        public Vector3 worldCenterOfMass { get; }
        public Vector3 inertiaTensor { get; }
        public Quaternion inertiaTensorRotation { get; }
        public Vector3 GetPointVelocity(Vector3 worldPoint) => throw null;
        public void AddForce(Vector3 force, ForceMode mode) { }
        public void AddTorque(Vector3 torque, ForceMode mode) { }
    }

    public class PhysicsMaterial : Object { public float dynamicFriction { get; } }

    public class Collider : Component
    {
        public bool enabled { get; }
        public bool isTrigger { get; }
        public Bounds bounds { get; }
        public Rigidbody attachedRigidbody { get; }
        public PhysicsMaterial sharedMaterial { get; }
    }

    public class CharacterController : Collider { }
    public class BoxCollider : Collider { public Vector3 center { get; } public Vector3 size { get; } }
    public class SphereCollider : Collider { public Vector3 center { get; } public float radius { get; } }
    public class MeshCollider : Collider { public Mesh sharedMesh { get; } public bool convex { get; } }
    public class TerrainCollider : Collider { public TerrainData terrainData { get; } }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; }
        public float radius { get; }
        public float height { get; }
        public int direction { get; }
    }

    public class TerrainData : Object
    {
        public Vector3 size { get; }
        public int heightmapResolution { get; }
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => throw null;
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => throw null;
    }

    public static class Physics
    {
        public const int DefaultRaycastLayers = ~4;
        public static Vector3 gravity { get; }
        public static void SyncTransforms() { }
        public static int OverlapBoxNonAlloc(Vector3 center, Vector3 halfExtents, Collider[] results,
                                             Quaternion orientation, int mask, QueryTriggerInteraction triggers) => 0;
    }

    public static class Time
    {
        public static float deltaTime { get; }
        public static double timeAsDouble { get; }
        public static double fixedTimeAsDouble { get; }
    }

    public static class Debug
    {
        public static void LogWarning(object message, Object context) { }
        public static void LogException(Exception exception, Object context) { }
    }

    public static class Gizmos
    {
        public static Color color { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) { }
    }

    public static class Random { public static int Range(int minInclusive, int maxExclusive) => throw null; }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string ext) { } }
    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext ctx); }

    public class AssetImportContext
    {
        public string assetPath { get; }
        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) { }
        public void SetMainObject(UnityEngine.Object obj) { }
    }
}
