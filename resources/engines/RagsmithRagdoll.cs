// Builds a ragdoll from the file that `ragsmith export --to unity` writes. Keep one copy of this script in a project.
// Add it to the model's root and give it the file. The bodies follow the model until Limp is set, and move it from
// then on. They are objects of their own, so scaled and mirrored bones do not distort them.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

public class RagsmithRagdoll : MonoBehaviour
{
    [Serializable] public class Frame { public Vector3 position; public Quaternion rotation; }
    [Serializable] public class Pair { public int a, b; }

    [Serializable] public class ShapeData
    {
        public string type;
        public Frame frame;
        public float radius, height;
        public Vector3 size;
        public Vector3[] points;
        public int[] triangles;
    }

    [Serializable] public class BodyData
    {
        public string name, bone;
        public int namesakesBefore;
        public Frame zero; // Where the body is when every joint is in the middle of its range.
        public Frame massFrame;
        public Vector3 inertia;
        public float mass, friction, bounciness, linearDamping, angularDamping;
        public ShapeData[] shapes;
    }

    [Serializable] public class JointData
    {
        public int parent, child;
        public Frame frame; // In the child.
        public Vector3 limits; // Degrees each way; 0 locks the axis.
        public float breakForce; // Newtons; 0 never breaks.
    }

    [Serializable] public class RagdollData
    {
        public BodyData[] bodies;
        public JointData[] joints;
        public Pair[] noCollide;
        public int[] posingOrder;
    }

    public TextAsset file;

    public Rigidbody[] Bodies { get; private set; }

    public bool Limp
    {
        get { return Bodies != null && !Bodies[0].isKinematic; }
        set
        {
            if (Bodies == null || value == Limp) return;
            if (value) FollowModel();
            foreach (var body in Bodies) body.isKinematic = !value;
        }
    }

    RagdollData data;
    Transform[] bones;
    Quaternion[] boneInBody;
    readonly List<UnityEngine.Object> made = new List<UnityEngine.Object>();

    void OnEnable()
    {
        if (file == null)
        {
            Debug.LogError("The ragdoll has no file. Give it the one that Ragsmith exported.", this);
            return;
        }
        data = JsonUtility.FromJson<RagdollData>(file.text);
        var all = GetComponentsInChildren<Transform>(true);
        bones = data.bodies.Select(body => FindBone(all, body)).ToArray();
        if (bones.Any(bone => bone == null)) return;

        boneInBody = new Quaternion[bones.Length];
        var holder = Keep(new GameObject(name + " ragdoll")).transform;
        Bodies = data.bodies.Select(body => AddBody(body, holder)).ToArray();
        // A joint takes the pose in which it is made for angle zero.
        foreach (var joint in data.joints) AddJoint(joint);
        foreach (var pair in data.noCollide)
            foreach (var first in Bodies[pair.a].GetComponentsInChildren<Collider>())
                foreach (var second in Bodies[pair.b].GetComponentsInChildren<Collider>())
                    Physics.IgnoreCollision(first, second);
        FollowModel();
    }

    void OnDisable()
    {
        made.ForEach(each => Destroy(each));
        made.Clear();
        Bodies = null;
    }

    void LateUpdate()
    {
        if (Limp) MoveModel();
        else if (Bodies != null) FollowModel();
    }

    void FollowModel()
    {
        for (int i = 0; i < bones.Length; i++)
        {
            // From Y and Z alone, so that a mirrored bone has its X negated, as in the profile.
            var world = bones[i].localToWorldMatrix;
            var rotation = Quaternion.LookRotation(world.GetColumn(2), world.GetColumn(1));
            boneInBody[i] = Quaternion.Inverse(rotation) * bones[i].rotation;
            Bodies[i].transform.SetPositionAndRotation(bones[i].position, rotation);
        }
    }

    void MoveModel()
    {
        foreach (int i in data.posingOrder)
            bones[i].SetPositionAndRotation(Bodies[i].transform.position, Bodies[i].transform.rotation * boneInBody[i]);
    }

    Transform FindBone(Transform[] all, BodyData body)
    {
        var bone = all.Where(each => each.name == body.bone).Take(body.namesakesBefore + 1).LastOrDefault();
        if (bone == null) Debug.LogError($"The model has no bone \"{body.bone}\". Correct it in {file.name}.", this);
        return bone;
    }

    T Keep<T>(T thing) where T : UnityEngine.Object
    {
        made.Add(thing);
        return thing;
    }

    GameObject AddChild(string childName, Transform parent, Frame frame)
    {
        var child = new GameObject(childName) { layer = gameObject.layer };
        child.transform.SetParent(parent, false);
        child.transform.localPosition = frame.position;
        child.transform.localRotation = frame.rotation;
        return child;
    }

    Rigidbody AddBody(BodyData source, Transform holder)
    {
        var body = AddChild(source.name, holder, source.zero).AddComponent<Rigidbody>();
#if UNITY_6000_0_OR_NEWER
        var material = Keep(new PhysicsMaterial());
        body.linearDamping = source.linearDamping;
        body.angularDamping = source.angularDamping;
#else
        var material = Keep(new PhysicMaterial());
        body.drag = source.linearDamping;
        body.angularDrag = source.angularDamping;
#endif
        material.staticFriction = material.dynamicFriction = source.friction;
        material.bounciness = source.bounciness;
        foreach (var shape in source.shapes)
            AddCollider(shape, AddChild(shape.type, body.transform, shape.frame)).sharedMaterial = material;
        body.isKinematic = true;
        body.mass = source.mass;
        body.centerOfMass = source.massFrame.position;
        body.inertiaTensorRotation = source.massFrame.rotation;
        body.inertiaTensor = source.inertia;
        return body;
    }

    Collider AddCollider(ShapeData shape, GameObject owner)
    {
        switch (shape.type)
        {
            case "sphere":
                var sphere = owner.AddComponent<SphereCollider>();
                sphere.radius = shape.radius;
                return sphere;
            case "capsule":
                var capsule = owner.AddComponent<CapsuleCollider>();
                capsule.radius = shape.radius;
                capsule.height = shape.height;
                return capsule;
            case "box":
                var box = owner.AddComponent<BoxCollider>();
                box.size = shape.size;
                return box;
            default:
                var hull = owner.AddComponent<MeshCollider>();
                hull.convex = true;
                hull.sharedMesh = Keep(new Mesh { vertices = shape.points, triangles = shape.triangles });
                return hull;
        }
    }

    void AddJoint(JointData source)
    {
        var joint = Bodies[source.child].gameObject.AddComponent<ConfigurableJoint>();
        joint.anchor = source.frame.position;
        joint.axis = source.frame.rotation * Vector3.right;
        joint.secondaryAxis = source.frame.rotation * Vector3.up;
        joint.connectedBody = Bodies[source.parent];
        joint.enableCollision = true; // The pairs in noCollide decide.
        joint.xMotion = joint.yMotion = joint.zMotion = ConfigurableJointMotion.Locked;
        joint.angularXMotion = Motion(source.limits.x);
        joint.angularYMotion = Motion(source.limits.y);
        joint.angularZMotion = Motion(source.limits.z);
        joint.lowAngularXLimit = new SoftJointLimit { limit = -source.limits.x };
        joint.highAngularXLimit = new SoftJointLimit { limit = source.limits.x };
        joint.angularYLimit = new SoftJointLimit { limit = source.limits.y };
        joint.angularZLimit = new SoftJointLimit { limit = source.limits.z };
        if (source.breakForce > 0) joint.breakForce = source.breakForce;
    }

    static ConfigurableJointMotion Motion(float degrees)
    {
        return degrees > 0 ? ConfigurableJointMotion.Limited : ConfigurableJointMotion.Locked;
    }
}
