#pragma once

#include "core/authoring/fit_report.h"
#include "editor/form.h"
#include "editor/workspace.h"

namespace ragsmith {

/// Shows how the model was read and understood, and lets the user choose otherwise.
class CharacterPanel : public FormPanel {
public:
    explicit CharacterPanel(Workspace& workspace);

private:
    void follow();

    Workspace& workspace_;
    std::shared_ptr<const Project> reported_;
    RigReport report_; ///< Of `reported_`.
    std::vector<Subscription> subscriptions_;
};

} // namespace ragsmith
