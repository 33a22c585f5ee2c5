#include "core/authoring/joint_edits.h"
#include "core/check/inspection.h"
#include "core/simulation/clip_review.h"
#include "core/simulation/take.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

/// Of one joint, over all the clips.
struct Excess {
    float degrees = 0;
    Moment worst;
    int clips = 0;
    std::vector<Quat> rotations; ///< Those beyond the threshold.
};

void addClip(Excess& excess, const Joint& joint, const Clip& clip, const ClipReview& review, size_t index,
             float thresholdDeg) {
    const ClipReview::JointSamples& samples = review.joints()[index];
    const size_t before = excess.rotations.size();
    for (int frame = 0; frame < review.frameCount(); ++frame) {
        const float past = samples.broken[frame] ? degreesPastLimit(joint.limit, samples.rotations[frame]) : 0;
        if (past > thresholdDeg) {
            excess.rotations.push_back(samples.rotations[frame]);
        }
        if (past > excess.degrees) {
            excess.degrees = past;
            excess.worst = {"", clip.name, int(frameAt(review.timeOf(frame))), review.timeOf(frame)};
        }
    }
    excess.clips += excess.rotations.size() > before ? 1 : 0;
}

} // namespace

void checkClips(Inspection& inspection, const std::stop_token& stop) {
    const Profile& profile = inspection.profile;
    const Character& character = *inspection.project.character;
    std::vector<Excess> excesses(profile.joints.size());
    for (const Clip& clip : character.clips) {
        if (stop.stop_requested()) {
            return;
        }
        ClipReview review(character, clip);
        review.follow(character.skeleton, profile);
        for (size_t joint = 0; joint < excesses.size(); ++joint) {
            addClip(excesses[joint], profile.joints[joint], clip, review, joint, inspection.limits.clipDeg);
        }
    }
    for (int index = 0; index < std::ssize(excesses); ++index) {
        const Excess& excess = excesses[index];
        if (excess.clips == 0) {
            continue;
        }
        const std::string others =
            excess.clips == 1 ? "" : fmt::format(" {} of {} clips go past it.", excess.clips, character.clips.size());
        Problem problem{.topic = Problem::Topic::Limits,
                        .text = fmt::format("The clip {} takes {} {:.0f}° past its limit, at frame {}.{}",
                                            excess.worst.clip, profile.joints[index].child, excess.degrees,
                                            excess.worst.frame, others),
                        .rule = Rule::ClipPastLimit,
                        .moment = excess.worst};
        problem.fixes = {editing("Grow the limit to the clips", [index, rotations = excess.rotations](Profile& edited) {
            growToHold(edited.joints[index], rotations);
        })};
        inspection.reportJoint(problem, index);
    }
}

} // namespace ragsmith
