#include "editor/tasks.h"

namespace ragsmith {
namespace {

Result<Project> openFile(const std::filesystem::path& file, const std::stop_token& stop) {
    return isProfileFile(file) ? openProfile(file, stop) : fitModel({.file = file.string()}, {}, stop);
}

} // namespace

Tasks::Tasks(Document& document) : document_(document) {
    subscription_ = document.changed.listen([this](const Change&) {
        if (waiting_ && !document_.inGesture()) {
            startNext();
        }
    });
}

void Tasks::open(const std::filesystem::path& file) {
    cancel();
    std::error_code ignored;
    queue_.push_back({.name = "Opening " + file.filename().string(), .file = std::filesystem::absolute(file, ignored)});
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
                return task.work ? task.work(*base, stop) : openFile(task.file, stop);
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
        document_.open(std::move(project), isProfileFile(task.file) ? task.file : "");
        return {};
    });
    queue_.pop_front();
    startNext();
    if (!done) {
        failed.send(task.work ? "The change cannot be made" : task.file.filename().string() + " cannot be opened",
                    done.error());
    }
}

} // namespace ragsmith
