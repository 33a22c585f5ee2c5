#include "editor/session/tasks.h"

#include "core/platform/disk/system.h"

#include <QCoreApplication>

namespace ragsmith {
namespace {

Result<Project> openFile(const Opening& opening, const std::stop_token& stop) {
    return isProfileFile(opening.file) ? openProfile(opening.file, stop, opening.movedModel)
                                       : fitModel({.file = opening.file.string()}, {}, stop);
}

std::string nameOf(const Opening& opening) {
    return opening.standsFor ? "The unsaved work" : opening.file.filename().string();
}

} // namespace

Tasks::Tasks(Document& document) : document_(document) {
    subscription_ = document.changed.listen([this](const Change&) {
        if (waiting_ && !document_.inGesture()) {
            startNext();
        }
    });
}

void Tasks::open(Opening opening) {
    cancel();
    opening.file = inRealFolder(opening.file);
    queue_.push_back({.name = opening.standsFor ? "Recovering" : "Opening " + nameOf(opening), .opening = opening});
    startNext();
}

void Tasks::rework(const std::string& name, Rework work) {
    if (opening()) {
        return;
    }
    queue_.push_back({.name = name, .work = std::move(work)});
    if (queue_.size() == 1) {
        startNext();
    }
}

void Tasks::finishReworks() {
    document_.commit();
    while (busy() && !opening()) {
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
}

void Tasks::cancel() {
    background_.abandon();
    queue_.clear();
    startNext();
}

void Tasks::startNext() {
    waiting_ = busy() && !opening() && document_.inGesture();
    if (busy() && !waiting_) {
        const auto base = document_.snapshot();
        background_.start(
            [base, task = queue_.front()](const std::stop_token& stop) {
                return task.work ? task.work(*base, stop) : openFile(*task.opening, stop);
            },
            [this, base](const Result<Project>& result) { finish(base, result); });
    }
    changed.send();
}

void Tasks::finish(const std::shared_ptr<const Project>& base, Result<Project> result) {
    if (!opening() && (base != document_.snapshot() || document_.inGesture())) {
        startNext();
        return;
    }
    const Task task = queue_.front();
    const Result<> done = std::move(result).and_then([&](Project project) -> Result<> {
        if (task.work) {
            return document_.replace(task.name, std::move(project));
        }
        const auto& [file, movedModel, standsFor] = *task.opening;
        document_.open(std::move(project), standsFor.value_or(isProfileFile(file) ? file : ""),
                       standsFor || !movedModel.empty());
        return {};
    });
    queue_.pop_front();
    startNext();
    if (!done) {
        failed.send(task.work ? "The change cannot be made" : nameOf(*task.opening) + " cannot be opened", done.error(),
                    task.opening);
    }
}

} // namespace ragsmith
