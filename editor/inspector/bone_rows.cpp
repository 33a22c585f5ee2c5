#include "core/authoring/body_edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/model/bones.h"
#include "editor/inspector/character_rows.h"
#include "editor/widgets/qt_text.h"
#include "viewport/session/selection_commands.h"

namespace ragsmith {
namespace {

void addFollowerRows(const CharacterRows& rows, int bone) {
    const BoneRef ref = boneRef(rows.character().skeleton, bone);
    const auto find = [ref](auto& profile) {
        const auto found = std::ranges::find(profile.followers, ref, &Follower::bone);
        return found == profile.followers.end() ? nullptr : &*found;
    };
    const auto edit = [&studio = rows.studio, ref](const Edit& change) {
        studio.report(studio.document.edit("Change how " + ref.name + " follows", change));
    };
    // The body that the bone leads to, or else the one that it hangs from.
    const auto likelyBody = [rows, bone] {
        const Skeleton& skeleton = rows.character().skeleton;
        const std::vector<Body>& bodies = rows.profile().bodies;
        const auto below = std::ranges::find_if(
            bodies, [&](const Body& body) { return isAtOrBelow(skeleton, findBone(skeleton, body.bone), bone); });
        int above = none;
        for (int link = bone; link != none && above == none; link = skeleton[link].parent) {
            above = findBodyOnBone(rows.profile(), skeleton, link);
        }
        return (below != bodies.end() ? *below : bodies[std::max(above, 0)]).name;
    };
    const auto setMode = [=](int entry) {
        edit([&](Profile& profile) {
            if (entry == 0) {
                std::erase_if(profile.followers, [&](const Follower& follower) { return follower.bone == ref; });
            } else if (Follower* follower = find(profile)) {
                follower->mode = FollowMode(entry - 1);
            } else {
                profile.followers.push_back({ref, likelyBody(), FollowMode(entry - 1), 0.5F});
            }
        });
    };
    rows.form.addRow(
        "Follows", "How the ragdoll moves this bone, which has no body of its own.",
        {rows.form.choice(
            "follower.mode",
            {"Rides on its parent", "Shares a joint's bend", "Shares a joint's twist", "Rides on a body"},
            [=] { return find(rows.profile()) != nullptr ? int(find(rows.profile())->mode) + 1 : 0; }, setMode)});
    if (find(rows.profile()) == nullptr) {
        return;
    }
    QStringList names;
    std::ranges::for_each(rows.profile().bodies, [&](const Body& body) { names << toQt(body.name); });
    rows.form.addRow(
        "Body", "The body that it rides on, or whose joint it shares.",
        {rows.form.choice(
            "follower.body", names, [=] { return findBody(rows.profile(), find(rows.profile())->body); },
            [=](int body) { edit([&](Profile& profile) { find(profile)->body = profile.bodies[body].name; }); })});
    if (find(rows.profile())->mode != FollowMode::Attach) {
        rows.form.addRow("Share", "How much of the joint's bend or twist it takes.",
                         {rows.number(
                             "follower.share", {"%", -100, 100, 1, 1, 100}, [=] { return find(rows.profile())->share; },
                             [=](float share) { edit([&](Profile& profile) { find(profile)->share = share; }); })},
                         "%");
    }
}

void addChainRow(const CharacterRows& rows, int index) {
    Form& form = rows.form;
    Document& document = rows.studio.document;
    const QString id = QString("chain%1.").arg(index);
    const auto edit = [rows, index](const std::string& action, const Edit& change) {
        rows.studio.report(
            rows.studio.document.edit(action + " the chain " + rows.profile().chains[index].name, change));
    };
    QWidget* name = form.line(
        id + "name", [=] { return toQt(rows.profile().chains[index].name); },
        [=](const std::string& text) { edit("Rename", [&](Profile& profile) { profile.chains[index].name = text; }); });
    QWidget* select = form.iconButton(id + "select", "select", "Select its bodies.", [=, &document] {
        std::vector<int> bodies;
        for (const std::string& body : rows.profile().chains[index].bodies) {
            bodies.push_back(findBody(rows.profile(), body));
        }
        selectBodies(document, bodies);
    });
    QWidget* assign = form.iconButton(id + "assign", "add", "Make the selected bodies this chain.", [=, &document] {
        std::vector<int> bodies = document.selectedBodies();
        std::ranges::sort(bodies);
        edit("Change", [&](Profile& profile) {
            profile.chains[index].bodies.clear();
            std::ranges::for_each(bodies,
                                  [&](int body) { profile.chains[index].bodies.push_back(profile.bodies[body].name); });
        });
    });
    assign->setEnabled(!document.selectedBodies().empty());
    QWidget* remove = form.iconButton(id + "remove", "remove", "Remove the chain. Its bodies stay.", [=] {
        edit("Remove", [&](Profile& profile) { profile.chains.erase(profile.chains.begin() + index); });
    });
    const size_t count = rows.profile().chains[index].bodies.size();
    form.addRow(count == 1 ? "1 body" : QString("%1 bodies").arg(count),
                "A named run of bodies: a limb, the spine, a tail.", {name, select, assign, remove});
}

} // namespace

void addSelectedBoneRows(const CharacterRows& rows) {
    const Document& document = rows.studio.document;
    const Commands& commands = rows.commands;
    if (strandOfBone(document.profile(), document.character().skeleton, document.activeBone()) != none) {
        return;
    }
    if (document.activeBody() == none) {
        addFollowerRows(rows, document.activeBone());
        rows.form.addButtons({{commands["toggleBody"], "Give it a body"}});
    } else {
        rows.form.addButtons({{commands["toggleBody"], "Remove the body"}, {commands["makeRoot"], "Make it the root"}});
    }
}

void addChainRows(const CharacterRows& rows) {
    rows.form.addHeading("Chains", false);
    for (int chain = 0; chain < std::ssize(rows.profile().chains); ++chain) {
        addChainRow(rows, chain);
    }
    const Commands& commands = rows.commands;
    rows.form.addButtons({{commands["nameChain"], "From the selection"}, {commands["taperedChain"], "Tapered chain"}});
    rows.form.addNote("For a heavy tail, select its first and last bone and make a tapered chain. For hair or cloth, "
                      "select its first bone and set Swings.");
}

} // namespace ragsmith
