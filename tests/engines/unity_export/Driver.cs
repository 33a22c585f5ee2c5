// Runs RagsmithRagdoll.cs on the stand-ins, for tests/cli/test_unity_script.py. Each line of its input is a command,
// with tabs between the words. "report" prints a line of JSON.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;

static class Driver
{
    static readonly Dictionary<string, Transform> nodes = new Dictionary<string, Transform>();
    static RagsmithRagdoll ragdoll;

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        for (string line; (line = Console.ReadLine()) != null;) Obey(line.Split('\t'));
    }

    static void Obey(string[] words)
    {
        switch (words[0])
        {
            case "node":
                nodes[words[1]] = new GameObject(words[1]).transform;
                if (words.Length > 2) nodes[words[1]].SetParent(nodes[words[2]], false);
                break;
            case "controller": nodes[words[1]].gameObject.AddComponent<CharacterController>(); break;
            case "floor": nodes[words[1]].gameObject.AddComponent<BoxCollider>(); break;
            case "enable":
                ragdoll = nodes[words[1]].gameObject.AddComponent<RagsmithRagdoll>();
                ragdoll.file = new TextAsset { text = File.ReadAllText(words[2]) };
                Send("OnEnable");
                break;
            case "place": Place(nodes[words[1]], words); break;
            case "push": Place(ragdoll.Bodies[int.Parse(words[1])].transform, words); break;
            case "break": UnityEngine.Object.Destroy(JointsOf(ragdoll.Bodies[int.Parse(words[1])])[0]); break;
            case "limp": ragdoll.Limp = bool.Parse(words[1]); break;
            case "frame":
                Time.deltaTime = float.Parse(words[1]);
                Send("LateUpdate");
                break;
            case "report": Report(); break;
            default: throw new ArgumentException(words[0]);
        }
    }

    static void Send(string message) => typeof(RagsmithRagdoll)
        .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(ragdoll, null);

    static ConfigurableJoint[] JointsOf(Rigidbody body) => body.GetComponentsInChildren<ConfigurableJoint>();

    static void Place(Transform node, string[] words)
    {
        var n = words.Skip(2).Select(float.Parse).ToArray();
        node.SetPositionAndRotation(new Vector3(n[0], n[1], n[2]), new Quaternion(n[3], n[4], n[5], n[6]));
    }

    static void Report()
    {
        var frames = string.Join(", ", nodes.Select(each => $"\"{each.Key}\": {Json(each.Value)}"));
        var bodies = ragdoll.Bodies.Select(body => new object[] { body.transform, body, JointsOf(body) }).ToArray();
        var ignored = Physics.ignored.Select(pair => pair.Select(each => each.attachedRigidbody?.name ?? each.name));
        var colliders = ragdoll.Bodies.Select(body => body.GetComponentsInChildren<Collider>().Select(Hit));
        Console.WriteLine($"{{\"nodes\": {{{frames}}}, \"bodies\": {Json(bodies)}, \"ignored\": {Json(ignored)}, "
            + $"\"colliders\": {Json(colliders)}}}");
    }

    static object[] Hit(Collider each) =>
        new object[] { each.isTrigger, ragdoll.BodyHit(each)?.zone ?? "", ragdoll.BodyHit(each)?.damage ?? 0 };

    static string Json(object value)
    {
        if (value is Transform) return $"[{((Transform)value).position}, {((Transform)value).rotation}]";
        if (value is string || value is Enum || value is bool) return $"\"{value}\"";
        if (value is Vector3 || value is Quaternion || value.GetType().IsPrimitive) return value.ToString();
        if (value is System.Collections.IEnumerable)
            return $"[{string.Join(", ", ((System.Collections.IEnumerable)value).Cast<object>().Select(Json))}]";
        var fields = value.GetType().GetFields().Where(field => field.FieldType.IsValueType);
        return $"{{{string.Join(", ", fields.Select(field => $"\"{field.Name}\": {Json(field.GetValue(value))}"))}}}";
    }
}
