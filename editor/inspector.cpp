#include "editor/inspector.h"

#include "core/authoring/fit_report.h"
#include "core/model/words.h"
#include "editor/body_rows.h"
#include "editor/qt_text.h"

namespace ragsmith {
namespace {

/// All that decides which rows a body needs.
std::string layoutOf(const Profile& profile, int index) {
    const Body& body = profile.bodies[index];
    std::string layout = "body " + std::to_string(index) + body.name + " " + body.bone.name;
    for (const Shape& shape : body.shapes) {
        layout += typeName(shape);
    }
    if (const int joint = findJointOfChild(profile, body.name); joint != none) {
        layout += std::to_string(joint) + typeName(profile.joints[joint].limit) +
                  (profile.joints[joint].breakForce ? " breaks" : "");
    }
    for (const int follower : sharingFollowers(profile, index)) {
        layout += " " + std::to_string(follower) + profile.followers[follower].bone.name;
    }
    return layout;
}

} // namespace

Inspector::Inspector(Workspace& workspace)
    : workspace_(workspace), subscription_(workspace.document.changed.listen([this](const Change&) { follow(); })) {
    setObjectName("inspector");
    follow();
}

void Inspector::measure() {
    const Document& document = workspace_.document;
    if (measured_ == document.snapshot() || document.inGesture()) {
        return;
    }
    measured_ = document.snapshot();
    fitErrors_.clear();
    background_.abandon();
    background_.start([project = measured_](const std::stop_token&) { return fitErrors(*project); },
                      [this](const std::vector<std::optional<float>>& errors) {
                          fitErrors_ = errors;
                          follow();
                      });
}

void Inspector::addBodyRows(Form& form, int body) {
    const BodyRows rows{workspace_, form, body};
    form.addWide(makeLabel(toQt(rows.profile().bodies[body].name), "title"));
    form.addRow("Bone", "The bone that this body moves.",
                {form.text([rows] { return toQt(rows.profile().bodies[rows.body].bone.name); })});
    QLabel* error = form.text([this, body] {
        if (fitErrors_.empty() || measured_ != workspace_.document.snapshot()) {
            return QString("…");
        }
        return fitErrors_[body] ? QString::asprintf("%.1f mm", *fitErrors_[body] * 1000) : "No skin to fit";
    });
    error->setObjectName("fitError");
    form.addRow("Fit error", "The mean distance between the shapes and this body's part of the skin.", {error});
    addShapeRows(rows);
    addJointRows(rows);
    addFollowerRows(rows);
    addMaterialRows(rows);
}

void Inspector::follow() {
    const Document& document = workspace_.document;
    if (const int body = document.activeBody(); body != none) {
        measure();
        present(layoutOf(document.profile(), body), [&](Form& form) { addBodyRows(form, body); });
    } else if (const int bone = document.activeBone(); bone != none) {
        const std::string& name = document.character().skeleton[bone].name;
        present("bone " + std::to_string(bone) + name, [&](Form& form) {
            form.addWide(makeLabel(toQt(name), "title"));
            form.addNote("This bone has no body of its own, so it follows the bodies around it.");
            form.addWide(form.button("addBody", "Give it a body", "Fit a body to this bone and join it to the rest.",
                                     [this, bone] { workspace_.setBodyOnBone(bone, true); }));
        });
    } else {
        present("nothing", [](Form& form) {
            form.addNote(
                "Click a body in the viewport, or a bone in the skeleton, to edit its shapes, joint and mass.");
        });
    }
}

} // namespace ragsmith
