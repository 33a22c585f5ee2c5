#include "viewport/session/selection_commands.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/chain_edits.h"
#include "core/authoring/edits.h"
#include "core/authoring/extras/extra_joint_edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/authoring/joint_edits.h"
#include "core/authoring/mirror.h"
#include "core/authoring/shape_edits.h"
#include "core/base/failure.h"
#include "core/model/bones.h"

#include <numeric>

namespace ragsmith {
namespace {

constexpr float clipMarginDeg = 5;

/// Bones go by name, since a task before this one may import the model again.
using BoneRework = std::function<Result<Project>(const Project&, const std::vector<int>& bones)>;

void reworkBones(Studio& studio, const std::string& name, const std::vector<int>& bones, const BoneRework& work) {
    std::vector<BoneRef> refs(bones.size());
    std::ranges::transform(bones, refs.begin(),
                           std::bind_front(boneRef, std::cref(studio.document.character().skeleton)));
    studio.rework(name, [refs, work](const Project& project, const std::stop_token&) -> Result<Project> {
        std::vector<int> found;
        for (const BoneRef& ref : refs) {
            if (found.emplace_back(findBone(project.character->skeleton, ref)) == none) {
                return fail("no-such-bone", {.place = ref.name, .cause = "the character no longer has this bone"});
            }
        }
        return work(project, found);
    });
}

void editActiveShapes(Studio& studio, const std::string& action,
                      const std::function<void(std::vector<Shape>&, int)>& edit) {
    const int body = studio.document.activeBody();
    if (body != none) {
        studio.edit(action + " " + studio.document.profile().bodies[body].name,
                    [&, shape = studio.activeShape()](Profile& profile) { edit(profile.bodies[body].shapes, shape); });
    }
}

/// Beside the original, so that both can be seen and picked.
void addBeside(Studio& studio, const std::function<Shape(const Shape&)>& make) {
    int added = studio.activeShape();
    editActiveShapes(studio, "Add a shape to", [&](std::vector<Shape>& shapes, int active) {
        const Transform frame = shapeFrame(shapes[active]);
        const Vec3 aside = frame.rotation * axisX;
        const float half = glm::dot(supportPoint(shapes[active], aside) - frame.position, aside);
        shapes.push_back(roundedShape(transformed(make(shapes[active]), {aside * half * 0.6F})));
        added = int(shapes.size()) - 1;
    });
    studio.setActiveShape(added);
}

std::vector<int> selectedOrAllJoints(const Document& document) {
    std::vector<int> joints = selectedJoints(document);
    if (joints.empty()) {
        joints.resize(document.profile().joints.size());
        std::iota(joints.begin(), joints.end(), 0);
    }
    return joints;
}

} // namespace

void editBodies(Studio& studio, const std::string& action, const BodyEdit& edit) {
    std::vector<std::string> names;
    for (const int body : studio.document.selectedBodies()) {
        names.push_back(studio.document.profile().bodies[body].name);
    }
    // By name, since an edit may change the order of the bodies.
    studio.edit(action + " " + studio.selectionName(), [&](Profile& profile) {
        std::ranges::for_each(names, [&](const std::string& name) { edit(profile, findBody(profile, name)); });
    });
}

void resetBodies(Studio& studio, const std::string& action, const BodyEdit& reset) {
    studio.report(studio.document.edit(action + " " + studio.selectionName(), [&](Profile& profile) {
        for (const int body : studio.document.selectedBodies()) {
            const int other = studio.settings().symmetry ? mirrorBody(profile, body) : none;
            reset(profile, body);
            if (other != none && other != body) {
                reset(profile, other);
            }
        }
    }));
}

void editJoints(Studio& studio, const std::string& action, const JointEdit& edit) {
    editBodies(studio, action, [&](Profile& profile, int body) {
        if (const int joint = findJointOfChild(profile, profile.bodies[body].name); joint != none) {
            edit(profile, profile.joints[joint]);
        }
    });
}

std::vector<int> selectedJoints(const Document& document) {
    std::vector<int> joints;
    for (const int body : document.selectedBodies()) {
        if (const int joint = findJointOfChild(document.profile(), document.profile().bodies[body].name);
            joint != none) {
            joints.push_back(joint);
        }
    }
    return joints;
}

void selectBodies(Document& document, const std::vector<int>& bodies) {
    std::vector<int> bones(bodies.size());
    std::ranges::transform(bodies, bones.begin(), [&](int body) {
        return findBone(document.character().skeleton, document.profile().bodies[body].bone);
    });
    document.select(bones);
}

std::vector<int> chainsOfSelection(const Document& document) {
    const Profile& profile = document.profile();
    const std::vector<int> selected = document.selectedBodies();
    const auto related = [&](int body, int chosen) {
        bool inAChain = false;
        for (const Chain& chain : profile.chains) {
            if (std::ranges::count(chain.bodies, profile.bodies[chosen].name) > 0) {
                inAChain = true;
                if (std::ranges::count(chain.bodies, profile.bodies[body].name) > 0) {
                    return true;
                }
            }
        }
        return !inAChain && hangsFrom(profile, body, chosen);
    };
    std::vector<int> bodies;
    for (int body = 0; body < std::ssize(profile.bodies); ++body) {
        if (std::ranges::count(selected, body) == 0 && std::ranges::any_of(selected, std::bind_front(related, body))) {
            bodies.push_back(body);
        }
    }
    bodies.insert(bodies.end(), selected.begin(), selected.end());
    return bodies;
}

void setBodiesOnBones(Studio& studio, const std::vector<int>& bones, bool wanted) {
    const std::string which = bones.size() == 1 ? studio.document.character().skeleton[bones[0]].name
                                                : std::to_string(bones.size()) + " bones";
    reworkBones(studio, (wanted ? "Add a body to " : "Remove the body of ") + which, bones,
                [wanted, symmetry = studio.settings().symmetry](const Project& project, std::vector<int> found) {
                    for (const int bone : symmetry ? std::vector(found) : std::vector<int>()) {
                        found.push_back(mirrorBone(project, bone));
                    }
                    Result<Project> result = project;
                    for (const int bone : found) {
                        if (result && bone != none &&
                            (findBodyOnBone(result->profile, project.character->skeleton, bone) != none) != wanted) {
                            result = withBodyOnBone(std::move(*result), bone, wanted);
                        }
                    }
                    return result;
                });
}

void makeActiveBodyRoot(Studio& studio) {
    const Document& document = studio.document;
    studio.choose("Make " + document.profile().bodies[document.activeBody()].name + " the root",
                  [key = boneKey(document.character().skeleton, document.activeBone())](Profile& profile) {
                      profile.fit.rootBone = key;
                  });
}

void chainSelectedBodies(Studio& studio) {
    studio.edit("Add a chain", [&](Profile& profile) { addChain(profile, "chain", studio.document.selectedBodies()); });
}

void makeTaperedChain(Studio& studio) {
    const auto [first, last] = std::ranges::minmax(studio.document.selection());
    reworkBones(studio, "Make a chain from " + studio.document.character().skeleton[first].name, {first, last},
                [symmetry = studio.settings().symmetry](const Project& project, const std::vector<int>& ends) {
                    const int otherFirst = symmetry ? mirrorBone(project, ends[0]) : none;
                    const int otherLast = symmetry ? mirrorBone(project, ends[1]) : none;
                    return withTaperedChain(project, ends[0], ends[1]).and_then([&](const Project& chained) {
                        const bool twinned = otherFirst != none && otherLast != none && otherFirst != ends[0];
                        return twinned ? withTaperedChain(chained, otherFirst, otherLast) : Result<Project>(chained);
                    });
                });
}

void swingSelection(Studio& studio, const Strand* preset) {
    const std::string& name = studio.document.character().skeleton[studio.document.activeBone()].name;
    reworkBones(
        studio, preset != nullptr ? "Make " + name + " swing" : "Stop " + name + " from swinging",
        studio.document.selection(),
        [preset, symmetry = studio.settings().symmetry](const Project& project, const std::vector<int>& selected) {
            std::vector<int> bones = selected;
            for (const int bone : symmetry ? selected : std::vector<int>()) {
                if (const int other = mirrorBone(project, bone);
                    other != none && std::ranges::count(bones, other) == 0) {
                    bones.push_back(other);
                }
            }
            return preset != nullptr ? withStrands(project, bones, *preset) : withoutStrands(project, bones);
        });
}

void joinSelection(Studio& studio, ExtraJointType type) {
    const std::vector<int> bodies = studio.document.selectedBodies();
    studio.edit("Join two bodies", [&](Profile& profile) { addExtraJoint(profile, bodies[0], bodies[1], type); });
    studio.setMode(studio.mode() == Mode::Simulate ? Mode::Simulate : Mode::Limits);
}

void addShapeLike(Studio& studio, const Shape& example) {
    addBeside(studio, [&](const Shape& active) { return scaledShape(convertedShape(active, example), Vec3(0.7F)); });
}

void duplicateShape(Studio& studio) {
    addBeside(studio, [](const Shape& active) { return active; });
}

void convertShape(Studio& studio, const Shape& example) {
    editBodies(studio, "Change the shape of", [&, active = studio.activeShape()](Profile& profile, int body) {
        std::vector<Shape>& shapes = profile.bodies[body].shapes;
        Shape& shape = shapes[std::clamp(active, 0, int(shapes.size()) - 1)];
        shape = roundedShape(convertedShape(shape, example));
    });
}

void deleteShape(Studio& studio) {
    editActiveShapes(studio, "Remove a shape of", [&](std::vector<Shape>& shapes, int active) {
        if (shapes.size() > 1) {
            shapes.erase(shapes.begin() + active);
        } else {
            studio.refused.send(
                coded("last-shape", {.cause = "a body needs a shape", .remedy = "To remove the body, press B."}));
        }
    });
}

void mirrorSelection(Studio& studio) {
    editBodies(studio, "Mirror", mirrorOnto);
}

void setCollisionsOfSelection(Studio& studio, bool collide) {
    const std::vector<int> selected = studio.document.selectedBodies();
    editBodies(studio, collide ? "Turn on the collisions of" : "Turn off the collisions of",
               [&](Profile& profile, int body) {
                   for (int other = 0; other < std::ssize(profile.bodies); ++other) {
                       if (selected.size() == 1 || std::ranges::count(selected, other) > 0) {
                           setCollides(profile, body, other, collide);
                       }
                   }
               });
}

void letOverlapsPass(Studio& studio) {
    studio.edit("Let overlapping bodies pass", [pairs = studio.overlaps()](Profile& profile) {
        std::ranges::for_each(pairs, [&](const IndexPair& pair) { setCollides(profile, pair[0], pair[1], false); });
    });
}

void growLimitsToPose(Studio& studio) {
    const Frame frame = studio.playback.frame();
    studio.edit("Grow limits to the pose", [&](Profile& profile) {
        for (const int index : selectedOrAllJoints(studio.document)) {
            Joint& joint = profile.joints[index];
            growToHold(joint, std::array{jointRotation(joint, frame.bodies[findBody(profile, joint.parent)].rotation,
                                                       frame.bodies[findBody(profile, joint.child)].rotation)});
        }
    });
}

void fitLimitsToClips(Studio& studio, const std::vector<std::string>& clips, bool tighten) {
    const Character& character = studio.document.character();
    const Profile before = studio.document.profile();
    // Per joint: each sample as a turn, which holds whatever becomes of the joint's frames.
    std::vector<std::vector<Quat>> turns(before.joints.size());
    for (const Clip& clip : character.clips) {
        if (std::ranges::count(clips, clip.name) > 0) {
            ClipReview review(character, clip);
            review.follow(character.skeleton, before);
            for (size_t joint = 0; joint < turns.size(); ++joint) {
                std::ranges::transform(review.joints()[joint].rotations, std::back_inserter(turns[joint]),
                                       [&](const Quat& rotation) { return turnFor(before.joints[joint], rotation); });
            }
        }
    }
    const auto fit = [&](Profile& profile, int index, bool tight) {
        Joint& joint = profile.joints[index];
        std::vector<Quat> rotations(turns[index].size());
        std::ranges::transform(turns[index], rotations.begin(),
                               [&](const Quat& turn) { return jointRotation(joint, noRotation, turn); });
        tight ? fitToRotations(profile, joint, rotations, clipMarginDeg) : growToHold(joint, rotations);
    };
    // With symmetry, each side takes in turn what the other needs, so that both end alike and hold both sides' motion.
    studio.edit("Fit limits to clips", [&](Profile& profile) {
        std::vector<bool> done(profile.joints.size());
        for (const int index : selectedOrAllJoints(studio.document)) {
            const int other =
                studio.settings().symmetry ? mirrorBody(profile, findBody(profile, profile.joints[index].child)) : none;
            const int twin = other == none ? none : findJointOfChild(profile, profile.bodies[other].name);
            if (done[index]) {
                continue;
            }
            const Assembly unfitted = profile;
            fit(profile, index, tighten);
            if (twin != none && twin != index) {
                keepSymmetric(unfitted, profile);
                const Assembly mirrored = profile;
                fit(profile, twin, false);
                keepSymmetric(mirrored, profile);
                done[twin] = true;
            }
        }
    });
}

void copyActiveBody(Studio& studio) {
    studio.copiedFrom = studio.document.snapshot();
    studio.copiedBody = studio.document.activeBody();
    studio.changed.send();
}

void pasteOntoSelection(Studio& studio, const std::string& what,
                        void (*paste)(Assembly&, int body, const Assembly& from, int source)) {
    editBodies(studio, "Paste " + what + " onto", [&](Profile& profile, int body) {
        paste(profile, body, studio.copiedFrom->profile, studio.copiedBody);
    });
}

} // namespace ragsmith
