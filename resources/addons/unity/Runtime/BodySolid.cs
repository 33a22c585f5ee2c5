using System.Collections.Generic;
using Ragsmith.Core;
using UnityEngine;
using static Ragsmith.Conversions;

namespace Ragsmith
{
    /// <summary>A rigidbody that is not kinematic, with all of its colliders.</summary>
    sealed class BodySolid : ILooseSolid
    {
        readonly Rigidbody body;
        readonly Recent<Collider, ColliderSolid> solids;
        readonly List<Collider> colliders = new List<Collider>();
        readonly System.Predicate<Collider> isNoPart;

        public BodySolid(Rigidbody body, Recent<Collider, ColliderSolid> solids)
        {
            this.body = body;
            this.solids = solids;
            isNoPart = collider => !collider.enabled || collider.isTrigger || collider.attachedRigidbody != body
                                   || ColliderSolid.IsOfCharacter(collider);
        }

        public object Source => body;

        public Region Bounds
        {
            get
            {
                var bounds = new Bounds(body.worldCenterOfMass, Vector3.zero);
                foreach (var collider in Colliders()) bounds.Encapsulate(collider.bounds);
                return new Region(bounds.min.ToCore(), bounds.max.ToCore());
            }
        }

        public SolidState Describe(List<Part> parts)
        {
            var state = new SolidState { Mass = body.mass, Inertia = body.inertiaTensor.ToCore() };
            var bodyFromMass = FrameOf(body.centerOfMass, body.inertiaTensorRotation);
            state.Motion.frame = FrameOf(body.position, body.rotation) * bodyFromMass;
            state.Motion.spin = body.angularVelocity.ToCore();
            state.Motion.velocity = body.GetPointVelocity(body.worldCenterOfMass).ToCore();

            // The transforms may be interpolated, so they give only the parts' places in the body.
            var massFromWorld = (FrameOf(body.transform) * bodyFromMass).Inverse;
            foreach (var collider in Colliders())
            {
                int first = parts.Count;
                var own = solids[collider].Describe(parts);
                for (int i = first; i < parts.Count; i++) parts[i] = parts[i].Moved(massFromWorld * own.Motion.frame);
                state.Layers |= own.Layers;
                state.Friction = System.Math.Max(state.Friction, own.Friction);
            }
            return state;
        }

        public void Push(Vec3 linear, Vec3 angular)
        {
            if (body == null || body.isKinematic) return;
            body.AddForce(linear.ToUnity(), ForceMode.Impulse);
            body.AddTorque(angular.ToUnity(), ForceMode.Impulse);
        }

        List<Collider> Colliders()
        {
            body.GetComponentsInChildren(colliders);
            colliders.RemoveAll(isNoPart);
            return colliders;
        }
    }
}
