#pragma once

#include "core/c/rig.h"
#include "core/c/world.h"
#include "core/runtime/flinch.h"
#include "core/runtime/get_up.h"
#include "core/runtime/ragdoll.h"
#include "core/runtime/ray_hit.h"
#include "core/runtime/reach.h"
#include "core/runtime/rig/course.h"
#include "core/runtime/swinging.h"

#include <deque>
#include <map>

namespace ragsmith::c {

/// One character from spawn to pool: its animation with the reactions laid over it, and its ragdoll. All that it takes
/// and gives is in the world, but for poses in model space, which are the host's.
class Figure final : public Object {
public:
    static constexpr const char* kind = "ragdoll";

    Figure(std::shared_ptr<World> world, std::shared_ptr<const Rig> rig, float scale, int mask);
    ~Figure() override;

    const Rig& rig() const { return *rig_; }

    /// Each refuses while there is none.
    Ragdoll& activeRagdoll();
    Ragdoll& livingRagdoll();

    void animate(const RagsmithFrame* pose, int count, const Transform& worldFromModel, float seconds);
    const Pose& drawnPose();
    void readPiece(int piece, int32_t* carriers, RagsmithFrame* pose, int count);

    void activate(Control control, const RagsmithHandOver& given);
    void die(const RagsmithHandOver& given);
    void reset();
    void teleport(const Transform& newFromOld);
    RagsmithRising getUp(const RagsmithFrame* faceUpStart, const RagsmithFrame* faceDownStart, int count);

    void hit(Blow blow);
    void blast(const Blast& blast);
    void push(const Vec3& velocity);
    void setBehaviours(uint32_t flags);
    void reach(const std::string& chain, const Vec3& target, float weight);

    RayHit castRay(const Vec3& origin, const Vec3& direction);
    RagsmithState state();
    std::vector<Vec3> outline();

    /// After each step of the world.
    void afterStep(float seconds);
    RagsmithEvent nextEvent();

private:
    struct Reaching {
        Vec3 target{0};
        float weight = 0;
        ReachState state;
    };

    const RagdollDef& def() const { return *rig_->def(); }
    void needPose() const;
    void leave();
    void forget();
    void readHeld(const RagsmithFrame* host, int count, const char* field, Pose& pose) const;
    Pose& unswungPose();
    void swing(float seconds);
    void collectEvents();
    int pieceCount();
    void noteMotion(const Transform& worldFromModel, float seconds);
    void overlay(Pose& pose, const Transform& worldFromModel, float seconds);
    Vec3 toModel(const Vec3& point) const { return inverse(place_) * point / unit_; }

    /// As it is drawn, in a world that is shrunk until the figure has the profile's size.
    const Pose& profileSizedPose();
    int bodyAt(const Vec3& point, const Vec3& direction);
    Vec3 stray() const;
    bool isSimulated(int body) const { return ragdoll_.active() && !ragdoll_.isAnimated(body); }

    std::shared_ptr<World> world_;
    std::shared_ptr<const Rig> rig_;
    float unit_; ///< Of the world's, in a metre of the profile's.
    int mask_;
    Ragdoll ragdoll_;

    // The animation, in the profile's metres.
    Pose pose_; ///< Empty until the first.
    Pose earlierPose_;
    Pose scratch_;
    float secondsEarlier_ = 0;
    std::optional<Vec3> usualVelocity_;
    Transform place_;
    std::optional<Course> lastTravel_; ///< Of `place_`, jumps too.
    Course travel_;                    ///< Likewise, less jumps.

    Swinging swinging_;
    float strandsRestIn_ = 0; ///< Seconds.
    Flinch flinch_;
    std::map<std::string, Reaching> reaches_;
    std::optional<GetUpBlend> rising_;
    float risingFor_ = 0; ///< Seconds.
    std::deque<RagsmithEvent> events_;
};

} // namespace ragsmith::c
