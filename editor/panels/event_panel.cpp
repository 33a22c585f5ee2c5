#include "editor/panels/event_panel.h"

#include "core/base/overloaded.h"
#include "core/geometry/mass_properties.h"
#include "core/model/words.h"
#include "core/simulation/scenario_fit.h"
#include "editor/panels/scenario_panel.h"
#include "editor/widgets/qt_text.h"
#include "viewport/session/run_commands.h"

namespace ragsmith {
namespace {

/// Adds rows that show and change the chosen event, which is of this type for as long as they are on show.
template <class Type>
struct EventRows {
    Studio& studio;
    Form& form;

    Type now() const { return std::get<Type>(leadOf(chosenCue(studio)).action); }

    void change(const std::function<void(Type&)>& edit) const {
        changeEvent(studio, [&](Action& action) { edit(std::get<Type>(action)); });
    }

    template <class Number>
    void addNumber(const QString& label, const QString& tip, const Quantity& quantity, Number Type::* field) const {
        const auto set = [*this, field](float value) { change([=](Type& each) { each.*field = Number(value); }); };
        form.addRow(
            label, tip,
            {makeRunNumber(
                form, "event." + label.toLower(), quantity, [*this, field] { return float(now().*field); }, set)},
            quantity.unit);
    }

    /// A field for each tag, which is that part of a vector.
    void addParts(const QString& label, const QString& tip, const Quantity& quantity, const QStringList& tags,
                  const std::function<Vec3(const Type&)>& get,
                  const std::function<void(Type&, const Vec3&)>& set) const {
        std::vector<QWidget*> fields;
        for (int part = 0; part < tags.size(); ++part) {
            const auto setPart = [*this, get, set, part](float value) {
                change([&](Type& each) {
                    Vec3 whole = get(each);
                    whole[part] = value;
                    set(each, whole);
                });
            };
            NumberField* field = makeRunNumber(
                form, "event." + label.toLower() + "." + tags[part], quantity,
                [*this, get, part] { return get(now())[part]; }, setPart);
            field->setTag(tags[part]);
            fields.push_back(field);
        }
        form.addRow(label, tip, fields, quantity.unit);
    }

    /// `otherwise` is the first entry, for an empty name, unless it is empty itself.
    void addName(
        const QString& label, const QString& tip, const QString& otherwise, std::vector<std::string> names,
        std::string Type::* field, const std::function<void(Type&)>& then = [](Type&) {}) const {
        if (!otherwise.isEmpty()) {
            names.insert(names.begin(), "");
        }
        QStringList entries;
        for (const std::string& name : names) {
            entries << (name.empty() ? otherwise : toQt(name));
        }
        const auto get = [*this, names, field] { return int(std::ranges::find(names, now().*field) - names.begin()); };
        const auto set = [*this, names, field, then](int entry) {
            change([&](Type& each) {
                each.*field = names[entry];
                then(each);
            });
        };
        form.addRow(label, tip, {form.choice("event." + label.toLower(), entries, get, set)});
    }
};

template <class Item>
std::vector<std::string> namesOf(const std::vector<Item>& items) {
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), &Item::name);
    return names;
}

void addChainEventRows(const EventRows<event::SetChain>& rows) {
    using event::SetChain;
    const Profile& profile = rows.studio.document.profile();
    rows.addName("Chain", "The chain that changes.", "Whole body", namesOf(profile.chains), &SetChain::chain);
    const auto get = [rows] { return rows.now().control ? 1 + int(*rows.now().control) : 0; };
    const auto set = [rows](int entry) {
        rows.change(
            [=](SetChain& each) { each.control = entry > 0 ? std::optional(Control(entry - 1)) : std::nullopt; });
    };
    rows.form.addRow("Control", "What moves it from then on: the clip, its drives, or physics alone.",
                     {rows.form.choice("event.control", QStringList{"As it is"} + captionsOf(controlNames), get, set)});
    rows.addName("Drive", "How hard its joints pull toward the clip.", "As it is", driveNames(profile),
                 &SetChain::drive);
    rows.addNumber("Weight", "How much of the simulation is drawn, over the clip.", {"%", 0, 100, 0, 1, 100},
                   &SetChain::weight);
    rows.addNumber("Fade", "How long the change takes.", runSeconds, &SetChain::fadeSeconds);
}

void addReachRows(const EventRows<event::Reach>& rows) {
    using event::Reach;
    const Document& document = rows.studio.document;
    rows.addName("Chain", "The chain whose end reaches.", {}, namesOf(document.profile().chains), &Reach::chain);
    rows.addName("To", "Where the last shot struck, or the middle of a body.", "The wound",
                 namesOf(document.profile().bodies), &Reach::body, [](Reach& reach) { reach.point.reset(); });
    rows.addNumber("For", "How long it stays there.", runSeconds, &Reach::seconds);
}

constexpr Quantity eventLength{"cm", -1e5, 1e5, 1, 0.2, 100};
constexpr Quantity eventDistance{"cm", 0, 1e5, 1, 0.2, 100};

/// Whether the blow kills, and toward which clip.
void addKillingRow(Studio& studio, Form& form) {
    const std::vector<std::string> clips = namesOf(studio.document.character().clips);
    QStringList entries{"No", "Yes"};
    for (const std::string& clip : clips) {
        entries << "Toward " + toQt(clip);
    }
    const auto get = [&studio, clips] {
        for (const Event& each : chosenCue(studio)) {
            if (const auto* death = std::get_if<event::Die>(&each.action)) {
                return death->clip.empty() ? 1 : 2 + int(std::ranges::find(clips, death->clip) - clips.begin());
            }
        }
        return 0;
    };
    const auto set = [&studio, clips](int entry) {
        setKilling(studio, entry == 0 ? std::nullopt : std::optional(event::Die{entry == 1 ? "" : clips[entry - 2]}));
    };
    form.addRow("Kills", "Whether the muscles let go, toward the playing clip or another.",
                {form.choice("event.kills", entries, get, set)});
}

template <class Type>
void addDirectionRow(const EventRows<Type>& rows) {
    rows.addParts(
        "From", "Where it comes from: 0° is the front and 90° the character's left, and so far above the horizon.",
        {"°", -180, 180, 0, 1}, {"side", "up"},
        [](const Type& each) {
            const Vec3 back = Vec3(0) - glm::normalize(each.direction);
            return glm::degrees(Vec3(std::atan2(back.x, back.z), std::asin(back.y), 0));
        },
        [](Type& each, const Vec3& degrees) {
            each.direction = glm::angleAxis(glm::radians(degrees.x), axisY) *
                             glm::angleAxis(glm::radians(-degrees.y), axisX) * -axisZ;
        });
}

template <class Type>
void addFlatDirectionRow(const EventRows<Type>& rows) {
    const auto forward = [&studio = rows.studio] {
        return forwardIn(studio.playback.plan().scenario, studio.document.profile());
    };
    rows.addParts(
        "From", "Where it comes from: 0° is the front, 90° above and 180° behind.", {"°", -180, 180, 0, 1}, {"up"},
        [forward](const Type& each) {
            return Vec3(glm::degrees(std::atan2(0 - each.direction.y, -glm::dot(each.direction, forward()))));
        },
        [forward](Type& each, const Vec3& degrees) {
            each.direction = -forward() * std::cos(glm::radians(degrees.x)) - axisY * std::sin(glm::radians(degrees.x));
        });
}

QStringList axesOf(const Studio& studio) {
    return QStringList{"x", "y", "z"}.mid(0, studio.document.profile().planar ? 2 : 3);
}

void addHitRows(const EventRows<event::Hit>& rows) {
    using event::Hit;
    const Document& document = rows.studio.document;
    rows.addName("Body", "What it is aimed at. It strikes whichever body is first on the way.", {},
                 namesOf(document.profile().bodies), &Hit::body, [](Hit& hit) { hit.point.reset(); });
    const auto pointOf = [&document](const Hit& hit) {
        const int body = findBodyOrRole(document.profile(), hit.body);
        return hit.point.value_or(body == none ? Vec3(0)
                                               : massProperties(document.profile().bodies[body]).bodyFromMass.position);
    };
    rows.addParts("Point", "Where on that body, in its bone's frame.", eventLength, axesOf(rows.studio), pointOf,
                  [](Hit& hit, const Vec3& point) { hit.point = point; });
    document.profile().planar ? addFlatDirectionRow(rows) : addDirectionRow(rows);
    rows.addNumber("Impulse", "How hard it strikes, all pellets together.", {"N·s", 0, 1e6, 1, 1}, &Hit::impulse);
    rows.addNumber("Pellets", "Among how many the impulse is shared.", {" ", 1, 100, 0, 1}, &Hit::pellets);
    rows.addNumber("Scatter", "By how much each pellet may miss.", eventDistance, &Hit::scatter);
    rows.addNumber("Spread", "By how much the seed may turn the whole shot.", {"°", 0, 180, 0, 1}, &Hit::spreadDeg);
    rows.form.addRow("Severs", "Whether it cuts off the limb or the head that it strikes.",
                     {rows.form.tick(
                         "event.severs", "", [rows] { return rows.now().severs; },
                         [rows](bool on) { rows.change([on](Hit& hit) { hit.severs = on; }); })});
    addKillingRow(rows.studio, rows.form);
}

void addBlastRows(const EventRows<event::Blast>& rows) {
    using event::Blast;
    rows.addParts("Centre", "Where it is, from the root body.", eventLength, axesOf(rows.studio), &Blast::offset,
                  [](Blast& blast, const Vec3& offset) { blast.offset = offset; });
    rows.addNumber("Throw", "The speed that it gives at its centre.", {"m/s", 0, 100, 1, 0.2}, &Blast::speed);
    rows.addNumber("Radius", "Where it gives none.", {"m", 0.01, 1000, 2, 0.05}, &Blast::radius);
    rows.addNumber("Scatter", "By how much the seed may move it to a side.", eventDistance, &Blast::scatter);
    addKillingRow(rows.studio, rows.form);
}

void addPushRows(const EventRows<event::Push>& rows) {
    using event::Push;
    const bool planar = rows.studio.document.profile().planar;
    planar ? addFlatDirectionRow(rows) : addDirectionRow(rows);
    rows.addNumber("Speed", "What every body gains. To a person, 0.2 m/s is a nudge and 1 m/s a hard shove.",
                   {"m/s", 0, 100, 2, 0.02}, &Push::speed);
    if (!planar) {
        rows.addNumber("Spread", "By how much the seed may turn it to a side.", {"°", 0, 180, 0, 1}, &Push::spreadDeg);
    }
}

void addSeverRows(const EventRows<event::Sever>& rows) {
    const Profile& profile = rows.studio.document.profile();
    std::vector<std::string> names = namesOf(profile.joints);
    std::ranges::copy(namesOf(profile.extraJoints), std::back_inserter(names));
    std::ranges::transform(profile.joints, std::back_inserter(names), &Joint::child);
    rows.addName("Joint", "The joint that is cut, or the body that hangs from it.", {}, names, &event::Sever::joint);
}

void addChosenRows(Studio& studio, const Commands& commands, Form& form) {
    using namespace event;
    form.addRow("Time", "When it happens, from the start of the run.",
                {makeRunNumber(
                     form, "event.time", runSeconds, [&studio] { return chosenCue(studio).front().time; },
                     [&studio](float time) { moveEvent(studio, time); }),
                 makeCommandButton(commands["deleteEvent"], "Delete")},
                " ");
    std::visit(Overloaded{[&](const SetChain&) { addChainEventRows({studio, form}); },
                          [&](const Reach&) { addReachRows({studio, form}); },
                          [&](const Die&) {
                              EventRows<Die>{studio, form}.addName(
                                  "Toward", "The clip that the muscles pull toward as they let go.", "The playing clip",
                                  namesOf(studio.document.character().clips), &Die::clip);
                          },
                          [&](const event::Hit&) { addHitRows({studio, form}); },
                          [&](const Blast&) { addBlastRows({studio, form}); },
                          [&](const Push&) { addPushRows({studio, form}); },
                          [&](const Sever&) { addSeverRows({studio, form}); },
                          [&](const Trip&) {
                              EventRows<Trip>{studio, form}.addNumber("For", "How long the foot is held.", runSeconds,
                                                                      &Trip::seconds);
                          },
                          [](const OneOf<GetUp, Grab, Pull, Release, Pin, Gravity> auto& /*onlyItsTime*/) {}},
               Action(leadOf(chosenCue(studio)).action));
}

} // namespace

EventPanel::EventPanel(Studio& studio, const Commands& commands) : studio_(studio), commands_(commands) {
    setObjectName("eventPanel");
    // A run that merely goes on leaves the rows alone, so that they can be typed in meanwhile.
    const auto followRun = [this] {
        if (chosenCue(studio_) != shown_) {
            follow();
        }
    };
    subscriptions_ = {studio.playback.changed.listen(followRun), studio.changed.listen([this] { follow(); }),
                      studio.document.changed.listen([this](const Change& /*any*/) { follow(); }),
                      studio.refused.listen([this](const Diagnostic& /*any*/) { follow(); })};
}

void EventPanel::follow() {
    shown_ = chosenCue(studio_);
    const bool inUse = !shown_.empty() && studio_.mode() == Mode::Simulate;
    const std::string before = shownLayout();
    present(inUse ? layout(shown_) : "none", [this, inUse](Form& form) {
        if (inUse) {
            addChosenRows(studio_, commands_, form);
        }
    });
    if (before != shownLayout()) {
        widget()->layout()->activate();
        setFixedHeight(widget()->sizeHint().height());
    }
}

/// All that decides which rows are needed and what their lists hold.
std::string EventPanel::layout(const Cue& cue) const {
    const Profile& profile = studio_.document.profile();
    std::string layout = actionNames[leadOf(cue).action.index()];
    const auto add = [&](const std::string& word) { layout.append("\n").append(word); };
    std::ranges::for_each(studio_.document.character().clips, add, &Clip::name);
    add(profile.planar ? "planar" : "");
    std::ranges::for_each(profile.bodies, add, &Body::name);
    std::ranges::for_each(profile.joints, add, &Joint::name);
    std::ranges::for_each(profile.extraJoints, add, &ExtraJoint::name);
    std::ranges::for_each(profile.chains, add, &Chain::name);
    std::ranges::for_each(profile.drives, add, &Drive::name);
    return layout;
}

} // namespace ragsmith
