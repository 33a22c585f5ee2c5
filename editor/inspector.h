#pragma once

#include "editor/form.h"
#include "editor/workspace.h"

namespace ragsmith {

/// Edits the selected body and its joint.
class Inspector : public FormPanel {
public:
    explicit Inspector(Workspace& workspace);

private:
    void follow();
    void measure();
    void addBodyRows(Form& form, int body);

    Workspace& workspace_;
    std::shared_ptr<const Project> measured_;
    std::vector<std::optional<float>> fitErrors_; ///< Of `measured_`; empty until they are worked out.
    Background background_;
    Subscription subscription_;
};

} // namespace ragsmith
