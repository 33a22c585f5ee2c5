/* A stick figure runs, is shot, falls against a crate and comes to rest.    usage: c99 stick.ragdoll.json */
#include <ragsmith.h>

#include <stdio.h>
#include <stdlib.h>

enum { BoneCount = 5 };

/* A game has its own skeleton and animation. This one holds one pose. */
static const char* const names[BoneCount] = {"trunk", "thigh_l", "shin_l", "thigh_r", "shin_r"};
static const int32_t parents[BoneCount] = {RagsmithNone, 0, 1, 0, 3};
static const RagsmithFrame animated[BoneCount] = {
    {.position = {0, 1, 0}},         {.position = {0.1f, 0.95f, 0}}, {.position = {0.1f, 0.5f, 0}},
    {.position = {-0.1f, 0.95f, 0}}, {.position = {-0.1f, 0.5f, 0}},
};

static void check(RagsmithStatus status) {
    if (status != RagsmithOk) {
        fprintf(stderr, "%s\n", ragsmithError());
        exit(1);
    }
}

static RagsmithRig loadRig(const char* path) {
    static char text[1 << 20];
    RagsmithRigDef def = {
        .size = sizeof def, .boneCount = BoneCount, .profile = text, .boneNames = names, .boneParents = parents};
    RagsmithRig rig;
    FILE* file = fopen(path, "rb");
    if (!file || fread(text, 1, sizeof text - 1, file) == 0) {
        perror(path);
        exit(1);
    }
    fclose(file);
    check(ragsmithCreateRig(&def, &rig));
    return rig;
}

static RagsmithCollider addBox(RagsmithWorld world, RagsmithVec3 half, RagsmithVec3 position, float mass) {
    RagsmithShapeDef shape = {.size = sizeof shape, .type = RagsmithBox, .halfExtents = half};
    RagsmithPart part = {.shape = 0};
    RagsmithColliderDef def = {
        .size = sizeof def, .partCount = 1, .parts = &part, .motion.frame.position = position, .mass = mass};
    RagsmithCollider collider;
    check(ragsmithCreateShape(&shape, &part.shape));
    check(ragsmithCreateCollider(world, &def, &collider));
    check(ragsmithDestroy(part.shape)); /* The collider keeps what it needs. */
    return collider;
}

int main(int argc, char** argv) {
    const float seconds = 1.0f / 60;
    const RagsmithRig rig = loadRig(argc > 1 ? argv[1] : "stick.ragdoll.json");
    RagsmithWorld world;
    RagsmithRagdoll ragdoll;
    check(ragsmithCreateWorld(NULL, &world));
    check(ragsmithCreateRagdoll(world, rig, NULL, &ragdoll));
    const RagsmithCollider ground = addBox(world, (RagsmithVec3){20, 0.5f, 20}, (RagsmithVec3){0, -0.5f, 0}, 0);
    const RagsmithCollider crate = addBox(world, (RagsmithVec3){0.4f, 0.4f, 0.4f}, (RagsmithVec3){0, 0.4f, 5}, 10);

    RagsmithFrame place = {.position = {0, 0, 0}};
    RagsmithFrame drawn[BoneCount];
    RagsmithState state = {.size = sizeof state};
    float shove = 0;
    for (int frame = 0; frame < 900 && !state.atRest; ++frame) {
        if (frame == 60) {
            check(ragsmithDie(ragdoll, NULL));
            check(ragsmithHit(ragdoll, RagsmithNone, NULL, &(RagsmithVec3){10, 0, 0}));
        }
        place.position.z += frame < 60 ? 4 * seconds : 0;
        check(ragsmithAnimate(ragdoll, animated, BoneCount, &place, seconds));
        check(ragsmithStep(world, seconds));
        check(ragsmithReadPose(ragdoll, drawn, BoneCount)); /* Draw the skin with these. */

        /* A game would give these to its own crate, and pass that one's motion back with ragsmithMoveCollider. */
        RagsmithVec3 linear, angular;
        check(ragsmithTakeImpulse(crate, &linear, &angular));
        shove += linear.z;

        RagsmithEvent event = {.size = sizeof event};
        while (ragsmithNextEvent(ragdoll, &event) == RagsmithOk && event.type != RagsmithNoEvent) {
            if (event.type == RagsmithImpact && event.speed > 2) {
                printf("thud on the %s at %.1f m/s\n", event.other == crate ? "crate" : "ground", event.speed);
            }
        }
        check(ragsmithGetState(ragdoll, &state));
    }
    printf("%s: %.2f m high, %.2f m ahead, and the crate got %.0f Ns\n", state.atRest ? "at rest" : "moving",
           drawn[0].position.y, drawn[0].position.z, shove);

    const RagsmithHandle all[] = {ragdoll, crate, ground, rig, world};
    for (size_t i = 0; i < sizeof all / sizeof *all; ++i) {
        check(ragsmithDestroy(all[i]));
    }
    return ragsmithHandleCount();
}
