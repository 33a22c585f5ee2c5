#include "core/check/overlaps.h"

#include "core/authoring/geometry.h"
#include "core/model/physical.h"

#include <algorithm>

namespace ragsmith {

std::vector<IndexPair> findOverlaps(const Assembly& authored) {
    const Assembly assembly = physicalOf(authored);
    std::vector<Bounds> boxes(assembly.bodies.size());
    std::ranges::transform(assembly.bodies, boxes.begin(),
                           [](const Body& body) { return boundsOf(outlinePoints(body, body.bind)); });
    std::vector<IndexPair> pairs;
    for (int first = 0; first < std::ssize(boxes); ++first) {
        for (int second = first + 1; second < std::ssize(boxes); ++second) {
            const Body& a = assembly.bodies[first];
            const Body& b = assembly.bodies[second];
            const bool apart = glm::any(glm::lessThan(glm::min(boxes[first].high, boxes[second].high),
                                                      glm::max(boxes[first].low, boxes[second].low)));
            if (!apart && comeWithin(a.shapes, a.bind, b.shapes, b.bind, 0)) {
                pairs.push_back({first, second});
            }
        }
    }
    return pairs;
}

} // namespace ragsmith
