// Builds a ragdoll from the file that `ragsmith export --to unity` writes. Keep one copy of this script in a project.
// Add it to the model's root and give it the file. The bodies follow the model until Limp is set, and move it from
// then on. They are objects of their own, so scaled and mirrored bones do not distort them.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

[DefaultExecutionOrder(1000)] // After the scripts that pose the model.
public class RagsmithRagdoll : MonoBehaviour
{
    [Serializable] public class Frame { public Vector3 position; public Quaternion rotation; }
    [Serializable] public class Pair { public int a, b; }

    [Serializable] public class ShapeData
    {
        public string type;
        public string use; // "physics" or "queries" if it is only for that.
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
        public ShapeData[] queryShapes = { }; // They become triggers.
        public string zone = "other";
        public float damage = 1; // Multiplies that of a hit.
    }

    [Serializable] public class JointData
    {
        public int parent, child;
        public Frame frame; // In the child.
        public Vector3 limits; // Degrees each way; 0 locks the axis.
        public float breakForce; // Newtons; 0 never breaks.
        public float frictionTorque; // N·m.
    }

    [Serializable] public class ExtraJointData
    {
        public int first, second;
        public Vector3 firstPoint, secondPoint; // Each in its body.
        public float length; // Metres that they may be apart.
    }

    // A bone with no body. With neither joint it is fixed to the body that it rides.
    [Serializable] public class FollowerData
    {
        public string bone;
        public int namesakesBefore, rides;
        public int bendJoint, twistJoint; // -1 for none.
        public float share; // Of that joint's turn.
        public Vector3 twistAxis; // In the body that it rides.
    }

    [Serializable] public class RagdollData
    {
        public float size = 1; // Against a human's.
        public BodyData[] bodies;
        public JointData[] joints;
        public ExtraJointData[] extraJoints = { };
        public Pair[] noCollide;
        public FollowerData[] followers = { };
        public int[] posingOrder;
    }

    public enum MirroredAxis { Detect, X, Z }

    public TextAsset file;
    [Tooltip("The axis that the model's importer negated: Z for VRM 0, otherwise mostly X.")]
    public MirroredAxis mirroredAxis;
    [Tooltip("The layer of the bodies. -1 takes this object's.")]
    public int layer = -1;
    public int solverIterations = 24, solverVelocityIterations = 4;
    [Tooltip("Metres at a human's size. A thinner body spins faster than its joints can hold it.")]
    public float leastGyration = 0.12f;

    public Rigidbody[] Bodies { get; private set; }

    public bool Limp
    {
        get { return limp; }
        set
        {
            if (Bodies == null || value == limp) return;
            limp = value;
            if (limp) GoLimp();
            else Revive();
        }
    }

    // The zone and damage of what a ray has hit. Null for a shape that is only for physics, or not this ragdoll's.
    public BodyData BodyHit(Collider collider)
    {
        BodyData body;
        return targets.TryGetValue(collider, out body) ? body : null;
    }

    const float TrackedSeconds = 0.04f; // Over one frame, a character that FixedUpdate moves may stand still.
    const float Fastest = 100; // m/s. A faster move is a teleport.
    const float FastestSpin = 20; // rad/s. This and the next three are for a human's size.
    const float SlidingSpin = 0.2f; // rad/s at which a joint's friction is all there.
    const float FastestEscape = 3; // m/s, out of an overlap.
    const float WidestGap = 0.05f; // Metres that a joint may open before it is closed by force.
    const float LeastSwing = 5; // Degrees. A narrower limit trembles, so it is locked.

    struct Sample { public double time; public Vector3 centre; public Quaternion rotation; }

    // A bone that the ragdoll moves. Its frame is its body's, or a follower's own.
    class Link
    {
        public Transform bone;
        public FollowerData follower; // Null for the bone of a body.
        public int rides; // A body: its own, if it has one.
        public int joint = -1; // Its body's, or the one whose turn it shares.
        public Link carrier;
        public Pose frame;
        public Quaternion boneInFrame = Quaternion.identity;
        public Pose living, inCarrier; // At the hand-over: the bone in its parent, and the frame in its carrier's.
        public Quaternion livingTurn; // Of the joint, likewise.
        public readonly List<Sample> track = new List<Sample>();

        public int Depth { get { return carrier == null ? 0 : carrier.Depth + 1; } }
    }

    bool limp;
    RagdollData data;
    ConfigurableJoint[] joints;
    Link[] links; // The bodies', then the followers'.
    Link[] carriersFirst, parentsFirst;
    Quaternion bodyInBone;
    readonly Dictionary<Collider, BodyData> targets = new Dictionary<Collider, BodyData>();
    readonly List<UnityEngine.Object> made = new List<UnityEngine.Object>();

    void OnEnable()
    {
        if (file == null)
        {
            Debug.LogError("The ragdoll has no file. Give it the one that Ragsmith exported.", this);
            return;
        }
        data = JsonUtility.FromJson<RagdollData>(file.text);
        if (!FindBones()) return;
        // A model that is mirrored in Z has each bone turned half round its Y, against one that is mirrored in X.
        bool inZ = mirroredAxis == MirroredAxis.Detect ? LooksMirroredInZ() : mirroredAxis == MirroredAxis.Z;
        bodyInBone = inZ ? new Quaternion(0, 1, 0, 0) : Quaternion.identity;

        var holder = Keep(new GameObject(name + " ragdoll")).transform;
        Bodies = data.bodies.Select(body => AddBody(body, holder)).ToArray();
        // A joint takes the pose in which it is made for angle zero.
        joints = data.joints.Select(AddJoint).ToArray();
        foreach (var joint in data.extraJoints) AddExtraJoint(joint);
        foreach (var pair in data.noCollide)
            foreach (var other in Bodies[pair.b].GetComponentsInChildren<Collider>())
                Ignore(Bodies[pair.a], other);
        IgnoreCharacter();
        FollowModel();
    }

    void OnDisable()
    {
        Limp = false;
        made.ForEach(each => Destroy(each));
        made.Clear();
        targets.Clear();
        Bodies = null;
    }

    void LateUpdate()
    {
        if (Limp) MoveModel();
        else if (Bodies != null)
        {
            FollowModel();
            if (Time.deltaTime > 0) Track();
        }
    }

    void GoLimp()
    {
        FollowModel();
        IgnoreCharacter(); // Switching a collider off and on clears it.
        foreach (var link in carriersFirst)
        {
            link.living = new Pose(link.bone.localPosition, link.bone.localRotation);
            if (link.follower != null) link.frame = new Pose(link.bone.position, link.bone.rotation);
            if (link.joint >= 0) link.livingTurn = JointTurn(link.joint);
            if (link.carrier == null) continue;
            var back = Quaternion.Inverse(link.carrier.frame.rotation);
            var offset = link.frame.position + link.frame.rotation * Pivot(link) - link.carrier.frame.position;
            link.inCarrier = new Pose(back * offset, back * link.frame.rotation);
        }
        for (int i = 0; i < Bodies.Length; i++)
        {
            Bodies[i].position = links[i].frame.position;
            Bodies[i].rotation = links[i].frame.rotation;
            Bodies[i].isKinematic = false; // First, or it takes no velocity.
            Bodies[i].interpolation = RigidbodyInterpolation.Interpolate;
            HandOver(Bodies[i], links[i].track);
        }
    }

    void Revive()
    {
        foreach (var body in Bodies.Where(each => each != null)) // A scene that closes may destroy them first.
        {
            body.interpolation = RigidbodyInterpolation.None;
            body.isKinematic = true;
        }
        foreach (var link in links.Where(each => each.bone != null))
        {
            link.bone.localPosition = link.living.position;
            link.bone.localRotation = link.living.rotation;
            link.track.Clear();
        }
    }

    void FollowModel()
    {
        for (int i = 0; i < Bodies.Length; i++)
        {
            var link = links[i];
            link.frame = new Pose(link.bone.position, AxesOf(link.bone) * bodyInBone);
            link.boneInFrame = Quaternion.Inverse(link.frame.rotation) * link.bone.rotation;
            Bodies[i].transform.SetPositionAndRotation(link.frame.position, link.frame.rotation);
        }
    }

    void Track()
    {
        for (int i = 0; i < Bodies.Length; i++)
        {
            var track = links[i].track;
            var frame = links[i].frame;
            var centre = frame.position + frame.rotation * data.bodies[i].massFrame.position;
            var last = track.Count > 0 ? track[track.Count - 1] : new Sample();
            if ((centre - last.centre).magnitude > Fastest * Time.deltaTime) track.Clear();
            double now = last.time + Time.deltaTime;
            track.Add(new Sample { time = now, centre = centre, rotation = frame.rotation });
            while (track.Count > 2 && now - track[1].time >= TrackedSeconds) track.RemoveAt(0);
        }
    }

    static void HandOver(Rigidbody body, List<Sample> track)
    {
        if (track.Count < 2) return;
        Sample first = track[0], last = track[track.Count - 1];
        float seconds = (float)(last.time - first.time);
#if UNITY_6000_0_OR_NEWER
        body.linearVelocity = (last.centre - first.centre) / seconds;
#else
        body.velocity = (last.centre - first.centre) / seconds;
#endif
        body.angularVelocity = ToVector(last.rotation * Quaternion.Inverse(first.rotation)) / seconds;
    }

    // A jointed body gives only its rotation, so a joint that opens stretches no bone.
    void MoveModel()
    {
        for (int i = 0; i < Bodies.Length; i++)
            links[i].frame = new Pose(Bodies[i].transform.position, Bodies[i].transform.rotation);
        foreach (var link in carriersFirst)
        {
            bool holds = link.joint >= 0 && joints[link.joint] != null; // Unity destroys a joint that breaks.
            if (link.follower == null && !holds) continue;
            var carrier = link.carrier.frame;
            if (link.follower != null)
                link.frame.rotation =
                    (holds ? SharedTurn(link) : Quaternion.identity) * carrier.rotation * link.inCarrier.rotation;
            link.frame.position =
                carrier.position + carrier.rotation * link.inCarrier.position - link.frame.rotation * Pivot(link);
        }
        foreach (var link in parentsFirst)
            link.bone.SetPositionAndRotation(link.frame.position, link.frame.rotation * link.boneInFrame);
    }

    // In the world: a follower's share of how far its joint has turned since the hand-over.
    Quaternion SharedTurn(Link link)
    {
        var turn = JointTurn(link.joint);
        var change = link.follower.bendJoint >= 0
            ? ParentAxes(link.joint) * (ToVector(turn) - ToVector(link.livingTurn))
            : links[link.rides].frame.rotation * link.follower.twistAxis * (TwistOf(turn) - TwistOf(link.livingTurn));
        return Quaternion.AngleAxis(change.magnitude * link.follower.share * Mathf.Rad2Deg, change);
    }

    Quaternion ParentAxes(int index)
    {
        var joint = data.joints[index];
        return links[joint.parent].frame.rotation * Quaternion.Inverse(data.bodies[joint.parent].zero.rotation)
            * data.bodies[joint.child].zero.rotation * joint.frame.rotation;
    }

    Quaternion JointTurn(int index)
    {
        var joint = data.joints[index];
        return Quaternion.Inverse(ParentAxes(index)) * links[joint.child].frame.rotation * joint.frame.rotation;
    }

    Vector3 Pivot(Link link)
    {
        return link.follower == null && link.joint >= 0 ? data.joints[link.joint].frame.position : Vector3.zero;
    }

    // From Y and Z alone, so that a mirrored bone has its X negated, as in the profile.
    static Quaternion AxesOf(Transform bone)
    {
        var world = bone.localToWorldMatrix;
        return Quaternion.LookRotation(world.GetColumn(2), world.GetColumn(1));
    }

    // The axis times the radians, the short way round.
    static Vector3 ToVector(Quaternion turn)
    {
        var axis = new Vector3(turn.x, turn.y, turn.z) * Mathf.Sign(turn.w);
        float sine = axis.magnitude;
        return axis * (sine > 0 ? 2 * Mathf.Atan2(sine, Mathf.Abs(turn.w)) / sine : 0);
    }

    static float TwistOf(Quaternion turn)
    {
        return 2 * Mathf.Atan2(turn.x * Mathf.Sign(turn.w), Mathf.Abs(turn.w));
    }

    // Then each body lies on the other side of its parent's Y than the data says.
    bool LooksMirroredInZ()
    {
        float agreement = 0;
        foreach (var joint in data.joints)
        {
            Frame parent = data.bodies[joint.parent].zero, child = data.bodies[joint.child].zero;
            Transform above = links[joint.parent].bone, below = links[joint.child].bone;
            var wanted = Quaternion.Inverse(parent.rotation) * (child.position - parent.position);
            var found = Quaternion.Inverse(AxesOf(above)) * (below.position - above.position);
            agreement += wanted.x * found.x + wanted.z * found.z;
        }
        return agreement < -1e-4f * data.size * data.size; // Rounding is no evidence.
    }

    bool FindBones()
    {
        var all = GetComponentsInChildren<Transform>(true);
        var found = data.bodies.Select((body, i) => new Link
        {
            bone = FindBone(all, body.bone, body.namesakesBefore),
            rides = i,
            joint = Array.FindIndex(data.joints, joint => joint.child == i)
        }).ToArray();
        if (found.Any(link => link.bone == null)) return false;
        links = found.Concat(data.followers.Select(follower => new Link
        {
            bone = FindBone(all, follower.bone, follower.namesakesBefore),
            follower = follower,
            rides = follower.rides,
            joint = Math.Max(follower.bendJoint, follower.twistJoint)
        })).Where(link => link.bone != null).ToArray();
        foreach (var link in links) link.carrier = FindCarrier(link);
        carriersFirst = links.OrderBy(link => link.Depth).ToArray();
        parentsFirst = links.OrderBy(link => Array.IndexOf(all, link.bone)).ToArray();
        return true;
    }

    Transform FindBone(Transform[] all, string boneName, int namesakesBefore)
    {
        var bone = all.Where(each => each.name == boneName).Take(namesakesBefore + 1).LastOrDefault();
        if (bone == null) Debug.LogError($"The model has no bone \"{boneName}\". Correct it in {file.name}.", this);
        return bone;
    }

    // The link above it in the model, unless that rides another body than the one that the joints tie it to.
    Link FindCarrier(Link link)
    {
        if (link.joint < 0) return link.follower == null ? null : links[link.rides];
        int body = link.follower == null ? data.joints[link.joint].parent : link.rides;
        Link above = null;
        for (var bone = link.bone.parent; bone != null && above == null; bone = bone.parent)
            above = links.FirstOrDefault(each => each.bone == bone);
        return above != null && above.rides == body ? above : links[body];
    }

    // A collider above the model that is static or kinematic is the level, or a platform.
    void IgnoreCharacter()
    {
        var above = GetComponentsInParent<Collider>().Where(each =>
            each is CharacterController || (each.attachedRigidbody != null && !each.attachedRigidbody.isKinematic));
        foreach (var own in above.Union(GetComponentsInChildren<Collider>()))
            foreach (var body in Bodies) Ignore(body, own);
    }

    static void Ignore(Rigidbody body, Collider other)
    {
        foreach (var collider in body.GetComponentsInChildren<Collider>()) Physics.IgnoreCollision(collider, other);
    }

    T Keep<T>(T thing) where T : UnityEngine.Object
    {
        made.Add(thing);
        return thing;
    }

    GameObject AddChild(string childName, Transform parent, Frame frame)
    {
        var child = new GameObject(childName) { layer = layer < 0 ? gameObject.layer : layer };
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
        foreach (var shape in source.shapes.Concat(source.queryShapes))
        {
            var collider = AddCollider(shape, AddChild(shape.type, body.transform, shape.frame));
            collider.sharedMaterial = material;
            collider.isTrigger = shape.use == "queries";
            if (shape.use != "physics") targets[collider] = source;
        }
        body.collisionDetectionMode = CollisionDetectionMode.ContinuousSpeculative;
        body.isKinematic = true;
        body.solverIterations = solverIterations;
        body.solverVelocityIterations = solverVelocityIterations;
        body.maxAngularVelocity = FastestSpin / Mathf.Sqrt(data.size);
        body.maxDepenetrationVelocity = FastestEscape * Mathf.Sqrt(data.size);
        body.mass = source.mass;
        body.centerOfMass = source.massFrame.position;
        body.inertiaTensorRotation = source.massFrame.rotation;
        float radius = leastGyration * data.size;
        body.inertiaTensor = Vector3.Max(source.inertia, Vector3.one * (source.mass * radius * radius));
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

    ConfigurableJoint AddJoint(JointData source)
    {
        var joint = Bodies[source.child].gameObject.AddComponent<ConfigurableJoint>();
        joint.anchor = source.frame.position;
        joint.axis = source.frame.rotation * Vector3.right;
        joint.secondaryAxis = source.frame.rotation * Vector3.up;
        joint.connectedBody = Bodies[source.parent];
        joint.enableCollision = true; // The pairs in noCollide decide.
        joint.xMotion = joint.yMotion = joint.zMotion = ConfigurableJointMotion.Locked;
        joint.angularXMotion = Motion(source.limits.x > 0);
        joint.angularYMotion = Motion(source.limits.y >= LeastSwing);
        joint.angularZMotion = Motion(source.limits.z >= LeastSwing);
        joint.lowAngularXLimit = new SoftJointLimit { limit = -source.limits.x };
        joint.highAngularXLimit = new SoftJointLimit { limit = source.limits.x };
        joint.angularYLimit = new SoftJointLimit { limit = source.limits.y };
        joint.angularZLimit = new SoftJointLimit { limit = source.limits.z };
        if (source.breakForce > 0) joint.breakForce = source.breakForce;
        // Friction is a damper of limited strength.
        joint.rotationDriveMode = RotationDriveMode.XYAndZ;
        joint.angularXDrive = joint.angularYZDrive = new JointDrive
        {
            positionDamper = source.frictionTorque * Mathf.Sqrt(data.size) / SlidingSpin,
            maximumForce = source.frictionTorque
        };
        joint.enablePreprocessing = false; // Or a trapped ragdoll flies apart.
        joint.projectionMode = JointProjectionMode.PositionAndRotation;
        joint.projectionDistance = WidestGap * data.size;
        return joint;
    }

    void AddExtraJoint(ExtraJointData source)
    {
        var joint = Bodies[source.second].gameObject.AddComponent<ConfigurableJoint>();
        joint.autoConfigureConnectedAnchor = false;
        joint.connectedBody = Bodies[source.first];
        joint.anchor = source.secondPoint;
        joint.connectedAnchor = source.firstPoint;
        joint.xMotion = joint.yMotion = joint.zMotion = Motion(source.length > 0);
        joint.linearLimit = new SoftJointLimit { limit = source.length };
        joint.enableCollision = true;
        joint.enablePreprocessing = false;
    }

    static ConfigurableJointMotion Motion(bool moves)
    {
        return moves ? ConfigurableJointMotion.Limited : ConfigurableJointMotion.Locked;
    }
}
