#include "editor/inspector/reaction_rows.h"

#include "core/authoring/automatic.h"
#include "core/authoring/drive_edits.h"
#include "core/base/failure.h"
#include "editor/inspector/body_rows.h"
#include "editor/inspector/item_rows.h"

namespace ragsmith {
namespace {

constexpr Quantity duration{"s", 0.01, 60};
constexpr Quantity multiple{"×", 0, 100, 2, 0.02};

/// `unset`, if there is one, comes first and stands for no name.
Options<std::string> driveOptions(const Assembly& assembly, const QString& unset = {}) {
    Options<std::string> options;
    if (!unset.isEmpty()) {
        options.emplace_back(unset, "");
    }
    for (const std::string& name : driveNames(assembly)) {
        options.emplace_back(toQt(name), name);
    }
    return options;
}

void addJointDriveRow(Studio& studio, Form& form) {
    const Document& document = studio.document;
    const ItemRows<Joint> rows{
        studio, form,
        [&document] {
            std::vector<Joint> joints;
            std::ranges::for_each(selectedJoints(document),
                                  [&](int each) { joints.push_back(document.profile().joints[each]); });
            return joints;
        },
        [&document](Profile& profile, const auto& change) {
            std::ranges::for_each(selectedJoints(document), [&](int each) { change(profile.joints[each]); });
        },
        [&document](const Joint& joint) {
            const Joint* fitted = automaticJoint(document.profile(), findBody(document.profile(), joint.child));
            return fitted != nullptr ? *fitted : Joint();
        }};
    rows.addChoice("joint.drive", "Joint drive", "The preset by which this joint alone pulls toward the animation.",
                   &Joint::drive, [&document] { return driveOptions(document.profile(), "As its chain"); });
}

std::vector<int> selectedChains(const Document& document) {
    return chainsOf(document.profile(), document.selectedBodies());
}

void addChainChooser(Document& document, Form& form) {
    const auto options = [&document] {
        Options<int> chains;
        for (const Chain& chain : document.profile().chains) {
            chains.emplace_back(toQt(chain.name), int(chains.size()));
        }
        if (const std::vector<int> selected = selectedChains(document); selected.size() > 1) {
            chains.emplace_back(QString("%1 chains").arg(selected.size()), none);
        }
        return chains;
    };
    const auto get = [&document] {
        const std::vector<int> selected = selectedChains(document);
        return selected.size() == 1 ? selected[0] : none;
    };
    const auto select = [&document](int chain) {
        if (chain != none) {
            const std::vector<std::string>& names = document.profile().chains[chain].bodies;
            std::vector<int> bodies(names.size());
            std::ranges::transform(names, bodies.begin(),
                                   [&](const auto& name) { return findBody(document.profile(), name); });
            selectBodies(document, bodies);
        }
    };
    QComboBox* box = liveChoice<int>(form, "chain", options, get, select);
    box->setPlaceholderText("Choose one");
    form.addRow("Chain", "Selects a chain's bodies, to set how they move. Chains are made in the Bones step.", {box});
}

void addChainSettings(Studio& studio, Form& form) {
    const Document& document = studio.document;
    const ItemRows<Chain> rows{
        studio, form,
        [&document] {
            std::vector<Chain> chains;
            std::ranges::for_each(selectedChains(document),
                                  [&](int each) { chains.push_back(document.profile().chains[each]); });
            return chains;
        },
        [&document](Profile& profile, const auto& change) {
            std::ranges::for_each(selectedChains(document), [&](int each) { change(profile.chains[each]); });
        },
        [&document](const Chain& chain) {
            const auto& fitted = document.profile().automatic;
            const int found = fitted ? findChain(*fitted, chain.name) : none;
            return found != none ? fitted->chains[found] : Chain();
        }};
    rows.addChoice("chain.control", "Control",
                   "What moves the chain while the character lives: the animation, physics with muscles, or physics "
                   "alone. A tail or a cape is limp.",
                   &Chain::control, [] {
                       return Options<std::optional<Control>>{{"As the character", std::nullopt},
                                                              {"Animated", Control::Animated},
                                                              {"Powered", Control::Powered},
                                                              {"Limp", Control::Limp}};
                   });
    rows.addNumber("chain.weight", "Weight",
                   "For a chain with a control of its own: how much of the simulation is drawn, over the animation.",
                   percent, &Chain::weight);
    form.onRefresh([rows, weight = form.findChild<QWidget*>("chain.weight")] {
        weight->setEnabled(rows.shown().control.has_value());
    });
    rows.addChoice("chain.drive", "Chain drive", "The preset by which the chain's joints pull toward the animation.",
                   &Chain::drive, [&document] { return driveOptions(document.profile(), "As the character"); });
    rows.addCurve("chain.let_go", "Chain let-go",
                  "How much of the chain's drive is left after death. In grey, it is the character's curve.",
                  &Chain::letGo, [&document] {
                      const LetGoCurve& whole = document.profile().reactions.letGo;
                      return whole.empty() ? builtInLetGo() : whole;
                  });
}

void addDyingRows(const ItemRows<Reactions>& rows) {
    rows.form.addHeading("Dying", false);
    rows.addCurve("reactions.let_go", "Let-go",
                  "How much of the drives is left after death, where a chain has no curve of its own.",
                  &Reactions::letGo, builtInLetGo);
    rows.addNumber("reactions.drop_seconds", "Drop delay", "From death until a prop that drops leaves the hand.",
                   {"s", 0, 60}, &Reactions::dropSeconds);
}

void addHitRows(const ItemRows<Reactions>& rows) {
    rows.form.addHeading("Hits", false);
    rows.addNumber("reactions.stun", "Stun", "How much a blow weakens the drive that it strikes. At 0 it does not.",
                   multiple, &Reactions::stun);
    rows.addNumber("reactions.stun_spread", "Stun spread", "The share of a blow that counts at each further joint.",
                   percent, &Reactions::stunSpread);
    rows.addNumber("reactions.recovery_seconds", "Recovery",
                   "In this time a weakened drive gets all its strength back.", duration, &Reactions::recoverySeconds);
    rows.addNumber("reactions.flinch", "Flinch", "How far a shot bends a body that is animated.", multiple,
                   &Reactions::flinch);
    rows.addNumber("reactions.flinch_seconds", "Flinch time", "In this time a flinch has all but faded.", duration,
                   &Reactions::flinchSeconds);
    rows.addNumber("reactions.flinch_reverse", "Flinch reverse",
                   "How far the limbs beyond the struck bone are thrown the other way.", percent,
                   &Reactions::flinchReverse);
}

void addBehaviourSettings(const ItemRows<Reactions>& rows) {
    constexpr Quantity strength{"×", 0, 10, 2, 0.02};
    rows.form.addHeading("Behaviours", false);
    rows.addNumber("reactions.stagger_steps", "Stagger steps",
                   "Balance: how many steps it may take to find its feet before it falls.", {"", 0, 100, 0, 1},
                   &Reactions::staggerSteps);
    rows.addNumber(
        "reactions.assist", "Helping hand",
        "Balance: an unseen hand that steadies it where its feet cannot. In full, it has 100 N for a person.", percent,
        &Reactions::assist);
    rows.addNumber("reactions.catch_strength", "Catch strength",
                   "Catch fall: how firmly the arms reach for the ground and take the landing.", strength,
                   &Reactions::catchStrength);
    rows.addNumber("reactions.guard_strength", "Guard strength",
                   "Protect head: how firmly the head is kept from the ground.", strength, &Reactions::guardStrength);
    rows.addNumber("reactions.windmill_hertz", "Windmill rate", "Windmill: how many circles the arms make in a second.",
                   {"Hz", 0, 5, 2, 0.02}, &Reactions::windmillHertz);
    rows.addNumber("reactions.writhe_strength", "Writhe force", "Writhe: how hard it moves on the ground at first.",
                   strength, &Reactions::writheStrength);
    rows.addNumber("reactions.writhe_seconds", "Writhe time", "Writhe: in this time it fades to nothing.",
                   {"s", 0, 600, 1, 0.1}, &Reactions::writheSeconds);
}

void addGetUpRows(const ItemRows<Reactions>& rows) {
    rows.form.addHeading("Getting up", false);
    const auto addClip = [&](const QString& id, const QString& label, const QString& tip,
                             std::string Reactions::* field) {
        rows.addChoice(id, label, tip, field, [&document = rows.studio.document, field] {
            Options<std::string> options{{"Automatic", ""}};
            for (const Clip& clip : document.character().clips) {
                options.emplace_back(toQt(clip.name), clip.name);
            }
            const std::string& chosen = document.profile().reactions.*field;
            if (std::ranges::count(options, chosen, &Options<std::string>::value_type::second) == 0) {
                options.emplace_back(toQt(chosen) + " (missing)", chosen);
            }
            return options;
        });
    };
    addClip("reactions.face_up_clip", "Face-up clip", "The clip that gets up from the back.", &Reactions::faceUpClip);
    addClip("reactions.face_down_clip", "Face-down clip", "The clip that gets up from the front.",
            &Reactions::faceDownClip);
    rows.addNumber("reactions.get_up_seconds", "Get-up blend",
                   "The time of the blend from the fallen pose into that clip.", duration, &Reactions::getUpSeconds);
}

/// The preset that the rows show. It is kept as the selection changes.
std::string& chosenPreset() {
    static std::string name;
    return name;
}

Drive presetOf(const Assembly& assembly) {
    const Drive* chosen = findDrive(assembly, chosenPreset());
    return chosen != nullptr ? *chosen : *findDrive(assembly, assembly.reactions.drive);
}

void addPresetList(Studio& studio, Form& form) {
    const auto name = [&studio] { return presetOf(studio.document.profile()).name; };
    const auto choose = [&form](const std::string& preset) {
        chosenPreset() = preset;
        form.refresh();
    };
    QComboBox* list = liveChoice<std::string>(
        form, "preset", [&studio] { return driveOptions(studio.document.profile()); }, name, choose);
    QWidget* add = form.iconButton("preset.add", "add", "Add a copy of this preset.", [=, &studio] {
        Drive copy = presetOf(studio.document.profile());
        for (int number = 2; findDrive(studio.document.profile(), copy.name) != nullptr; ++number) {
            copy.name = name() + "_" + std::to_string(number);
        }
        studio.edit("Add the preset " + copy.name, [&](Profile& profile) { setDrive(profile, copy); });
        choose(copy.name);
    });
    QWidget* remove =
        form.iconButton("preset.remove", "remove", "Remove this preset, also from all that uses it.", [=, &studio] {
            studio.edit("Remove the preset " + name(), [old = name()](Profile& profile) { removeDrive(profile, old); });
        });
    form.addRow("Preset", "The one that the rows below edit, for all joints that use it.", {list, add, remove});

    const auto rename = [=, &studio](const std::string& text) {
        if (text != name() && findDrive(studio.document.profile(), text) != nullptr) {
            studio.refused.send(coded("name-taken", {.cause = "another preset is called \"" + text + "\"",
                                                     .remedy = "Choose another name."}));
            return;
        }
        const std::string old = name();
        studio.edit("Rename the preset " + old, [&](Profile& profile) { renameDrive(profile, old, text); });
        choose(findDrive(studio.document.profile(), text) != nullptr ? text : old);
    };
    QWidget* line = form.line("preset.name", [name] { return toQt(name()); }, rename);
    form.addRow("Name", "What joints, chains, scenarios and games call it. A built-in preset keeps its name.", {line});
    form.onRefresh([=] {
        const bool own = builtInDrive(name()) == nullptr;
        remove->setEnabled(own);
        line->setEnabled(own);
    });
}

void addPresetRows(Studio& studio, Form& form) {
    form.addHeading("Drive presets", false);
    addPresetList(studio, form);
    const ItemRows<Drive> rows{
        studio, form, [&studio] { return std::vector{presetOf(studio.document.profile())}; },
        [](Profile& profile, const auto& change) {
            Drive drive = presetOf(profile);
            change(drive);
            setDrive(profile, drive);
        },
        [](const Drive& drive) { return builtInDrive(drive.name) != nullptr ? *builtInDrive(drive.name) : drive; }};
    rows.addNumber("preset.hertz", "Frequency",
                   "How fast the limb springs back to the animation. At 0 it does not pull.", {"Hz", 0, 1000, 1, 0.1},
                   &Drive::hertz);
    rows.addNumber("preset.damping_ratio", "Damping ratio",
                   "At 1 the limb comes back without overshooting; below, it wobbles.", {"", 0, 100},
                   &Drive::dampingRatio);
    rows.addNumber("preset.strength", "Torque cap",
                   "The most that the joint can hold, in multiples of its limb's weight.", {"×", 0, 1e6, 1, 0.1},
                   &Drive::strength);
}

ItemRows<Reactions> wholeCharacterRows(Studio& studio, Form& form) {
    const Document& document = studio.document;
    return {studio, form, [&document] { return std::vector{document.profile().reactions}; },
            [](Profile& profile, const auto& change) { change(profile.reactions); },
            [&document](const Reactions&) {
                return document.profile().automatic ? document.profile().automatic->reactions : Reactions();
            }};
}

} // namespace

void addMuscleRows(Studio& studio, Form& form) {
    Document& document = studio.document;
    form.addHeading("Muscles");
    wholeCharacterRows(studio, form)
        .addChoice("reactions.drive", "Default drive",
                   "The preset by which joints pull toward the animation, where neither joint nor chain names one.",
                   &Reactions::drive, [&document] { return driveOptions(document.profile()); });
    addChainChooser(document, form);
    if (!document.selectedBodies().empty()) {
        addChainSettings(studio, form);
        addJointDriveRow(studio, form);
    }
}

void addReactionRows(Studio& studio, Form& form) {
    const ItemRows<Reactions> rows = wholeCharacterRows(studio, form);
    addPresetRows(studio, form);
    addDyingRows(rows);
    addHitRows(rows);
    addBehaviourSettings(rows);
    addGetUpRows(rows);
}

} // namespace ragsmith
