#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace ragsmith {

/// A listener is called for as long as this is kept.
using Subscription = std::shared_ptr<void>;

/// Calls its listeners in the order in which they came. For one thread.
template <class... Arguments>
class Signal {
public:
    using Listener = std::function<void(const Arguments&...)>;

    [[nodiscard]] Subscription listen(Listener listener) {
        std::erase_if(listeners_, [](const auto& old) { return old.expired(); });
        auto kept = std::make_shared<Listener>(std::move(listener));
        listeners_.push_back(kept);
        return kept;
    }

    void send(const Arguments&... arguments) const {
        // A copy, since a listener may add another.
        for (const auto& weak : std::vector(listeners_)) {
            if (const auto listener = weak.lock()) {
                (*listener)(arguments...);
            }
        }
    }

private:
    std::vector<std::weak_ptr<Listener>> listeners_;
};

} // namespace ragsmith
