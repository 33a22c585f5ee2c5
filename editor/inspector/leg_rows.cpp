#include "editor/inspector/leg_rows.h"

namespace ragsmith {
namespace {

using LegLimit = std::optional<float> Assembly::*;

constexpr float rightAngle = 90; ///< Degrees, for a limit that is switched on where the fit has none.

void addLegRow(Studio& studio, Form& form, const QString& id, const QString& label, const QString& tip, double most,
               LegLimit limit) {
    Document& document = studio.document;
    const std::string what = " the limit \"" + label.toStdString() + "\"";
    const auto now = [&document, limit] { return document.profile().*limit; };
    const auto fitted = [&document, limit] {
        return document.profile().automatic ? *document.profile().automatic.*limit : std::nullopt;
    };
    const auto edit = [&studio, what, limit](const std::string& verb, std::optional<float> degrees) {
        studio.edit(verb + what, [=](Profile& profile) { profile.*limit = degrees; });
    };
    QCheckBox* tick = form.tick(
        id + ".on", "On", [now] { return now().has_value(); },
        [=](bool on) { on ? edit("Switch on", fitted().value_or(rightAngle)) : edit("Switch off", std::nullopt); });
    NumberField* number = form.number(
        id, {"°", 30, most, 0, 1}, [=] { return now().value_or(fitted().value_or(rightAngle)); },
        {[&document, what] { document.begin("Change" + what); },
         [&studio, limit](float degrees) { studio.update([=](Profile& profile) { profile.*limit = degrees; }); },
         [&document](bool keep) { keep ? document.commit() : document.cancel(); }});
    form.onRefresh([=] { number->setEnabled(now().has_value()); });
    form.addRow(label, tip, {tick, number}, "°", {[=] { return now() != fitted(); }, [=] { edit("Reset", fitted()); }});
}

} // namespace

bool hasLegRows(const Assembly& ragdoll) {
    const auto has = [&](const char* role) { return std::ranges::count(ragdoll.bodies, role, &Body::role) > 0; };
    return (!ragdoll.planar && has("thigh_l") && has("thigh_r")) || ragdoll.straightLegDeg || ragdoll.splitsDeg;
}

void addLegRows(Studio& studio, Form& form) {
    form.addHeading("Both legs");
    addLegRow(studio, form, "straight_leg", "Straight leg",
              "How far a leg can rise ahead while its knee is straight. A bent knee lets it go further. A clip that "
              "drives the leg may pass it.",
              170, &Assembly::straightLegDeg);
    addLegRow(studio, form, "splits", "Splits",
              "How far the thighs can part, in any direction. A clip that drives the legs may pass it.", 179,
              &Assembly::splitsDeg);
}

} // namespace ragsmith
