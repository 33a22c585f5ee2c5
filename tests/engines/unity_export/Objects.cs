// Stand-ins for the objects of UnityEngine that RagsmithRagdoll.cs uses. Transforms have no scale, and nothing falls.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public static class Time { public static float deltaTime; }
    public static class Debug { public static void LogError(string text, Object by) => Console.Error.WriteLine(text); }

    public class Object
    {
        public string name;
        bool destroyed;
        public static void Destroy(Object thing) => thing.destroyed = true;

        // As in Unity, what is destroyed equals null.
        static Object Live(Object thing) => thing?.destroyed == false ? thing : null;
        public static bool operator ==(Object a, Object b) => ReferenceEquals(Live(a), Live(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public class GameObject : Object
    {
        public int layer;
        public readonly Transform transform;
        internal readonly List<Component> components = new List<Component>();

        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); }

        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { gameObject = this, name = name };
            components.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;

        public T[] GetComponentsInChildren<T>(bool inactive = false) => gameObject.components.OfType<T>()
            .Concat(transform.children.SelectMany(child => child.GetComponentsInChildren<T>())).ToArray();

        public T[] GetComponentsInParent<T>() => gameObject.components.OfType<T>()
            .Concat(transform.parent?.GetComponentsInParent<T>() ?? new T[0]).ToArray();
    }

    public class Transform : Component
    {
        public Transform parent;
        public Vector3 localPosition;
        public Quaternion localRotation = Quaternion.identity;
        internal readonly List<Transform> children = new List<Transform>();

        Pose Above => parent == null ? new Pose(Vector3.zero, Quaternion.identity)
                                     : new Pose(parent.position, parent.rotation);
        public Vector3 position => parent == null ? localPosition : parent.position + parent.rotation * localPosition;
        public Quaternion rotation => parent == null ? localRotation : parent.rotation * localRotation;
        public Matrix4x4 localToWorldMatrix => new Matrix4x4 { rotation = rotation };

        public void SetParent(Transform above, bool worldPositionStays) { parent = above; above.children.Add(this); }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            localPosition = Quaternion.Inverse(Above.rotation) * (position - Above.position);
            localRotation = Quaternion.Inverse(Above.rotation) * rotation;
        }
    }

    public class MonoBehaviour : Component { }
    public class TextAsset : Object { public string text; }
    public class Mesh : Object { public Vector3[] vertices; public int[] triangles; }

    // As in Unity, a key with no field is skipped, and a field with no key is left alone.
    public static class JsonUtility
    {
        public static T FromJson<T>(string text) => (T)Read(typeof(T), new Queue<string>(
            Regex.Matches(text, @"""(\\.|[^""\\])*""|[{}[\]]|[\w.+-]+").Cast<Match>().Select(each => each.Value)));

        static object Read(Type type, Queue<string> tokens)
        {
            string token = tokens.Dequeue();
            if (token == "[")
            {
                var items = new ArrayList();
                while (tokens.Peek() != "]") items.Add(Read(type?.GetElementType(), tokens));
                tokens.Dequeue();
                return type == null ? null : items.ToArray(type.GetElementType());
            }
            if (token == "{")
            {
                object value = type == null ? null : Activator.CreateInstance(type);
                while ((token = tokens.Dequeue()) != "}")
                {
                    var field = type?.GetField(token.Trim('"'));
                    object item = Read(field?.FieldType, tokens);
                    field?.SetValue(value, item);
                }
                return value;
            }
            if (type == typeof(string)) return Regex.Unescape(token.Substring(1, token.Length - 2));
            return type == null ? null : Convert.ChangeType(token, type);
        }
    }
}
