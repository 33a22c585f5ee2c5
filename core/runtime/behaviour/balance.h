#pragma once

#include "core/runtime/behaviour/footing.h"
#include "core/runtime/behaviour/gestures.h"

// A figure on two legs is steered by its capture point, ξ = c + v / ω with ω = √(g / h): the place on the ground over
// which its centre of mass c would come to rest. ξ runs away from the centre of pressure p as dξ/dt = ω (ξ - p). While
// ξ lies between the soles, p is put beyond it. Once it has left them, a foot goes to where ξ will be when it lands.
// Source: Koolen et al., "Capturability-based analysis and control of legged locomotion".
namespace ragsmith {

/// Stands on two legs, and steps when it must.
class Balance {
public:
    /// With `asAnimated`, it keeps the animation's stance. Otherwise it takes that of the reference pose.
    void begin(const Bearing& bearing, bool asAnimated);

    /// False once it has lost its balance.
    bool advance(float seconds, const Bearing& bearing, Gestures& gestures);

    /// The assist may give back a share of the speed that a blow has given.
    void noteBlow(float speed) {
        credit_ += 0.3F * speed;
        settlingFor_ = 0;
    }

    /// The figure has been teleported.
    void move(const Transform& newFromOld);

    /// On both feet, with no step to come.
    bool steady() const { return !step_ && steps_ == 0; }

    /// The way that it faced in the animation when it began.
    const Vec3& firstHeading() const { return firstHeading_; }

private:
    struct Step {
        int leg = 0;
        float time = 0; ///< Seconds at a human's size.
        float duration = 0;
        Transform from; ///< Of the sole.
        Transform to;
    };

    /// What one call works from.
    struct Moment {
        const Bearing& bearing;
        std::array<Footprint, 2> feet;
        float height; ///< Of the centre of mass, over the lower sole.
        float rate;   ///< ω.
        Vec3 capture;
    };

    Moment momentOf(const Bearing& bearing) const;
    Quat axesOf(const Bearing& bearing, const Vec3& heading) const;
    void bearWeight(float seconds, const Moment& now, Gestures& gestures);

    // In footwork.cpp.
    Vec3 homeOf(const Moment& now, int leg) const;
    int leadingFoot(const Moment& now) const;
    bool moveFeet(float seconds, const Moment& now);
    bool canSpare(const Moment& now, int leg) const;
    bool beginStep(const Moment& now, int onlyLeg);
    Vec3 idealLanding(const Moment& now, int leg, float secondsLeft) const;
    Vec3 reachableLanding(const Moment& now, int leg, float secondsLeft, Vec3 landing) const;
    std::optional<Transform> findFoothold(const Moment& now, int leg, const Vec3& landing) const;
    Transform swingingSole(const Moment& now, float time) const;

    // In stance.cpp.
    float sinkOf(const Moment& now) const;
    float dropOf(const Moment& now) const;
    float unevennessUnder(const Moment& now, int leg) const;
    void carryHips(float seconds, const Moment& now);
    Transform wantedPelvis(const Bearing& bearing) const;
    Vec3 kneeAxis(const Bearing& bearing, int index, const Quat& sole) const;
    void poseLegs(const Moment& now, Gestures& gestures) const;
    void poseUpperBody(const Moment& now, Gestures& gestures) const;

    bool asAnimated_ = true;
    Vec3 up_{0};
    Vec3 firstHeading_{0};
    Vec3 heading_{0};
    Vec3 stance_{0};                 ///< From the right sole to the left, in the heading's axes.
    std::array<float, 2> toeing_{};  ///< Radians of each sole from the heading.
    std::array<float, 2> asPosed_{}; ///< 1 for a leg as the animation placed it. It fades in its first step.
    float standingHeight_ = 0;
    float hipHeight_ = 0;          ///< Along the world's up, where the legs are to hold the point between the hips.
    float hipRise_ = 0;            ///< Its speed over the ground.
    std::array<float, 2> loads_{}; ///< On each sole, smoothed.
    std::array<float, 2> shares_{0.5F, 0.5F}; ///< Of its weight, that each is to bear.
    std::array<float, 2> firmness_{};         ///< The share that each does bear.
    float lean_ = 0; ///< Metres, at a human's size, by which the right leg reaches further and the left less.
    std::array<Vec3, 2> planted_{};    ///< Where each sole was put down.
    std::array<float, 2> ankleGive_{}; ///< Radians past its limit.
    std::optional<Step> step_;
    int lastLeg_ = none;
    bool tidied_ = false; ///< The last step only brought a foot home.
    float credit_ = 0;    ///< The speed that the assist may still give.
    float steps_ = 0;     ///< Since it was last steady. One that only tidies its stance counts for little.
    float weakness_ = 0;  ///< From 0 in its first two steps to 1 in its last.
    float alarm_ = 0;     ///< From 0 to 1, as it is further off balance.
    Vec3 tipping_{0};     ///< The level way that it is going, of a length up to 1.

    // Seconds at a human's size.
    float bothDownFor_ = 0;
    float offFor_ = 0;
    float settlingFor_ = 0; ///< That are left, in which it sways over its feet and takes no step.
    float airborneFor_ = 0;
};

} // namespace ragsmith
