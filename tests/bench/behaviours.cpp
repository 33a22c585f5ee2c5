// Holds the behaviours to their acceptance table, by the takes alone.    usage: behaviours [--ways N] [--only PART]
// MODEL...
#include "core/authoring/project.h"
#include "tests/bench/deaths.h"
#include "tests/support/conduct.h"

#include <fmt/format.h>

#include <algorithm>

using namespace ragsmith;
using namespace ragsmith::test;

namespace {

int ways = 72;
bool passed = true;

void report(const std::string& what, float value, float least, float most) {
    const bool holds = value >= least && value <= most;
    passed = passed && holds;
    fmt::print("  {:<62}{:8.2f}   {:g} to {:g}{}\n", what, value, least, most, holds ? "" : "   MISSED");
}

float median(std::vector<float> values) {
    std::ranges::sort(values);
    return values.empty() ? NAN : values[values.size() / 2];
}

float wayOf(int index) {
    return 360.0F * float(index) / float(ways);
}

void pushLightly(const Subject& subject) {
    for (const auto& [speed, mostSteps, leastShare] : {std::tuple(0.2F, 0, 100.0F), {0.7F, 3, 95.0F}}) {
        int good = 0;
        float slide = 0;
        float force = 0;
        float impulse = 0;
        std::string counts;
        for (int way = 0; way < ways; ++way) {
            const Take take = subject.play(pushed(speed, wayOf(way), 4));
            const Footwork feet = subject.footworkOf(take);
            good += subject.stands(take) && feet.steps <= mostSteps ? 1 : 0;
            counts += subject.stands(take) ? std::to_string(std::min(feet.steps, 9)) : "x";
            slide = std::max(slide, subject.stands(take) ? feet.slide : 0);
            force = std::max(force, take.measures.assistForce);
            impulse = std::max(impulse, take.measures.assistImpulse / (subject.mass() * speed));
        }
        fmt::print("  Steps by direction: {}\n", counts);
        report(fmt::format("{} m/s: % that stand after at most {} steps", speed, mostSteps),
               100.0F * float(good) / float(ways), leastShare, 100);
        report("  a planted foot slides, cm", slide * 100, 0, 3);
        report("  assist, N", force, 0, 100);
        report("  assist, % of the push's impulse", impulse * 100, 0, 33);
    }
}

void pushHard(const Subject& subject) {
    int fallen = 0;
    int handsFirst = 0;
    std::array<std::vector<float>, 3> speeds;
    for (int way = 0; way < ways; ++way) {
        const Scenario scenario = pushed(2.5F, wayOf(way), 4);
        const Take take = subject.play(scenario);
        const Landing hand = std::min(subject.landingOf(take, "hand_l"), subject.landingOf(take, "hand_r"));
        const Landing head = subject.landingOf(take, "head");
        fallen += subject.stands(take) ? 0 : 1;
        handsFirst += hand.frame < head.frame ? 1 : 0;
        speeds[0].push_back(subject.landingOf(take, "pelvis").speed);
        speeds[1].push_back(head.speed);
        speeds[2].push_back(subject.landingOf(subject.play(limpTwin(scenario)), "head").speed);
    }
    report("2.5 m/s: % that fall", 100.0F * float(fallen) / float(ways), 100, 100);
    report("  % in which a hand lands before the head", 100.0F * float(handsFirst) / float(ways), 90, 100);
    report("  the median pelvis lands, m/s", median(speeds[0]), 1.5F, 3.2F);
    report(fmt::format("  the median head lands, as a share of the limp twin's {:.2f} m/s", median(speeds[2])),
           median(speeds[1]) / median(speeds[2]), 0, 0.667F);
}

void shootRunners(const Subject& subject) {
    float widest = 0;
    for (int moment = 0; moment < 12; ++moment) {
        for (const float back : {-1.0F, 1.0F}) {
            widest = std::max(widest, subject.widestThighsDeg(float(moment) / 12, back));
        }
    }
    report("A runner's thighs from 0.3 s after the shot, degrees apart", widest, 0, 110);
}

void playTrials(const Subject& subject) {
    const std::vector<std::string> faults = subject.trialFaults();
    for (const std::string& fault : faults) {
        fmt::print("  {}\n", fault);
    }
    report("Faults in the trials of check, with all behaviours on", float(faults.size()), 0, 0);
}

void compareCost(const Subject& subject) {
    for (const float speed : {0.0F, 0.7F}) {
        Scenario balancing = pushed(speed, 30, 3);
        Scenario powered = balancing;
        powered.behaviours.clear();
        std::array<double, 2> seconds{};
        for (int round = 0; round < 20; ++round) {
            seconds[0] += subject.costOf(balancing, bench::cpuSeconds);
            seconds[1] += subject.costOf(powered, bench::cpuSeconds);
        }
        report(fmt::format("Cost over a powered character's, with a push of {} m/s", speed),
               float(seconds[0] / seconds[1]), 0, 1.5F);
    }
}

} // namespace

int main(int argc, char** argv) {
    std::string only;
    for (int index = 1; index < argc; ++index) {
        const std::string argument = argv[index];
        if ((argument == "--ways" || argument == "--only") && index + 1 < argc) {
            argument == "--ways" ? void(ways = std::stoi(argv[++index])) : void(only = argv[++index]);
            continue;
        }
        const Project project =
            (argument.ends_with(".json") ? openProfile(argument) : fitModel({.file = argument}, {})).value();
        const Subject subject(*project.character, project.profile);
        fmt::print("{}\n", argument);
        const auto windmill = [](const Subject& one) {
            report("Windmilling changes the angular momentum, %", 100 * one.windmillDrift(), 0, 5);
        };
        for (const auto& [name, part] :
             std::initializer_list<std::pair<const char*, void (*)(const Subject&)>>{{"balance", pushLightly},
                                                                                     {"falls", pushHard},
                                                                                     {"windmill", windmill},
                                                                                     {"runner", shootRunners},
                                                                                     {"trials", playTrials},
                                                                                     {"cost", compareCost}}) {
            if (only.empty() || only == name) {
                part(subject);
            }
        }
    }
    return passed ? 0 : 1;
}
