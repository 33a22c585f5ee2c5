/* Ragsmith's runtime, with a physics world of its own, for any language that can call C.
 *
 * Each frame: ragsmithAnimate for each ragdoll, ragsmithStep for the world, ragsmithReadPose for each ragdoll.
 *
 * Spaces are right-handed, and all lengths are in the world's unit. A pose has one frame, with no scale, for each bone
 * of the rig, in the host's order. Model space is the character's own: +Y is up, and its clips' floor is y = 0.
 *
 * A struct that begins with `size` may gain fields. Zero it, set `size` to its sizeof, and fill in what you need: zero
 * gives every field its default, and a rotation of four zeros is none. The library keeps no pointer that it is given.
 *
 * A world, with its colliders and ragdolls, belongs to one thread at a time. Rigs and shapes may be shared by all. */
#ifndef RAGSMITH_H
#define RAGSMITH_H

#include <stdint.h>

#if defined(_WIN32) && defined(RAGSMITH_EXPORTS)
#define RAGSMITH_API __declspec(dllexport)
#elif defined(RAGSMITH_EXPORTS)
#define RAGSMITH_API __attribute__((visibility("default")))
#else
#define RAGSMITH_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Values */

typedef struct RagsmithVec3 {
    float x, y, z;
} RagsmithVec3;

typedef struct RagsmithQuat {
    float x, y, z, w;
} RagsmithQuat;

/* Turn, then move. */
typedef struct RagsmithFrame {
    RagsmithVec3 position;
    RagsmithQuat rotation;
} RagsmithFrame;

/* The index of no bone or body. */
enum { RagsmithNone = -1 };

/* Errors */

/* A call that fails changes nothing. */
typedef enum RagsmithStatus {
    RagsmithOk = 0,
    RagsmithBadHandle = 1,   /* It is zero, destroyed, or of another kind. */
    RagsmithBadArgument = 2, /* A pointer is null, or a value is out of range or not finite. */
    RagsmithBadProfile = 3,  /* It cannot be read, or does not suit the skeleton. */
    RagsmithBadState = 4,    /* The ragdoll has no pose yet, or is not active. */
    RagsmithFailed = 5       /* Memory has run out, or the library is at fault. */
} RagsmithStatus;

/* Of this thread's last call that failed, until its next: one line of UTF-8 with the cause and the remedy, and a code
 * that stays the same when the words change. */
RAGSMITH_API const char* ragsmithError(void);
RAGSMITH_API const char* ragsmithErrorCode(void);

/* Handles */

/* Never 0, and never given out twice. */
typedef uint64_t RagsmithHandle;
typedef RagsmithHandle RagsmithWorld;
typedef RagsmithHandle RagsmithShape;
typedef RagsmithHandle RagsmithCollider;
typedef RagsmithHandle RagsmithRig;
typedef RagsmithHandle RagsmithRagdoll;

/* In any order: what was made from a thing keeps what it needs of it. Destroying 0 does nothing. */
RAGSMITH_API RagsmithStatus ragsmithDestroy(RagsmithHandle handle);

/* How many have not been destroyed, for finding leaks. */
RAGSMITH_API int32_t ragsmithHandleCount(void);

/* Worlds */

typedef struct RagsmithWorldDef {
    uint32_t size;
    float unitsPerMetre; /* 100 for centimetres. Default: 1. */
} RagsmithWorldDef;

/* Gravity starts as 9.81 m/s² along -Y. `def` may be null. */
RAGSMITH_API RagsmithStatus ragsmithCreateWorld(const RagsmithWorldDef* def, RagsmithWorld* world);
RAGSMITH_API RagsmithStatus ragsmithSetGravity(RagsmithWorld world, const RagsmithVec3* gravity);

/* From 0 to 1 s. The world divides it as finely as its ragdolls need. */
RAGSMITH_API RagsmithStatus ragsmithStep(RagsmithWorld world, float seconds);

/* Shapes and colliders: the host's level, as far as it is near a ragdoll */

typedef enum RagsmithShapeType {
    RagsmithBox = 0,         /* `halfExtents`. */
    RagsmithSphere = 1,      /* `radius`. */
    RagsmithCapsule = 2,     /* `radius`, and `length` along Y between the centres of its caps. */
    RagsmithHull = 3,        /* Around `points`. */
    RagsmithMesh = 4,        /* Triangles of `points`, by `indices` or else in threes. Both sides are solid. */
    RagsmithHeightField = 5, /* `heights`. */
    RagsmithPlane = 6        /* All that is under y = 0. */
} RagsmithShapeType;

typedef struct RagsmithShapeDef {
    uint32_t size;
    int32_t type; /* A RagsmithShapeType. */
    RagsmithVec3 halfExtents;
    float radius;
    float length;
    int32_t pointCount;
    const RagsmithVec3* points;
    const int32_t* indices;
    int32_t indexCount;

    /* A grid of `columns` along X by `rows` along Z, one unit apart and centred on the origin. It is listed row by row,
     * and NaN is a hole. Each cell is cut from (column + 1, row) to (column, row + 1). */
    int32_t columns;
    const float* heights;
    int32_t rows;

    RagsmithVec3 scale; /* Of a hull, a mesh or a height field. Negative mirrors. Default: 1, 1, 1. */
} RagsmithShapeDef;

/* A large mesh takes long to make. Keep it, and use it for many colliders. */
RAGSMITH_API RagsmithStatus ragsmithCreateShape(const RagsmithShapeDef* def, RagsmithShape* shape);

typedef struct RagsmithPart {
    RagsmithShape shape;
    RagsmithFrame frame; /* In the collider's. */
} RagsmithPart;

/* Where a collider is now. In the next step it moves on at these velocities. */
typedef struct RagsmithMotion {
    RagsmithFrame frame;
    RagsmithVec3 velocity; /* Of the frame's origin. */
    RagsmithVec3 spin;     /* rad/s, in the world. */
} RagsmithMotion;

typedef struct RagsmithColliderDef {
    uint32_t size;
    int32_t partCount;
    const RagsmithPart* parts;
    RagsmithMotion motion;

    /* Kilograms. With 0, nothing can push it. Otherwise it is loose: it falls and is pushed, its frame is at its centre
     * of mass and along its principal axes, and its shapes are no meshes, height fields or planes. */
    float mass;
    RagsmithVec3 inertia; /* About those axes. Default: from the parts' bounds. */

    uint32_t layers; /* Of the low 30 bits. A ragdoll meets it if its `mask` has one of them. Default: all. */

    /* The next two multiply those of what it touches. Otherwise they are 1, but a loose collider does not bounce. */
    int32_t hasMaterial;
    float friction;
    float restitution;
} RagsmithColliderDef;

RAGSMITH_API RagsmithStatus ragsmithCreateCollider(RagsmithWorld world, const RagsmithColliderDef* def,
                                                   RagsmithCollider* collider);

/* Before each step, for a collider that is loose, moves or has stopped. */
RAGSMITH_API RagsmithStatus ragsmithMoveCollider(RagsmithCollider collider, const RagsmithMotion* motion);

/* What ragdolls have done to a loose collider since the last call, in the world: an impulse through its centre of mass,
 * and an angular one about it. Apply both to the host's own object. */
RAGSMITH_API RagsmithStatus ragsmithTakeImpulse(RagsmithCollider collider, RagsmithVec3* linear, RagsmithVec3* angular);

/* Rigs: a profile bound to the host's skeleton, once for each kind of character */

typedef struct RagsmithRigDef {
    uint32_t size;
    int32_t boneCount;
    const char* profile;          /* The text of a profile, in UTF-8. */
    const char* const* boneNames; /* They match despite an importer's changes to case, punctuation and namespace. */
    const int32_t* boneParents;   /* RagsmithNone for a root. Bones may come in any order. */

    /* Optional: the pose in which the skin was bound, in any one space and at any size. With it, bones that have lost
     * their names are found by their places, and bones whose axes an importer has turned are corrected. */
    const RagsmithFrame* bindPose;

    /* The character is drawn with a negative scale. Negate each bone's X axis to make its frames right-handed, but give
     * `bindPose` as it was bound. */
    int32_t mirrored;
} RagsmithRigDef;

RAGSMITH_API RagsmithStatus ragsmithCreateRig(const RagsmithRigDef* def, RagsmithRig* rig);

/* Its texts last as long as the rig's handle. */
typedef struct RagsmithRigInfo {
    uint32_t size;
    int32_t bodyCount;
    const char* warnings;     /* One a line, or empty. Show them. */
    const char* faceUpClip;   /* The profile's clip for getting up from the back, or empty. */
    const char* faceDownClip; /* Likewise from the front. */
    int32_t strandCount;      /* Those that swing, such as a braid. */
} RagsmithRigInfo;

RAGSMITH_API RagsmithStatus ragsmithGetRig(RagsmithRig rig, RagsmithRigInfo* info);

/* What a powered character does of its own accord. They are flags, and later releases may add to them. */
typedef enum RagsmithBehaviour {
    RagsmithBalance = 1,     /* Stands on its own feet, and steps when it is pushed. */
    RagsmithCatchFall = 2,   /* Throws out its hands to where it will land. */
    RagsmithProtectHead = 4, /* Keeps its head from the ground. */
    RagsmithWindmill = 8,    /* Flails in a long fall. */
    RagsmithWrithe = 16      /* Moves on the ground, ever less. */
} RagsmithBehaviour;

/* RagsmithOk if the rig has the limbs for all of these. Otherwise RagsmithBadProfile, and ragsmithError says what it
 * lacks for the first that it cannot do. */
RAGSMITH_API RagsmithStatus ragsmithCanDo(RagsmithRig rig, uint32_t behaviours);

/* Its texts last as long as the rig's handle. */
typedef struct RagsmithBodyInfo {
    uint32_t size;
    int32_t bone;
    const char* name;
    const char* role;
    int32_t parent; /* The body that it is jointed to. RagsmithNone for the root and for a loose prop. */
    float mass;
    const char* zone; /* Its hit zone, such as "head" or "arm". */
    float damage;     /* Multiplies that of a hit. */
} RagsmithBodyInfo;

RAGSMITH_API RagsmithStatus ragsmithGetBody(RagsmithRig rig, int32_t body, RagsmithBodyInfo* info);

/* Ragdolls: one for each character */

typedef struct RagsmithRagdollDef {
    uint32_t size;
    uint32_t mask; /* The layers that it meets. Default: all. Ragdolls always meet each other. */

    /* The character's size over the profile's. Masses stay as authored. Default: measured from the bones of `pose`, or
     * with no pose 1. */
    float scale;
    int32_t boneCount;
    const RagsmithFrame* pose;
} RagsmithRagdollDef;

/* It is not active: it takes no part in the world, and a step costs nothing for it. `def` may be null. */
RAGSMITH_API RagsmithStatus ragsmithCreateRagdoll(RagsmithWorld world, RagsmithRig rig, const RagsmithRagdollDef* def,
                                                  RagsmithRagdoll* ragdoll);

/* The animation's pose in model space, `seconds` after the last. For an active ragdoll, call it before each step, with
 * that step's seconds and the pose at its end. With 0 seconds it replaces the last pose, and the motion is kept.
 * Give it the clip's own pose, never one that was read: the library adds the grips, extra joints and strands. */
RAGSMITH_API RagsmithStatus ragsmithAnimate(RagsmithRagdoll ragdoll, const RagsmithFrame* pose, int32_t boneCount,
                                            const RagsmithFrame* worldFromModel, float seconds);

/* What to draw, in the world: the simulation if it is active, and otherwise the last animated pose with its grips,
 * extra joints, flinches, reaches and getting up. The strands swing in both. */
RAGSMITH_API RagsmithStatus ragsmithReadPose(RagsmithRagdoll ragdoll, RagsmithFrame* pose, int32_t boneCount);

/* What moves a body. */
typedef enum RagsmithControl {
    RagsmithLimp = 0,    /* Physics alone. */
    RagsmithPowered = 1, /* Physics, with its joint's drive pulling toward the animation. */
    RagsmithAnimated = 2 /* The animation alone. It pushes other things, and does not yield. */
} RagsmithControl;

typedef struct RagsmithHandOver {
    uint32_t size;
    uint32_t seed;      /* Picks the nudge that takes a dying figure's balance. */
    int32_t noCollapse; /* Leaves that nudge out. */

    /* The character's own motion, in the world. Otherwise it comes from the last two `worldFromModel`. */
    int32_t hasVelocity;
    RagsmithVec3 velocity;
    RagsmithVec3 spin; /* rad/s about the model's origin. */

    /* Optional, in place of the last pose but one: what gives the limbs their velocities. */
    const RagsmithFrame* earlierPose;
    float secondsEarlier; /* Negative where that pose lies ahead. */

    uint32_t behaviours; /* As for ragsmithSetBehaviours. `seed` also varies them. */
} RagsmithHandOver;

/* Enters the world in the last animated pose, with its motion. With RagsmithLimp it is dead at once. Otherwise it
 * lives, with that control for the root and for each chain that has none in the profile. `handOver` may be null. */
RAGSMITH_API RagsmithStatus ragsmithActivate(RagsmithRagdoll ragdoll, int32_t control,
                                             const RagsmithHandOver* handOver);

/* Lets the muscles go, over the profile's curves. One that is not active is activated first, with `handOver`, which may
 * be null. One that is dead already is left as it is. */
RAGSMITH_API RagsmithStatus ragsmithDie(RagsmithRagdoll ragdoll, const RagsmithHandOver* handOver);

/* Leaves the world, and forgets its poses, flinches, reaches and events, as for a pool. */
RAGSMITH_API RagsmithStatus ragsmithReset(RagsmithRagdoll ragdoll);

/* An impulse in kilograms times speed. A simulated body is pushed, and any other flinches. With RagsmithNone for the
 * body, it is the one at `point`; with no point either, head, chest and pelvis share it. `point` may be null. */
RAGSMITH_API RagsmithStatus ragsmithHit(RagsmithRagdoll ragdoll, int32_t body, const RagsmithVec3* point,
                                        const RagsmithVec3* impulse);

/* Throws the bodies away from a point, or makes them flinch. The speed falls evenly to nothing at `radius`. */
RAGSMITH_API RagsmithStatus ragsmithBlast(RagsmithRagdoll ragdoll, const RagsmithVec3* center, float speed,
                                          float radius);

/* Adds a velocity to every simulated body, and weakens nothing. Any other body flinches. */
RAGSMITH_API RagsmithStatus ragsmithPush(RagsmithRagdoll ragdoll, const RagsmithVec3* velocity);

/* Replaces the RagsmithBehaviour flags of an active ragdoll, until its next activation. They act while its root is
 * powered, and on through ragsmithDie. With any of them, it falls and dies once it has lost its balance or its ground.
 * It passes over those that the rig cannot do, and a ragdoll that is not active or no longer needs poses. */
RAGSMITH_API RagsmithStatus ragsmithSetBehaviours(RagsmithRagdoll ragdoll, uint32_t behaviours);

/* For a ragdoll that is active and alive. A `part` is a chain, a body or a joint; null or empty is every body. `weight`
 * is how much of the simulation is drawn, from 0 to 1. `drive` is one of the profile's or a built-in one. */
RAGSMITH_API RagsmithStatus ragsmithSetControl(RagsmithRagdoll ragdoll, const char* part, int32_t control, float weight,
                                               float fadeSeconds);
RAGSMITH_API RagsmithStatus ragsmithSetDrive(RagsmithRagdoll ragdoll, const char* part, const char* drive);

/* From the next pose on, turns a chain so that its tip nears a point in the world, by a weight from 0 to 1. A weight of
 * 0 ends it. */
RAGSMITH_API RagsmithStatus ragsmithReach(RagsmithRagdoll ragdoll, const char* chain, const RagsmithVec3* target,
                                          float weight);

/* Breaks a body's joint, or drops a prop that has none, until the next activation. */
RAGSMITH_API RagsmithStatus ragsmithRelease(RagsmithRagdoll ragdoll, int32_t body);

/* Cuts a joint or an extra joint of an active ragdoll, until the next activation. A body's name stands for its joint.
 * What hung from it goes limp. */
RAGSMITH_API RagsmithStatus ragsmithSever(RagsmithRagdoll ragdoll, const char* name);

/* One of the state's `pieceCount` pieces of the skin. The first has the root body. `carriers` gets, for each bone,
 * itself if the piece owns it, and otherwise the piece's bone at the cut, on which it rides. `pose` gets the frames to
 * skin the piece with, in the world. Draw each triangle with the piece whose own bones have most of its weight. */
RAGSMITH_API RagsmithStatus ragsmithReadPiece(RagsmithRagdoll ragdoll, int32_t piece, int32_t* carriers,
                                              RagsmithFrame* pose, int32_t boneCount);

/* Carries it elsewhere with its motion, as for a respawn or a shift of the world's origin. Its strands hang anew. */
RAGSMITH_API RagsmithStatus ragsmithTeleport(RagsmithRagdoll ragdoll, const RagsmithFrame* newFromOld);

typedef struct RagsmithRising {
    uint32_t size;
    int32_t faceUp;               /* Which clip to play. */
    RagsmithFrame worldFromModel; /* Where to put the character: upright, on the collider under its pelvis. */
} RagsmithRising;

/* Takes an active ragdoll out of the world, and blends from where it lies into the poses that come next. The two are
 * the first poses of the clips that get up from the back and from the front. One may be null. */
RAGSMITH_API RagsmithStatus ragsmithGetUp(RagsmithRagdoll ragdoll, const RagsmithFrame* faceUpStart,
                                          const RagsmithFrame* faceDownStart, int32_t boneCount,
                                          RagsmithRising* rising);

typedef struct RagsmithRayHit {
    uint32_t size;
    int32_t body; /* RagsmithNone if the ray met nothing. */
    RagsmithVec3 point;
    float distance;
    const char* zone; /* These two are the body's, as in RagsmithBodyInfo. For a miss they are empty and 0. */
    float damage;
} RagsmithRayHit;

/* Against the shapes in the pose that is drawn, active or not, less those that are for physics only. `direction` may
 * have any length but 0. */
RAGSMITH_API RagsmithStatus ragsmithCastRay(RagsmithRagdoll ragdoll, const RagsmithVec3* origin,
                                            const RagsmithVec3* direction, RagsmithRayHit* hit);

/* How far a character with behaviours has come. Later releases may add to these. */
typedef enum RagsmithPosture {
    RagsmithLed = 0,        /* The animation moves its root, as with no behaviours. */
    RagsmithStanding = 1,   /* On its own feet. */
    RagsmithStaggering = 2, /* Stepping, to find its balance. Move the character by `stray` after each step. */
    RagsmithFalling = 3,    /* It has lost that, and is no longer alive. */
    RagsmithDown = 4
} RagsmithPosture;

typedef struct RagsmithState {
    uint32_t size;
    int32_t active;
    int32_t alive;       /* It has not died, or it has got up or been reset since. */
    int32_t needsPoses;  /* False once its muscles have let go: ragsmithAnimate may then be left out. */
    int32_t changesPose; /* False where ragsmithReadPose would give just what was animated. */
    int32_t atRest;      /* Its bodies lie still, and so do its strands, or they have had 3 s to. */
    int32_t failedBody;  /* RagsmithNone, or the body whose state ceased to be finite. The ragdoll is then frozen. */
    float scale;
    RagsmithVec3 velocity; /* Of the centre of mass of an active one, loose props aside. */

    /* Corners of a box around the skin. Grow it by what a body may travel, and mirror the colliders in it.
     * Behaviours look further: 1 m times `scale`, and 0.4 s of travel. */
    RagsmithVec3 low;
    RagsmithVec3 high;
    float topSpeed; /* Of the fastest body of an active one. */

    int32_t posture;    /* A RagsmithPosture. */
    RagsmithVec3 stray; /* Level, from where the animation has an active one's root body to where it is. */

    int32_t rising;     /* It is still blending from where it lay, after ragsmithGetUp. */
    int32_t pieceCount; /* Of its skin: 1, and one more for each joint that has parted. */
} RagsmithState;

RAGSMITH_API RagsmithStatus ragsmithGetState(RagsmithRagdoll ragdoll, RagsmithState* state);

typedef struct RagsmithBodyState {
    uint32_t size;
    RagsmithMotion motion; /* Of its centre of mass and principal axes. */
    int32_t animated;      /* The animation alone moves it. */
    float tone;            /* The share of its drive that it has now, after hits and dying. */
} RagsmithBodyState;

/* Of an active ragdoll. */
RAGSMITH_API RagsmithStatus ragsmithGetBodyState(RagsmithRagdoll ragdoll, int32_t body, RagsmithBodyState* state);

/* Later releases may add types. Pass over those that you do not know. */
typedef enum RagsmithEventType {
    RagsmithNoEvent = 0,
    RagsmithImpact = 1, /* A body has struck a collider or another ragdoll. */
    RagsmithBreak = 2,  /* The joint of `body` has parted. */
    RagsmithRest = 3    /* Its bodies have come to rest. */
} RagsmithEventType;

typedef struct RagsmithEvent {
    uint32_t size;
    int32_t type;         /* A RagsmithEventType. */
    RagsmithHandle other; /* The collider or ragdoll. It may have been destroyed since. */
    int32_t body;
    RagsmithVec3 point;
    RagsmithVec3 normal; /* From `other` toward the body. */
    float speed;         /* At which they met, along the normal. */
    float impulse;
} RagsmithEvent;

/* Takes the oldest event, or gives RagsmithNoEvent. A ragdoll keeps its last 256. */
RAGSMITH_API RagsmithStatus ragsmithNextEvent(RagsmithRagdoll ragdoll, RagsmithEvent* event);

/* Lines that outline all shapes in the pose that is drawn: two ends for each, in the world. `count` is how many ends
 * there are, of which the first `capacity` are written. */
RAGSMITH_API RagsmithStatus ragsmithOutline(RagsmithRagdoll ragdoll, RagsmithVec3* ends, int32_t capacity,
                                            int32_t* count);

#ifdef __cplusplus
}
#endif

#endif
