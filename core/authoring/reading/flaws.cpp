#include "core/authoring/reading/flaws.h"

#include "core/authoring/fit_report.h"
#include "core/authoring/geometry.h"
#include "core/model/bones.h"
#include "core/model/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

class Examiner {
public:
    Examiner(const Project& project, const BodyPlan& plan)
        : skeleton_(project.character->skeleton),
          structure_(*project.structure),
          tree_(structure_.tree),
          plan_(plan),
          fitted_(*project.profile.automatic),
          spared_(skeleton_.size()) {
        const FitChoices& choices = project.profile.fit;
        BodyPlan swung = plan;
        loosenStrands(swung, project.profile, skeleton_);
        std::vector<bool> start = swung.loose;
        const auto spare = [&](const std::string& key) {
            if (const int bone = findBoneByKey(skeleton_, key); bone != none) {
                start[bone] = true;
            }
        };
        std::ranges::for_each(choices.removedBones, spare);
        std::ranges::for_each(choices.props, [&](const auto& prop) { spare(prop.first); });
        std::ranges::for_each(choices.chains,
                              [&](const auto& chain) { spare(chain.second == ChainKind::Rides ? chain.first : ""); });
        for (const Segment& segment : plan.segments) {
            start[segment.bone] = start[segment.bone] || segment.part == Part::Prop || segment.part == Part::Hair;
        }
        for (int bone = 0; bone < std::ssize(start); ++bone) {
            for (int above = bone; above != none && !spared_[bone]; above = plan.parent[above]) {
                spared_[bone] = start[above];
            }
        }
        lacksByChoice_ = std::ranges::any_of(choices.roles, [](const auto& role) {
            return role.second.empty() && findRole(role.first) != nullptr && findRole(role.first)->side != 0;
        });
    }

    std::vector<Doubt> flaws() {
        findBareSkin();
        findBodilessBranch();
        findOddSide();
        findHeadStand();
        findMisplacedRole();
        findUnsureLimb();
        findHeadInMiddle();
        return flaws_;
    }

private:
    void findBareSkin() {
        constexpr float far = 0.06F; // Of the figure's size.
        constexpr float mostBare = 0.1F;
        constexpr float plainlyBare = 0.15F;
        const std::vector<FleshPoint>& skin = structure_.flesh.points;
        std::vector<FleshPoint> bare;
        for (size_t i = 0; i < skin.size(); i += skin.size() / 600 + 1) {
            bare.push_back(skin[i]);
        }
        const float all = float(bare.size());
        std::erase_if(bare, [&](const FleshPoint& point) { return spared_[point.bone]; });
        for (const Body& body : fitted_.bodies) {
            std::vector<Vec3> points;
            std::ranges::transform(
                bare, std::back_inserter(points),
                [local = inverse(body.bind)](const FleshPoint& point) { return local * point.position; });
            const std::vector<float> distances = signedDistances(body.shapes, points);
            std::erase_if(bare, [&, first = bare.data()](const FleshPoint& point) {
                return distances[&point - first] < far * structure_.flesh.bounds.longestSide();
            });
        }
        if (const float share = float(bare.size()) / std::max(all, 1.0F); share > mostBare) {
            const int bone = std::ranges::max(bare, {}, [&](const FleshPoint& point) {
                                 return std::ranges::count(bare, point.bone, &FleshPoint::bone);
                             }).bone;
            flaws_.push_back({fmt::format("{:.0f}% of the skin lies far outside every shape, most of it on {}",
                                          100 * share, skeleton_[bone].name),
                              bone, share > plainlyBare});
        }
    }

    void findBodilessBranch() {
        for (const int bone : tree_.branchOf(tree_.root)) {
            const FleshNode& node = tree_[bone];
            const auto below = [&](const Segment& segment) { return tree_.isAtOrBelow(segment.bone, bone); };
            const Segment* holder = plan_.segmentAtOrAbove(bone);
            if (!lacksByChoice_ && node.areaBelow > 0.05F && node.reach > 0.3F * tree_.size && !node.children.empty() &&
                !spared_[bone] && holder->chain == "spine" && !spared_[tree_.mainChain(bone).back()] &&
                std::ranges::none_of(plan_.segments, below)) {
                flaws_.push_back({fmt::format("the branch at {} has {:.0f}% of the skin and no body",
                                              skeleton_[bone].name, 100 * node.areaBelow),
                                  bone});
                return;
            }
        }
    }

    void findOddSide() {
        for (const Segment& segment : plan_.segments) {
            const bool limb = segment.part == Part::LimbRoot || segment.role.starts_with("upper_arm") ||
                              segment.role.starts_with("thigh");
            std::string other = segment.chain;
            if (limb && !lacksByChoice_) {
                other.back() = other.back() == 'l' ? 'r' : 'l';
                if (std::ranges::count(plan_.segments, other, &Segment::chain) == 0) {
                    flaws_.push_back({fmt::format("{} at {} has no match on the other side", segment.chain,
                                                  skeleton_[segment.bone].name),
                                      segment.bone});
                    return;
                }
            }
        }
    }

    void findMisplacedRole() {
        for (const Segment& segment : plan_.segments) {
            for (const ChainKind kind : {ChainKind::Leg, ChainKind::Arm}) {
                const std::string limb = chainKindNames[size_t(kind)];
                const auto holds = [&](const BranchPair& pair) {
                    return tree_.isAtOrBelow(segment.bone, pair.roots[0]) ||
                           tree_.isAtOrBelow(segment.bone, pair.roots[1]);
                };
                if (findRole(segment.role) != nullptr && !segment.chain.starts_with(limb) &&
                    std::ranges::any_of((*plan_.reading)[kind], holds)) {
                    flaws_.push_back(
                        {fmt::format("{} is on {}, which lies in {}", segment.role, skeleton_[segment.bone].name,
                                     kind == ChainKind::Leg ? "a leg" : "an arm"),
                         segment.bone});
                    return;
                }
            }
        }
    }

    void findUnsureLimb() {
        const auto unsure = std::ranges::find_if(plan_.segments, [](const Segment& segment) {
            return segment.confidence < doubtfulConfidence &&
                   (segment.role.starts_with("upper_arm") || segment.role.starts_with("thigh"));
        });
        if (unsure != plan_.segments.end()) {
            flaws_.push_back({fmt::format("{} is on {}, but the joints of that limb may well be on other bones",
                                          unsure->role, skeleton_[unsure->bone].name),
                              unsure->bone});
        }
    }

    void findHeadInMiddle() {
        constexpr float much = 0.3F; // Of the skin.
        const Segment* head = plan_.findSegment("head");
        if (head == nullptr || plan_.humanoid) {
            return;
        }
        const FleshNode& node = tree_[head->bone];
        const auto isLong = [&](int child) {
            return tree_[child].areaBelow > much && tree_[child].reach > 0.25F * tree_.size;
        };
        if (std::ranges::count_if(node.children, isLong) + (1 - node.areaBelow > much ? 1 : 0) >= 2) {
            flaws_.push_back(
                {fmt::format("the head is on {}, in the middle of the body", skeleton_[head->bone].name), head->bone});
        }
    }

    void findHeadStand() {
        const Segment* head = plan_.findSegment("head");
        const auto standsUp = [&](const Segment& segment) {
            const bool leg = segment.role.starts_with("thigh") ||
                             (segment.part == Part::LimbRoot && segment.chain.find("leg") != std::string::npos);
            return leg && tree_.farEnd(segment.bone).y > tree_[segment.bone].head.y + 0.3F * tree_[segment.bone].reach;
        };
        if (std::ranges::count_if(plan_.segments, standsUp) >= 2 ||
            (plan_.humanoid && head != nullptr &&
             tree_[head->bone].center.y < tree_[plan_.root].head.y - 0.1F * tree_.size)) {
            flaws_.push_back({"the figure is upside down", head != nullptr ? head->bone : none, true});
        }
    }

    const Skeleton& skeleton_;
    const Structure& structure_;
    const FleshTree& tree_;
    const BodyPlan& plan_;
    const Assembly& fitted_;
    std::vector<bool> spared_; ///< Per bone: its skin is meant to have no shape of the body about it.
    bool lacksByChoice_ = false;
    std::vector<Doubt> flaws_;
};

} // namespace

std::vector<Doubt> findFlaws(const Project& project, const BodyPlan& plan) {
    return project.profile.automatic && plan.reading ? Examiner(project, plan).flaws() : std::vector<Doubt>();
}

} // namespace ragsmith
