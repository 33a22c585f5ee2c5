#pragma once

#include "core/authoring/project.h"

#include <functional>
#include <random>

// Characters for tests, in their file's space, and the ways in which real rigs differ from tidy ones.
namespace ragsmith::test {

Character readRig(const std::filesystem::path& file);
const Character& sampleRig();

/// Places and fits, as `fitModel` does after reading. Throws the error's text if it fails.
Project fitRig(Character character, const FitChoices& choices = {}, const Source& source = {});

int boneNamed(const Character& character, const std::string& name);
const Body& bodyNamed(const Assembly& assembly, const std::string& name);
const Joint& jointOf(const Assembly& assembly, const std::string& child);
bool passThrough(const Assembly& assembly, const std::string& first, const std::string& second);

/// Both return each old bone's new index.
std::vector<int> shuffleSiblings(Character& character, std::mt19937& random);
std::vector<int> reparent(Character& character, const std::string& bone, const std::string& parent);

void renameToNumbers(Character& character);

/// Turns each bone's axes by its own rotation, and moves nothing.
void rollBones(Character& character, const std::function<Quat(int bone)>& roll);

/// Moves the whole scene, as a turned or scaled armature does. It adds no node.
void moveScene(Character& character, const Mat4& newFromOld);

Quat randomRotation(std::mt19937& random);

/// Adds a bone with no skin. An empty parent makes it a root.
void addBone(Character& character, const std::string& name, const std::string& parent, const Vec3& head);

/// Adds bones NAME1, NAME2, ... from each point to the next, each with a tube of skin.
void addLimb(Character& character, const std::string& name, const std::string& parent, const std::vector<Vec3>& points,
             float radius);

/// The sample with braid1 to braid10, from the back of its head to its waist.
Character sampleWithBraid();

/// Cuts away the skin of a bone and of all below it. The bones stay.
void removeSkin(Character& character, const std::string& bone);

/// Swings both arms of the sample down from its T-pose, and drops its clips.
Character withArmsLowered(float degrees);

} // namespace ragsmith::test
