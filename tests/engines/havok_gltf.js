// Loads the rigid bodies of a GLB file into Havok. Like Babylon's add-on for them, it gives each collision system a bit
// of a 32-bit mask and each axis of a limit the limit's whole range, and a filter that refuses nothing hits nothing.
const {rotate, times} = require("./rotations");

const PHYSICS = "KHR_physics_rigid_bodies";
const IDENTITY = [[0, 0, 0], [0, 0, 0, 1]];

function addShape(havok, {document, buffer}, geometry) {
    if ("mesh" in geometry) {
        const accessor = document.accessors[document.meshes[geometry.mesh].primitives[0].attributes.POSITION];
        const {byteOffset = 0, byteLength} = document.bufferViews[accessor.bufferView];
        const points = havok._malloc(byteLength);
        havok.HEAPU8.set(buffer.subarray(byteOffset, byteOffset + byteLength), points);
        return havok.HP_Shape_CreateConvexHull(points, accessor.count)[1];
    }
    const {sphere, box, capsule} = document.extensions.KHR_implicit_shapes.shapes[geometry.shape];
    if (capsule) {
        const half = capsule.height / 2;
        return havok.HP_Shape_CreateCapsule([0, -half, 0], [0, half, 0], capsule.radiusTop)[1];
    }
    return box ? havok.HP_Shape_CreateBox(...IDENTITY, box.size)[1]
               : havok.HP_Shape_CreateSphere([0, 0, 0], sphere.radius)[1];
}

function setLimit(havok, constraint, {linearAxes = [], angularAxes = [], min, max}) {
    const names = [...linearAxes.map(axis => "LINEAR_" + "XYZ"[axis]),
                   ...angularAxes.map(axis => "ANGULAR_" + "XYZ"[axis])];
    const mode = havok.ConstraintAxisLimitMode[min || max ? "LIMITED" : "LOCKED"];
    for (const axis of names.map(name => havok.ConstraintAxis[name])) {
        havok.HP_Constraint_SetAxisMode(constraint, axis, mode);
        havok.HP_Constraint_SetAxisMinLimit(constraint, axis, min);
        havok.HP_Constraint_SetAxisMaxLimit(constraint, axis, max);
    }
}

// Returns the bodies, each with its Havok `id`, the `name` of a collider's node, that collider's two `masks`, and
// `apart`: the bodies that its joints keep it from hitting.
exports.loadGlb = function (havok, world, bytes, contacts) {
    const length = bytes.readUInt32LE(12);
    const glb = {document: JSON.parse(bytes.subarray(20, 20 + length)), buffer: bytes.subarray(28 + length)};
    const {nodes, extensions: {[PHYSICS]: lists}} = glb.document;
    const parents = new Map(nodes.flatMap(node => (node.children ?? []).map(child => [nodes[child], node])));
    const having = key => nodes.map(node => [node, node.extensions?.[PHYSICS]?.[key]]).filter(([, value]) => value);
    const local = node => [node.translation ?? IDENTITY[0], node.rotation ?? IDENTITY[1]];
    const systems = [];
    const maskOf = names => names.reduce((mask, name) => {
        return mask | 1 << (systems.includes(name) ? systems.indexOf(name) : systems.push(name) - 1);
    }, 0);

    function inWorld(node) {
        const [origin, turn] = parents.has(node) ? inWorld(parents.get(node)) : IDENTITY;
        const [position, rotation] = local(node);
        return [rotate(turn, position).map((x, axis) => x + origin[axis]), times(turn, rotation)];
    }

    const bodies = new Map(having("motion").map(([node]) => {
        return [node, {id: havok.HP_Body_Create()[1], shape: havok.HP_Shape_CreateContainer()[1], apart: []}];
    }));
    for (const [node, collider] of having("collider")) {
        const [body, shape] = [bodies.get(parents.get(node)), addShape(havok, glb, collider.geometry)];
        const filter = lists.collisionFilters[collider.collisionFilter];
        const refused = filter?.notCollideWithSystems;
        body.masks = filter ? [maskOf(filter.collisionSystems), refused ? ~maskOf(refused) : 0] : [~0, ~0];
        body.name = node.name;
        havok.HP_Shape_SetFilterInfo(shape, contacts ? body.masks.map(mask => mask >>> 0) : [0, 0]);
        const {staticFriction, dynamicFriction, restitution} = lists.physicsMaterials[collider.physicsMaterial];
        const mean = havok.MaterialCombine.ARITHMETIC_MEAN;
        havok.HP_Shape_SetMaterial(shape, [staticFriction, dynamicFriction, restitution, mean, mean]);
        havok.HP_Shape_AddChild(body.shape, shape, [...local(node), [1, 1, 1]]);
    }
    for (const [node, {centerOfMass, mass, inertiaDiagonal, inertiaOrientation, gravityFactor}] of having("motion")) {
        const {id, shape} = bodies.get(node);
        havok.HP_Body_SetShape(id, shape);
        havok.HP_Body_SetMotionType(id, havok.MotionType.DYNAMIC);
        const inertiaPerKilogram = inertiaDiagonal.map(x => x / mass);
        havok.HP_Body_SetMassProperties(id, [centerOfMass, mass, inertiaPerKilogram, inertiaOrientation]);
        havok.HP_Body_SetGravityFactor(id, gravityFactor);
        havok.HP_Body_SetQTransform(id, inWorld(node));
        havok.HP_World_AddBody(world, id, false);
    }
    for (const [node, joint] of having("joint")) {
        const constraint = havok.HP_Constraint_Create()[1];
        const [parent, child] = [["Parent", node], ["Child", nodes[joint.connectedNode]]].map(([end, frame]) => {
            const [body, [pivot, turn]] = [bodies.get(parents.get(frame)), local(frame)];
            havok[`HP_Constraint_Set${end}Body`](constraint, body.id);
            const axes = [[1, 0, 0], [0, 1, 0]].map(axis => rotate(turn, axis));
            havok[`HP_Constraint_SetAnchorIn${end}`](constraint, pivot, ...axes);
            return body;
        });
        lists.physicsJoints[joint.joint].limits.forEach(limit => setLimit(havok, constraint, limit));
        havok.HP_Constraint_SetCollisionsEnabled(constraint, Number(joint.enableCollision));
        havok.HP_Constraint_SetEnabled(constraint, 1);
        if (!joint.enableCollision) {
            parent.apart.push(child);
        }
    }
    return [...bodies.values()];
};
