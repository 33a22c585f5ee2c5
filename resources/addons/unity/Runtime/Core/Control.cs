namespace Ragsmith
{
    /// <summary>What moves a body.</summary>
    public enum Control
    {
        /// <summary>Physics alone.</summary>
        Limp,
        /// <summary>Physics, with its joint's drive pulling toward the animation.</summary>
        Powered,
        /// <summary>The animation alone. It pushes other things, and does not yield.</summary>
        Animated
    }

    /// <summary>What a character's ragdoll does while it lives.</summary>
    public enum Living
    {
        /// <summary>It stays out of the physics, and flinches when hit.</summary>
        Flinching,
        /// <summary>Its bodies are animated, but for the parts that are given another control.</summary>
        Animated,
        /// <summary>Its bodies are powered, likewise.</summary>
        Powered
    }

    /// <summary>What a character does of its own accord.</summary>
    [System.Flags]
    public enum Behaviours
    {
        /// <summary>Stands on its own feet, and steps when it is pushed.</summary>
        Balance = 1,
        /// <summary>Throws out its hands to where it will land.</summary>
        CatchFall = 2,
        /// <summary>Keeps its head from the ground.</summary>
        ProtectHead = 4,
        /// <summary>Flails in a long fall.</summary>
        Windmill = 8,
        /// <summary>Moves on the ground, ever less.</summary>
        Writhe = 16
    }

    /// <summary>How far a character with behaviours has come.</summary>
    public enum Posture
    {
        /// <summary>The animation moves its root, as with no behaviours.</summary>
        Led,
        /// <summary>On its own feet.</summary>
        Standing,
        /// <summary>Stepping, to find its balance. The character's object is moved along.</summary>
        Staggering,
        /// <summary>It has lost that, and is no longer alive.</summary>
        Falling,
        Down
    }
}
