// node havok.js FILE.glb: runs the JSON job on standard input as engine_driver does, and prints the same JSON.
const fs = require("fs");
const {loadGlb} = require("./havok_gltf");
const {inverse, times, rotate, rotationVector} = require("./rotations");

const DAMPING_STEPS = 4;

const job = JSON.parse(fs.readFileSync(0, "utf8"));
const file = fs.readFileSync(process.argv[2]);

// Havok's default settings, with sleeping off. The bodies are in the profile's order.
function load(havok, {falling, floor}) {
    const world = havok.HP_World_Create()[1];
    havok.HP_World_SetGravity(world, [0, falling ? -9.81 : 0, 0]);
    havok.HP_World_SetIdealStepTime(world, job.step_seconds);
    const ground = havok.HP_Body_Create()[1];
    havok.HP_Body_SetShape(ground, havok.HP_Shape_CreateBox([0, floor - 1, 0], [0, 0, 0, 1], [100, 2, 100])[1]);
    havok.HP_Body_SetMotionType(ground, havok.MotionType.STATIC);
    havok.HP_World_AddBody(world, ground, false);
    const loaded = loadGlb(havok, world, file, falling);
    loaded.forEach(({id}) => havok.HP_Body_SetActivationControl(id, havok.ActivationControl.ALWAYS_ACTIVE));
    const named = name => loaded.find(body => body.name.replace(/_shape(_\d+)?$/, "") === name);
    return {world, bodies: job.bodies.map(named)};
}

function push(havok, bodies, springs, kept) {
    const rotations = bodies.map(({id}) => havok.HP_Body_GetOrientation(id)[1]);
    const impulses = bodies.map(() => [0, 0, 0]);
    for (const spring of springs) {
        const [parent, child, stiffness, mostTorque, ...target] = spring.values;
        const miss = rotationVector(times(times(rotations[parent], target), inverse(rotations[child])));
        const pull = miss.map((x, axis) => stiffness * (x + DAMPING_STEPS * (x - spring.lastMiss[axis])));
        spring.lastMiss = miss;
        const share = job.step_seconds * mostTorque / Math.max(Math.hypot(...pull), mostTorque);
        pull.forEach((x, axis) => {
            impulses[child][axis] += x * share;
            impulses[parent][axis] -= x * share;
        });
    }
    bodies.forEach(({id}, index) => {
        havok.HP_Body_SetLinearVelocity(id, havok.HP_Body_GetLinearVelocity(id)[1].map(x => x * kept));
        havok.HP_Body_SetAngularVelocity(id, havok.HP_Body_GetAngularVelocity(id)[1].map(x => x * kept));
        havok.HP_Body_ApplyAngularImpulse(id, impulses[index]);
    });
}

function filmOf(havok, trial) {
    const {world, bodies} = load(havok, trial);
    const springs = trial.springs.map(values => ({values, lastMiss: [0, 0, 0]}));
    return Array.from({length: trial.frames}, (_, frame) => {
        for (let step = 0; step < trial.frame_steps; ++step) {
            push(havok, bodies, frame < trial.spring_frames ? springs : [], trial.kept);
            havok.HP_World_Step(world, job.step_seconds);
        }
        return bodies.map(({id}) => havok.HP_Body_GetQTransform(id)[1].flat());
    });
}

function factsOf(havok, body, bodies) {
    const [center, mass] = havok.HP_Body_GetMassProperties(body.id)[1];
    const [position, rotation] = havok.HP_Body_GetQTransform(body.id)[1];
    const accepts = (a, b) => (a.masks[1] & b.masks[0]) !== 0 && !a.apart.includes(b);
    return {mass, center: rotate(rotation, center).map((x, axis) => x + position[axis]),
            collides: bodies.map(other => other === body || accepts(body, other) && accepts(other, body))};
}

// Its package is for browsers, which fetch the WebAssembly themselves.
const wasm = require.resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm");
import(require("url").pathToFileURL(wasm.replace(/\.wasm$/, "_es.js"))).then(async ({default: start}) => {
    const havok = await start({wasmBinary: fs.readFileSync(wasm)});
    const {bodies} = load(havok, {falling: false, floor: 0});
    console.log(JSON.stringify({bodies: bodies.map(body => factsOf(havok, body, bodies)),
                                films: job.trials.map(trial => filmOf(havok, trial))}));
});
