#pragma once

#include "viewport/session/studio.h"

// What menus and buttons do to the selection. Each is at most one step of the history.
namespace ragsmith {

using BodyEdit = std::function<void(Profile&, int body)>;
using JointEdit = std::function<void(Profile&, Joint&)>;

/// `action` is followed by the selection's name, as in "Refit the shapes of".
void editBodies(Studio& studio, const std::string& action, const BodyEdit& edit);
void editJoints(Studio& studio, const std::string& action, const JointEdit& edit);

/// For an edit that goes back to the fit. With symmetry, the other side goes back to its own fit, not to a mirror
/// image.
void resetBodies(Studio& studio, const std::string& action, const BodyEdit& reset);

/// The joints of the selected bodies, as indices.
std::vector<int> selectedJoints(const Document& document);

void selectBodies(Document& document, const std::vector<int>& bodies);

/// The selected bodies, after every chain that holds one, or else all that hangs from it.
std::vector<int> chainsOfSelection(const Document& document);

/// The other side follows while symmetry is on.
void setBodiesOnBones(Studio& studio, const std::vector<int>& bones, bool wanted);
void makeActiveBodyRoot(Studio& studio);
void chainSelectedBodies(Studio& studio);
void makeTaperedChain(Studio& studio); ///< From the first selected bone to the last.

/// With the other side while symmetry is on. With no preset, the selected bones swing no more.
void swingSelection(Studio& studio, const Strand* preset);

/// The first two selected bodies.
void joinSelection(Studio& studio, ExtraJointType type);

/// These act on the active shape. A body keeps its last one.
void addShapeLike(Studio& studio, const Shape& example);
void duplicateShape(Studio& studio);
void convertShape(Studio& studio, const Shape& example);
void deleteShape(Studio& studio);

void mirrorSelection(Studio& studio);
void setCollisionsOfSelection(Studio& studio, bool collide); ///< Among the selected bodies, or of one with all others.
void letOverlapsPass(Studio& studio);

/// Of the selected joints, or of all where none is selected, to the pose on show.
void growLimitsToPose(Studio& studio);

/// Likewise, to hold these clips: by growing, or else as tightly as they allow.
void fitLimitsToClips(Studio& studio, const std::vector<std::string>& clips, bool tighten);

void copyActiveBody(Studio& studio);
void pasteOntoSelection(Studio& studio, const std::string& what,
                        void (*paste)(Assembly&, int body, const Assembly& from, int source));

} // namespace ragsmith
