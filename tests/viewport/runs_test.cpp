#include "core/authoring/take_names.h"
#include "core/model/profile_io.h"
#include "core/platform/disk/files.h"
#include "core/simulation/scenario_io.h"
#include "tests/support/files.h"
#include "tests/viewport/tool_driver.h"
#include "viewport/session/run_commands.h"

#include <random>

namespace ragsmith::test {
namespace {

using State = Playback::State;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// The index of the first frame that differs or that only one has, or `none`.
int firstDifference(const Take& first, const Take& second) {
    const auto [at, other] = std::ranges::mismatch(first.frames, second.frames, [](const Frame& a, const Frame& b) {
        return a.pose == b.pose && a.bodies == b.bodies && a.crates == b.crates;
    });
    return at == first.frames.end() && other == second.frames.end() ? none : int(at - first.frames.begin());
}

class Runs : public ToolTest {
protected:
    Runs() { studio.setMode(Mode::Simulate); }

    const Recording& recording() const { return *playback.recording(); }
    const Take& take() const { return recording().take(); }

    std::vector<std::string> cues() const {
        std::vector<std::string> labels;
        std::ranges::transform(cuesOf(playback.scenario().events), std::back_inserter(labels), &labelOf);
        return labels;
    }

    void runToRest() {
        run(12);
        ASSERT_EQ(playback.state(), State::AtRest);
    }

    void shoot(const std::string& name, bool kills) {
        studio.configure([kills](ToolSettings& tools) {
            tools.touch = Touch::Shoot;
            tools.kills = kills;
        });
        click({pixel(centerOf(name))});
    }

    void poke(const std::string& name) {
        studio.configure([](ToolSettings& tools) { tools.touch = Touch::Poke; });
        click({pixel(centerOf(name))});
    }

    /// Holds whichever body is drawn there for half a second.
    void lift(const std::string& name) {
        studio.configure([](ToolSettings& tools) { tools.touch = Touch::Grab; });
        const Vec2 from = pixel(centerOf(name));
        dragTo(from, {from - Vec2(0, 80)});
        run(0.25F);
        controls.move({from - Vec2(60, 160)});
        run(0.25F);
        controls.release({});
    }

    static Edit stiffen(float friction) {
        return [friction](Profile& edited) {
            std::ranges::for_each(edited.joints, [&](Joint& each) { each.friction = friction; });
        };
    }

    Playback& playback = studio.playback;
    std::vector<std::string> refusals;
    Subscription listener = studio.refused.listen([this](const Diagnostic& why) { refusals.push_back(describe(why)); });
};

TEST_F(Runs, ARunThatCeasesToBeFiniteEndsAndNamesTheBody) {
    studio.edit("Mass", [](Profile& edited) { edited.bodies[findBody(edited, "head")].mass = 1e-12F; });
    ASSERT_TRUE(playback.choose("", loadScenario("trial-stairs").value()));
    for (int frame = 0; frame < 300 && playback.moving(); ++frame) {
        playback.advance(timeOf(1));
        for (const Transform& bone : playback.frame().pose) {
            ASSERT_LT(glm::length(bone.position), 100);
        }
    }
    EXPECT_THAT(refusals, ElementsAre(HasSubstr("body \"head\"")));
    EXPECT_EQ(playback.recording(), nullptr);
}

TEST_F(Runs, ARunWithShotsGrabsPinsAndABranchIsSavedAndReplaysToTheSameFrames) {
    takeAim(studio);
    run(0.4F);
    shoot("forearm_l", false);
    run(0.5F);
    shoot("head", true);
    run(0.3F);
    playback.setLive({.gravity = 0.5F, .pins = {"foot_l"}});
    lift("chest");
    playback.setLive({});
    run(0.5F);
    playback.seek(take().seconds() - 0.2F);
    lift("pelvis");
    run(1);
    const Take played = take();
    EXPECT_GE(cues().size(), 8);

    const ScratchFolder folder;
    ASSERT_TRUE(saveRun(studio, folder / "run.json"));
    ASSERT_TRUE(chooseScenario(studio, (folder / "run.json").string()));
    runToRest();
    EXPECT_EQ(firstDifference(take(), played), none);
    playback.reset();
    ASSERT_TRUE(playback.simulate());
    runToRest();
    EXPECT_EQ(firstDifference(take(), played), none);
    EXPECT_THAT(refusals, ElementsAre());
}

TEST_F(Runs, TheTimeTakenToAimIsNoPartOfTheRun) {
    takeAim(studio);
    run(10);
    shoot("chest", true);
    ASSERT_FALSE(take().scenario.events.empty());
    EXPECT_LE(take().scenario.events[0].time, std::max(playback.posing().clip()->duration, 4.0F));
}

TEST_F(Runs, AimingGivesALivingCharacterThatOnlyADeadlyShotKills) {
    runToRest();
    takeAim(studio);
    run(3);
    EXPECT_EQ(playback.posing().clip()->name, "idle");
    EXPECT_GT(centerOf("head").y, 1.4F);
    const size_t plain = controls.scene().drawList.marks.lines.size();
    shoot("head", false);
    run(0.1F);
    EXPECT_GT(controls.scene().drawList.marks.lines.size(), plain) << "a tracer";
    run(2);
    EXPECT_EQ(controls.scene().drawList.marks.lines.size(), plain);
    EXPECT_TRUE(recording().alive());
    shoot("head", true);
    runToRest();
    EXPECT_LT(centerOf("head").y, 0.5F);
    EXPECT_THAT(cues(), ElementsAre("Hit head", "Hit head, kills"));

    playback.reset();
    EXPECT_EQ(cues().size(), 2) << "shots are kept in a take";
    ASSERT_TRUE(playback.simulate());
    EXPECT_TRUE(recording().alive());
}

TEST_F(Runs, ScrubbingSteppingAndLoopingShowTheRecordedFrames) {
    runToRest();
    const Take played = take();
    seekRun(studio, 0.5F);
    EXPECT_FALSE(playback.moving());
    EXPECT_EQ(playback.frame().pose, played.frames[30].pose);
    stepRun(studio, -1);
    EXPECT_EQ(playback.frame().pose, played.frames[29].pose);
    stepRun(studio, 1);
    stepRun(studio, 1);
    EXPECT_EQ(playback.frame().pose, played.frames[31].pose);
    seekRun(studio, 100);
    EXPECT_EQ(playback.frame().pose, played.frames.back().pose);

    playback.setLive({.loop = true});
    ASSERT_TRUE(playback.simulate());
    run(played.seconds() + 0.5F);
    EXPECT_EQ(playback.state(), State::Running);
    EXPECT_NEAR(recording().time(), 0.5F, 0.05F);
    EXPECT_EQ(firstDifference(take(), played), none);
}

TEST_F(Runs, ATouchInThePastBranchesTheRunThereAndEndsAHold) {
    run(0.2F);
    lift("head");
    run(0.3F);
    poke("pelvis");
    run(0.5F);
    const Take played = take();
    ASSERT_THAT(cues(), ElementsAre("Grab head", StartsWith("Hit")));
    seekRun(studio, 0.5F);
    EXPECT_THAT(controls.hint(), HasSubstr("afresh"));
    poke("head");
    EXPECT_FALSE(playback.simulation()->grip());
    runToRest();
    EXPECT_EQ(firstDifference(take(), played), 31);
    EXPECT_THAT(cues(), ElementsAre("Grab head", "Hit head"));
}

TEST_F(Runs, AfterADragTheRunReplaysWithTheTakeFromBeforeItAsAGhost) {
    lift("head");
    runToRest();
    const Take before = take();
    EXPECT_TRUE(controls.scene().ghost.empty());
    document.begin("Stiffen");
    for (const float friction : {0.2F, 0.3F, 0.4F}) {
        studio.update(stiffen(friction));
        run(0.1F);
    }
    document.commit();
    runToRest();
    EXPECT_EQ(take().scenario, before.scenario);
    EXPECT_EQ(firstDifference(take(), simulate(document.character(), profile(), before.scenario).value()), none);
    EXPECT_NE(firstDifference(take(), before), none);

    seekRun(studio, 1);
    EXPECT_EQ(controls.scene().ghost.at(0), skinningMatrices(document.character(), before.frames[60].pose));
    const Pose stiff = playback.frame().pose;
    document.undo();
    EXPECT_EQ(playback.frame().pose, before.frames[60].pose) << "a paused run keeps its place";
    EXPECT_EQ(controls.scene().ghost.at(0), skinningMatrices(document.character(), stiff));
    studio.configure([](ToolSettings& tools) { tools.ghost = false; });
    EXPECT_TRUE(controls.scene().ghost.empty());
}

TEST_F(Runs, AnEditInAnotherStepReplaysTheRunOnReturn) {
    lift("head");
    runToRest();
    const Pose before = take().frames[60].pose;
    studio.setMode(Mode::Limits);
    studio.edit("Stiffen", stiffen(0.4F));
    studio.setMode(Mode::Simulate);
    run(1);
    EXPECT_THAT(cues(), ElementsAre("Grab head"));
    EXPECT_EQ(controls.scene().ghost.at(0), skinningMatrices(document.character(), before));
    studio.setMode(Mode::Limits);
    studio.setMode(Mode::Simulate);
    EXPECT_THAT(cues(), ElementsAre());
}

TEST_F(Runs, ARunThatGainsABodyAsItFallsCanBeScrubbed) {
    run(0.5F);
    studio.choose("More detail", [](Profile& edited) { edited.fit.detail = Detail::Full; });
    ASSERT_GT(profile().bodies.size(), fitted.bodies.size());
    EXPECT_EQ(playback.frame().bodies.size(), profile().bodies.size());
    run(0.5F);
    seekRun(studio, 0.2F);
    EXPECT_EQ(playback.frame().bodies, simulate(document.character(), profile(), {})->frames[12].bodies);
}

TEST_F(Runs, EventsAreAddedAtThePlayheadMovedChangedAndDeleted) {
    takeAim(studio);
    run(0.5F);
    select({"forearm_r"});
    addEvent(studio, chainEventFor(studio));
    changeEvent(studio, [](Action& action) { std::get<event::SetChain>(action).drive = "stunned"; });
    seekRun(studio, 1);
    addEvent(studio, reachEventFor(studio));
    addEvent(studio, event::Die{});
    EXPECT_THAT(cues(), ElementsAre("arm_r: limp, stunned", "arm_r reaches", "Die"));
    moveEvent(studio, 0.25F);
    EXPECT_EQ(cues().front(), "Die");
    EXPECT_FALSE(recording().alive());
    deleteEvent(studio);
    EXPECT_TRUE(recording().alive());
    EXPECT_EQ(recording().playhead(), 60);
    playback.reset();
    EXPECT_THAT(cues(), ElementsAre("arm_r: limp, stunned", "arm_r reaches"));
    EXPECT_THAT(refusals, ElementsAre());
}

TEST_F(Runs, AGrabMovesAndGoesAsAWhole) {
    lift("head");
    chooseEvent(studio, take().scenario.events.front());
    moveEvent(studio, 1);
    EXPECT_EQ(take().scenario.events.back(), (Event{1.5F, event::Release{}}));
    deleteEvent(studio);
    EXPECT_TRUE(take().scenario.events.empty());
}

TEST_F(Runs, EveryBuiltInScenarioPlaysOnItsStageAndKeepsTheFigureInView) {
    for (const char* name : scenarioNames) {
        ASSERT_TRUE(chooseScenario(studio, name)) << name;
        run(2.5F);
        EXPECT_EQ(controls.scene().stage, take().stage) << name;
        const Vec2 pelvis = pixel(centerOf("pelvis"));
        EXPECT_EQ(glm::clamp(pelvis, Vec2(0), controls.camera().viewSize), pelvis) << name;
    }
}

TEST_F(Runs, ABadScenarioOrStageLeavesTheRunAsItWas) {
    run(0.5F);
    const ScratchFolder folder;
    const std::string file = (folder / "bad.json").string();
    ASSERT_TRUE(writeFileAtomically(file, formatScenario({.clip = "idel"})));
    const Result<> chosen = chooseScenario(studio, file);
    ASSERT_FALSE(chosen);
    EXPECT_THAT(describe(chosen.error()), testing::AllOf(HasSubstr("bad.json"), HasSubstr("idle")));
    reviseScenario(studio, [&](Scenario& scenario) {
        scenario.stage = StageKind::Mesh;
        scenario.stageFile = (folder / "missing.obj").string();
    });
    EXPECT_THAT(refusals, ElementsAre(HasSubstr("missing.obj")));
    EXPECT_EQ(recording().playhead(), 30);
    EXPECT_EQ(playback.plan().scenario, Scenario());
}

TEST_F(Runs, TheGalleryPlaysNineWaysAndAClickOpensOne) {
    ASSERT_TRUE(chooseScenario(studio, "shotgun"));
    reviseScenario(studio, [](Scenario& scenario) { scenario.seed = 10; });
    studio.gallery.open();
    for (int tick = 0; tick < 8; ++tick) {
        studio.advance(0.25F);
    }
    const std::vector<View> views = controls.views();
    ASSERT_EQ(views.size(), 9);
    const Take sixth = studio.gallery.takes()[5];
    EXPECT_EQ(views[5].scene.skinnings.at(0), skinningMatrices(document.character(), sixth.frames.at(120).pose));
    EXPECT_NE(views[5].scene.skinnings, views[4].scene.skinnings);
    EXPECT_EQ(views[5].corner, Vec2(800, 400));

    click({{1000, 600}});
    EXPECT_EQ(controls.views().size(), 1);
    EXPECT_EQ(playback.plan().scenario.seed, 15);
    runToRest();
    EXPECT_EQ(firstDifference(take(), sixth), none);
}

TEST_F(Runs, TheGalleryShowsOnlyWhatWasAskedLastAndClosesWithTheStep) {
    std::vector<std::function<void()>> pending;
    studio.gallery.launch = [&](const Gallery::Work& work, const Gallery::Delivery& deliver) {
        pending.emplace_back([=] { deliver(work({})); });
    };
    ASSERT_TRUE(playback.choose("", {.seconds = 0.1F}));
    studio.gallery.open();
    studio.edit("Stiffen", stiffen(0.4F));
    ASSERT_EQ(pending.size(), 2);
    pending[0]();
    EXPECT_TRUE(studio.gallery.takes().empty());
    pending[1]();
    EXPECT_EQ(studio.gallery.takes().size(), 9);
    studio.advance(0.25F);
    EXPECT_FALSE(studio.moving());
    studio.setMode(Mode::Shapes);
    EXPECT_FALSE(studio.gallery.isOpen());
}

TEST_F(Runs, TheGalleryVariesTheMomentOfTheStrideAndTheSideOfTheShot) {
    ASSERT_TRUE(playback.choose("", {.clip = "run",
                                     .clipTime = 0.1F,
                                     .seconds = 0.3F,
                                     .start = Control::Powered,
                                     .events = {{0.1F, event::Die{}}, {0.1F, event::Hit{}}}}));
    studio.gallery.open();
    std::set<std::pair<float, int>> kinds;
    for (const Take& each : studio.gallery.takes()) {
        const Vec3 way = std::get<event::Hit>(each.scenario.events[1].action).direction;
        kinds.emplace(*each.scenario.clipTime, std::lround(glm::degrees(std::atan2(way.x, -way.z))));
    }
    EXPECT_EQ(kinds.size(), 9);
    const Scenario last = studio.gallery.takes()[8].scenario;
    click({{1100, 1100}});
    EXPECT_EQ(take().scenario, last);
}

TEST_F(Runs, UndoAfterDeletingAnEventBringsItBackAndLeavesTheRagdoll) {
    studio.edit("Stiffen", stiffen(0.4F));
    ASSERT_TRUE(chooseScenario(studio, "burst"));
    const Scenario whole = playback.scenario();
    EXPECT_TRUE(studio.takes.all().empty());
    chooseEvent(studio, whole.events[0]);
    deleteEvent(studio);
    EXPECT_THAT(document.undoName(), testing::AllOf(StartsWith("Delete Hit"), HasSubstr("Take 1")));
    document.undo();
    EXPECT_EQ(playback.scenario(), whole);
    EXPECT_EQ(profile().joints[0].friction, 0.4F);
}

TEST_F(Runs, ChoosingShootOrAnotherScenarioLosesNoEvent) {
    lift("head");
    const Scenario grabbed = playback.scenario();
    takeAim(studio);
    run(0.2F);
    shoot("head", true);
    runToRest();
    const Scenario shot = playback.scenario();
    takeAim(studio);
    EXPECT_EQ(playback.scenario(), shot);
    ASSERT_TRUE(chooseScenario(studio, "stairs"));
    ASSERT_EQ(studio.takes.all().size(), 2);
    EXPECT_EQ(studio.takes.all()[0].scenario, grabbed);
    EXPECT_EQ(studio.takes.all()[1].scenario, shot);
}

TEST_F(Runs, WorkInOtherStepsChangesNoTake) {
    ASSERT_TRUE(chooseScenario(studio, "headshot"));
    studio.takes.add();
    const std::string saved = profile().takes;
    const Scenario scenario = playback.scenario();
    studio.setMode(Mode::Limits);
    playback.showClip("run", 0.2F);
    studio.choose("More detail", [](Profile& edited) { edited.fit.detail = Detail::Full; });
    studio.setMode(Mode::Simulate);
    run(0.2F);
    EXPECT_EQ(profile().takes, saved);
    EXPECT_EQ(playback.scenario(), scenario);
}

TEST_F(Runs, AnyWorkOnTakesIsUndoneAndRedoneStepByStep) {
    for (const uint32_t seed : {1, 2, 3}) {
        open(Project{document.snapshot()->character, fitted, {}, document.snapshot()->structure});
        std::mt19937 random(seed);
        TakeList& takes = studio.takes;
        takeAim(studio);
        const std::vector<std::function<void()>> actions{
            [&] { takes.add(); },
            [&] { takes.duplicate(); },
            [&] { takes.remove(); },
            [&] { takes.moveBy(-1); },
            [&] { addBlow(studio, "pistol"); },
            [&] { moveEvent(studio, float(random() % 20) / 60); },
            [&] { deleteEvent(studio); },
            [&] { studio.edit("Stiffen", stiffen(float(random() % 90) / 100)); },
            [&] { reviseScenario(studio, [&](Scenario& scenario) { scenario.seed = random() % 100; }); },
            [&] {
                takes.current() != none ? takes.rename(takes.current(), "<é> " + std::to_string(random())) : void();
            }};
        std::map<size_t, std::string> states{{0, ""}};
        const auto expectInStep = [&] {
            ASSERT_EQ(profile().takes, states.try_emplace(document.currentStep(), profile().takes).first->second);
            ASSERT_EQ(takes.all(), takesOf(parseProfile(formatProfile(profile())).value()).value());
            ASSERT_TRUE(takes.current() == none || takes.all()[takes.current()].scenario == playback.scenario());
        };
        for (int turn = 0; turn < 30; ++turn) {
            actions[random() % actions.size()]();
            expectInStep();
        }
        const size_t steps = document.currentStep();
        EXPECT_GT(steps, 10);
        for (size_t step = 0; step < 2 * steps; ++step) {
            step < steps ? document.undo() : document.redo();
            expectInStep();
        }
        EXPECT_EQ(document.currentStep(), steps);
    }
    EXPECT_THAT(refusals, ElementsAre());
}

TEST_F(Runs, TakesThatCannotBeReadOrPlayedAreKeptAndCanBeMended) {
    studio.edit("Spoil", [](Profile& edited) { edited.takes = R"([{"name":"a","seed":"x"}])"; });
    studio.takes.add();
    EXPECT_EQ(studio.takes.fault()->place, "/takes/0/seed");
    EXPECT_EQ(profile().takes, R"([{"name":"a","seed":"x"}])");
    studio.edit("Mend", [](Profile& edited) {
        edited.takes = R"([{"name":"a","note":1,"events":[{"type":"hit","body":"tail"}]}])";
    });
    EXPECT_THAT(refusals.back(), HasSubstr("tail"));
    chooseEvent(studio, playback.scenario().events.at(0));
    changeEvent(studio, [](Action& action) { std::get<event::Hit>(action).body = "head"; });
    EXPECT_THAT(profile().takes, testing::AllOf(HasSubstr("head"), HasSubstr("note")));
    EXPECT_NE(playback.recording(), nullptr);
}

TEST_F(Runs, TheGizmoPlacesAndAimsAKillingShotThatMovesAsOne) {
    takeAim(studio);
    run(0.2F);
    addBlow(studio, "pistol");
    setKilling(studio, event::Die{});
    const auto shot = [&] { return std::get<event::Hit>(leadOf(chosenCue(studio)).action); };
    const Vec2 head = pixel(centerOf("head"));
    drag(handle("shot.point"), {head});
    EXPECT_EQ(shot().body, "head");
    EXPECT_LT(glm::distance(handle("shot.point"), head), 1);
    controls.lookFrom(90, 0, true);
    drag(handle("shot.direction"), {handle("shot.point") - Vec2(0, 200)});
    EXPECT_THAT(shot().direction, IsNear(-axisY, 0.01F));
    moveEvent(studio, 0.5F);
    EXPECT_THAT(cues(), ElementsAre("Hit head, kills"));
    EXPECT_THAT(take().scenario.events, testing::Each(testing::Field(&Event::time, 0.5F)));
}

TEST_F(Runs, WithRealForcesAHeavyCharacterIsThrownLess) {
    studio.edit("Brute",
                [](Profile& edited) { std::ranges::for_each(edited.bodies, [](Body& each) { each.mass *= 4; }); });
    ASSERT_TRUE(chooseScenario(studio, "shotgun"));
    const auto impulse = [](const Scenario& of) { return std::get<event::Hit>(leadOf(of.events).action).impulse; };
    const auto flight = [&] {
        seekRun(studio, take().scenario.events.back().time + 0.25F);
        return -playback.frame().bodies[index("chest")].position.z;
    };
    const float scaled = impulse(playback.scenario());
    const float far = flight();
    setRealForces(studio, true);
    EXPECT_NEAR(impulse(playback.scenario()), impulse(loadScenario("shotgun").value()), 0.01F);
    EXPECT_LT(flight(), far / 2);
    setRealForces(studio, false);
    EXPECT_NEAR(impulse(playback.scenario()), scaled, 0.01F);
    document.undo();
    setRealForces(studio, true);
    EXPECT_NEAR(impulse(playback.scenario()), impulse(loadScenario("shotgun").value()), 0.01F) << "at another mass";
    chooseEvent(studio, playback.scenario().events[0]);
    changeEvent(studio, [](Action& action) { std::get<event::Hit>(action).impulse = 7; });
    setRealForces(studio, false);
    EXPECT_EQ(impulse(playback.scenario()), 7);
    document.undo();
    EXPECT_FALSE(chosenCue(studio).empty());
}

TEST_F(Runs, ABuiltInScenarioKeepsTheStrideOfTheTakeThatItFillsAndAVariationIsANewTake) {
    ASSERT_TRUE(playback.choose("", {.clip = "run", .start = Control::Powered}));
    studio.takes.add();
    ASSERT_TRUE(chooseScenario(studio, "headshot"));
    const SavedTake filled = studio.takes.all().at(0);
    EXPECT_EQ(filled.scenario.clip, "run");
    EXPECT_THAT(cues(), ElementsAre("Hit head, kills"));
    studio.gallery.open();
    studio.gallery.pick(4);
    EXPECT_THAT(studio.takes.all(), ElementsAre(filled, testing::Field(&SavedTake::scenario, playback.scenario())));

    studio.gallery.open(Gallery::Shows::TickedTakes);
    studio.gallery.launch = [](const Gallery::Work& /*stillBusy*/, const Gallery::Delivery& /*never*/) {};
    studio.takes.remove();
    studio.gallery.pick(1);
    EXPECT_EQ(studio.takes.current(), 0);

    studio.edit("Rename", [](Profile& edited) { edited.takes = withBodyRenamed(edited.takes, "head", "skull"); });
    EXPECT_THAT(studio.takes.playable(0).error().cause, HasSubstr("skull"));
}

TEST_F(Runs, ARunThatCatchesUpInSlicesComesToTheSameFrames) {
    const auto direct = [&] {
        const auto wait = [&] {
            for (float done = 0; playback.catchingUp(); studio.advance(0)) {
                EXPECT_LE(std::exchange(done, recording().progress()), recording().progress());
            }
        };
        ASSERT_TRUE(chooseScenario(studio, "burst"));
        seekRun(studio, 1.5F);
        wait();
        const Pose shown = playback.frame().pose;
        addEvent(studio, event::Trip{});
        EXPECT_EQ(playback.catchingUp(), playback.patience.has_value());
        EXPECT_EQ(playback.frame().pose, shown);
        wait();
        seekRun(studio, 0.5F);
        playback.disturb([](Simulation& simulation) { simulation.setGravity(0.5F); });
        wait();
        run(1);
    };
    direct();
    const Take atOnce = take();
    playback.patience = std::chrono::milliseconds(0);
    direct();
    EXPECT_EQ(firstDifference(take(), atOnce), none);
    EXPECT_EQ(studio.takes.all()[0].scenario, studio.takes.all()[1].scenario);
}

} // namespace
} // namespace ragsmith::test
