#pragma once

#include "core/base/transform.h"
#include "core/model/unknown_fields.h"

#include <span>

// Times and frequencies are for a 1.8 m character. The runtime scales them by the square root of its size.
namespace ragsmith {

/// What moves a living character's body.
enum class Control {
    Animated, ///< The animation alone.
    Powered,  ///< Physics, with its joint's drive pulling toward the animation.
    Limp,     ///< Physics alone.
};

/// What a powered character does of its own accord. Later releases may add to these.
enum class Behaviour {
    Balance,     ///< Stands on its own feet, and steps when it is pushed.
    CatchFall,   ///< Throws out its hands to where it will land.
    ProtectHead, ///< Keeps its head from the ground.
    Windmill,    ///< Flails in a long fall.
    Writhe,      ///< Moves on the ground, ever less.
};

/// A damped spring that pulls a joint toward the animated pose, at the animation's speed.
struct Drive {
    std::string name;
    float hertz = 0; ///< At which the limb beyond the joint would swing. 0 does not pull.
    float dampingRatio = 1;
    float strength =
        1; ///< The cap on its torque, in multiples of the most that the limb's weight can put on the joint.
    UnknownFields unknown;

    bool operator==(const Drive&) const = default;
};

/// "limp", "stunned", "tense" and "stiff".
std::span<const Drive> builtInDrives();

/// Points of (seconds since death, share of the drive that is left), joined by lines. Before the first the share is
/// that point's, and after the last it is 0.
using LetGoCurve = std::vector<Vec2>;

const LetGoCurve& builtInLetGo();
float shareLeft(const LetGoCurve& curve, float seconds);

/// How the whole character takes hits, dies and gets up.
struct Reactions {
    std::string drive = "tense"; ///< Where neither joint nor chain names one.
    LetGoCurve letGo;            ///< Where a chain has none. Empty: the built-in one.
    float dropSeconds = 0.3F;    ///< From death until a prop with no joint leaves the hand.

    float stun = 1;               ///< At 1, a blow of 0.07 N·s for each kg of the figure halves the struck drive.
    float stunSpread = 0.6F;      ///< The share of that blow that counts at each further joint, 0 to 1.
    float recoverySeconds = 0.8F; ///< In which a drive gets all of its strength back.

    float flinch = 1;           ///< Multiplies a flinch's bend.
    float flinchSeconds = 0.6F; ///< In which it has all but faded.
    float flinchReverse = 0;    ///< The share by which the struck bone's children are thrown the other way.

    std::string faceUpClip;    ///< Gets up from the back. Empty: the tools look for one.
    std::string faceDownClip;  ///< Likewise from the front.
    float getUpSeconds = 0.8F; ///< Of the blend from the fallen pose into that clip.

    // The behaviours'. Each strength multiplies that of the muscles that it uses.
    float staggerSteps = 5; ///< After which a character that has not found its balance falls.
    float assist = 1;       ///< 0 to 1: the share of 100 N, on 75 kg, that may steady one whose feet cannot.
    float catchStrength = 1;
    float guardStrength = 1;
    float windmillHertz = 1.1F;
    float writheStrength = 1;
    float writheSeconds = 4; ///< In which it fades out.

    bool operator==(const Reactions&) const = default;
};

} // namespace ragsmith
