#pragma once

#include "editor/form.h"
#include "editor/workspace.h"

namespace ragsmith {

/// A number of the profile, as a field reads and writes it.
struct Property {
    std::function<float(const Profile&)> get;
    std::function<void(Profile&, float)> set;
};

/// From a generic function that returns a reference to the number.
template <class Access>
Property propertyAt(Access access) {
    return {[access](const Profile& profile) { return access(profile); },
            [access](Profile& profile, float value) { access(profile) = value; }};
}

/// Adds rows that edit one body. Indices hold, because the form is built again when the profile's layout changes.
struct BodyRows {
    Workspace& workspace;
    Form& form;
    int body;

    const Profile& profile() const { return workspace.document.profile(); }

    /// "Change the radius of thigh_l", from "Change the radius of".
    std::string stepName(const std::string& action) const { return action + " " + profile().bodies[body].name; }

    void edit(const std::string& action, const Edit& change) const {
        workspace.report(workspace.document.edit(stepName(action), change));
    }

    /// With several properties, the fields' ids end in ".0", ".1" and so on. `what` stands for the label in the
    /// history.
    void addNumbers(const QString& id, const QString& label, const QString& tip, const Quantity& quantity,
                    const std::vector<Property>& properties, const std::string& what = {}) const;
};

void addShapeRows(const BodyRows& rows);
void addJointRows(const BodyRows& rows);
void addFollowerRows(const BodyRows& rows);
void addMaterialRows(const BodyRows& rows);

/// The followers that take a share of the body's joint.
std::vector<int> sharingFollowers(const Profile& profile, int body);

} // namespace ragsmith
