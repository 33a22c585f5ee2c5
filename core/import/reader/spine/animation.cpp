#include "core/import/reader/spine/animation.h"

#include <algorithm>
#include <cmath>

namespace ragsmith::reader::spine {
namespace {

using Key = Channel::Key;

float bezier(float from, float first, float second, float to, float t) {
    const float s = 1 - t;
    return s * s * s * from + 3 * s * t * (s * first + t * second) + t * t * t * to;
}

float valueBetween(const Key& last, const Key& next, float time) {
    if (!last.handles) {
        return glm::mix(last.value, next.value, last.stepped ? 0 : (time - last.time) / (next.time - last.time));
    }
    const Vec4& handles = *last.handles;
    float low = 0;
    float high = 1;
    for (int step = 0; step < 20; ++step) {
        const float middle = (low + high) / 2;
        (bezier(last.time, handles[0], handles[2], next.time, middle) < time ? low : high) = middle;
    }
    return bezier(last.value, handles[1], handles[3], next.value, low);
}

/// In 3.8 they are shares of the way to the next key. Later each channel of a key has four of its own, as they are.
Vec4 readHandles(Json entry, size_t place, const Key& key, const Key& next, bool before4) {
    const Json curve = entry["curve"];
    if (before4) {
        const Vec4 shares(curve.number(0), entry["c2"].number(0), entry["c3"].number(1), entry["c4"].number(1));
        return glm::mix(Vec4(key.time, key.value, key.time, key.value),
                        Vec4(next.time, next.value, next.time, next.value), shares);
    }
    const auto number = [&](size_t index) { return curve.at(4 * place + index).number(0); };
    return {number(0), number(1), number(2), number(3)};
}

/// Adds the channels of one timeline.
struct TimelineReader {
    const Rig& rig;
    Json timeline;
    Animation& animation;

    /// `place` is the channel's among those that have curves. With none it holds its value from key to key.
    void add(std::optional<size_t> place, const std::function<float(Json)>& read,
             std::function<void(State&, float)> apply) const {
        const std::vector<Json> entries = timeline.items();
        std::vector<Key> keys;
        for (const Json entry : entries) {
            Key key{entry["time"].number(0), read(entry), !place || entry["curve"].isText()};
            if (!keys.empty() && rig.before4 && timeline.key() == "rotate") {
                key.value = keys.back().value + std::remainder(key.value - keys.back().value, 360.0F);
            }
            if (key.time < (keys.empty() ? 0 : keys.back().time)) {
                refuseDamaged("the keys of a timeline are not in the order of their times");
            }
            keys.push_back(key);
        }
        for (size_t i = 0; place && i + 1 < keys.size(); ++i) {
            if (entries[i]["curve"] && !keys[i].stepped) {
                keys[i].handles = readHandles(entries[i], *place, keys[i], keys[i + 1], rig.before4);
            }
        }
        animation.channels.push_back({std::move(keys), std::move(apply)});
    }

    /// "translate", or "translatex" and "translatey", and the like. False for any other timeline.
    bool addPair(int bone, const std::string& name, Vec2 Local::* pair) const {
        const bool multiplies = pair == &Local::scale;
        for (const int axis : {0, 1}) {
            const char* letter = axis == 0 ? "x" : "y";
            if (const bool both = timeline.key() == name; both || timeline.key() == name + letter) {
                add(
                    both ? axis : 0, [=](Json key) { return key[both ? letter : "value"].number(multiplies ? 1 : 0); },
                    [=](State& state, float value) {
                        float& own = (state.bones[bone].*pair)[axis];
                        own = multiplies ? own * value : own + value;
                    });
            }
        }
        return timeline.key().starts_with(name);
    }

    bool addBone(int bone) const {
        if (timeline.key() == "rotate") {
            add(
                0, [&](Json key) { return key[rig.before4 ? "angle" : "value"].number(0); },
                [=](State& state, float degrees) { state.bones[bone].rotation += degrees; });
            return true;
        }
        if (timeline.key() == "inherit") {
            add(
                {}, [](Json key) { return float(readInherit(key["inherit"])); },
                [=](State& state, float mode) { state.bones[bone].inherit = Inherit(int(mode)); });
            return true;
        }
        return addPair(bone, "translate", &Local::position) || addPair(bone, "scale", &Local::scale) ||
               addPair(bone, "shear", &Local::shear);
    }

    void addIk(size_t index) const {
        const auto addField = [&]<class Value>(std::optional<size_t> place, Value IkSettings::* field) {
            add(
                place, [=](Json key) { return float(readIkSettings(key).*field); },
                [=](State& state, float value) { state.iks[index].*field = Value(value); });
        };
        addField(0, &IkSettings::mix);
        addField(1, &IkSettings::softness);
        for (const auto flag : {&IkSettings::bendPositive, &IkSettings::compress, &IkSettings::stretch}) {
            addField({}, flag);
        }
    }

    void addMixes(size_t index) const {
        const auto fieldsOf = [](Mixes& mix) {
            return std::array{&mix.rotation, &mix.position.x, &mix.position.y, &mix.scale.x, &mix.scale.y, &mix.shear};
        };
        for (size_t place = 0; place < 6; ++place) {
            const auto read = [&](Json key) {
                Mixes mix = readMixes(key, rig.before4);
                return *fieldsOf(mix)[place];
            };
            add(place, read, [=](State& state, float value) { *fieldsOf(state.mixes[index])[place] = value; });
        }
    }
};

/// Of any timeline, also of those that are left out.
float lastTime(Json node) {
    float last = 0;
    for (const Json item : node.items()) {
        last = std::max(last, item.isStructured() ? lastTime(item) : item.key() == "time" ? item.number(0) : 0);
    }
    return last;
}

} // namespace

State Animation::stateAt(const Rig& rig, float time) const {
    State state = rig.setup;
    for (const auto& [keys, apply] : channels) {
        const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
        if (next != keys.begin()) {
            apply(state, next == keys.end() ? keys.back().value : valueBetween(*(next - 1), *next, time));
        }
    }
    return state;
}

Animation readAnimation(Json entry, const Rig& rig, Omissions& omissions) {
    Animation animation{lastTime(entry)};
    for (const Json bone : entry["bones"].items()) {
        for (const Json timeline : bone.items()) {
            if (!TimelineReader{rig, timeline, animation}.addBone(rig.bone(bone.key()))) {
                omissions.insert("\"" + std::string(timeline.key()) + "\" keys");
            }
        }
    }
    for (size_t index = 0; index < rig.constraints.size(); ++index) {
        const Constraint& constraint = rig.constraints[index];
        if (const Json timeline = entry[constraint.isIk ? "ik" : "transform"][constraint.name]) {
            const TimelineReader reader{rig, timeline, animation};
            constraint.isIk ? reader.addIk(index) : reader.addMixes(index);
        }
    }
    for (const auto& [key, what] : {std::pair("slots", "keys of slots' attachments and colours"),
                                    {"deform", "deform and sequence keys"},
                                    {"attachments", "deform and sequence keys"},
                                    {"drawOrder", "draw order keys"}}) {
        if (entry[key].size() > 0) {
            omissions.insert(what);
        }
    }
    return animation;
}

} // namespace ragsmith::reader::spine
