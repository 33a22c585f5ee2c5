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
}
