#pragma once

#include "core/check/problems.h"
#include "editor/workspace.h"

#include <QListWidget>

namespace ragsmith {

/// What is wrong with the ragdoll, then the import's guesses and warnings. A click goes to the place.
class ProblemsPanel : public QListWidget {
public:
    explicit ProblemsPanel(Workspace& workspace);

    std::function<void(size_t)> counted = [](size_t) {};

    QSize sizeHint() const override { return {400, 66}; }
    QSize minimumSizeHint() const override { return {100, 24}; }

private:
    void follow();

    Workspace& workspace_;
    std::shared_ptr<const Project> checked_;
    std::vector<Problem> problems_;
    Subscription subscription_;
};

/// The steps that can be undone and redone. A click goes to one.
class HistoryPanel : public QListWidget {
public:
    explicit HistoryPanel(Document& document);

private:
    Subscription subscription_;
};

} // namespace ragsmith
