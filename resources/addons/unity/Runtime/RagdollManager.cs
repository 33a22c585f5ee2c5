using System.Collections.Generic;
using Ragsmith.Core;
using UnityEngine;

namespace Ragsmith
{
    /// <summary>Steps all ragdolls after the Animator, and before the cameras and cloth that follow bones.</summary>
    [AddComponentMenu(""), DefaultExecutionOrder(-100)]
    sealed class RagdollManager : MonoBehaviour
    {
        static RagdollManager instance;

        readonly List<Ragdoll> ragdolls = new List<Ragdoll>(); // A copy, as an event's handler may disable some.
        Surroundings surroundings;
        World world;

        public static World World
        {
            get
            {
                Ensure();
                return instance.world ?? (instance.world = new World(instance.surroundings = new Surroundings()));
            }
        }

        public static void Ensure()
        {
            if (instance != null) return;
            var host = new GameObject("Ragsmith") { hideFlags = HideFlags.HideInHierarchy };
            DontDestroyOnLoad(host);
            instance = host.AddComponent<RagdollManager>();
        }

        // After scripts are reloaded in play mode, a ragdoll may have made another manager already.
        void OnEnable()
        {
            if (instance == null) instance = this;
            else Destroy(gameObject);
        }

        // Also as play mode ends and before a reload of scripts. The editor never unloads the library.
        void OnDisable()
        {
            world?.Dispose();
            world = null;
            if (instance == this) instance = null;
        }

        void FixedUpdate() => world?.PushBack();

        void LateUpdate()
        {
            ragdolls.Clear();
            ragdolls.AddRange(Ragdoll.All);
            foreach (var ragdoll in ragdolls) ragdoll.BeforeStep();
            if (world == null) return;
            world.Step(Time.deltaTime, (character, error) => ((Ragdoll)character.Source).Fail(error));
            surroundings.Age(Time.deltaTime);
            foreach (var ragdoll in ragdolls) ragdoll.AfterStep(world);
        }
    }
}
