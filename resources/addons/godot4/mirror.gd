@tool
extends RefCounted
## Keeps copies of the colliders near ragdolls in the runtime's world, and gives loose ones their pushes. It asks the
## physics server and not the nodes, so it also finds a GridMap, a CSG shape or a body with no node.

const Shapes := preload("shapes.gd")

const USUAL_RESULTS := 32
const MOST_RESULTS := 8192
const WHOLE := -1 # In place of a shape's index: a loose body is one collider.

var _runtime: RefCounted
var _space: RID
var _shapes: Shapes
var _query := PhysicsShapeQueryParameters3D.new()
var _copies := {} # By [body, shape's index].
var _moving: Array[Copy] = []
var _characters := {} # How many ragdolls each has.
var _next_sweep := 0


class Copy:
	var body: RID
	var owner_id := 0
	var signature := [] # If it differs, the copy is made again.
	var handle := 0
	var loose := false
	var moves := false
	var offset := Transform3D() # The collider's frame, in the body's.
	var place := Transform3D()
	var kept_until := 0


func _init(runtime: RefCounted, space: RID) -> void:
	_runtime = runtime
	_space = space
	_shapes = Shapes.new(runtime)
	_query.shape = BoxShape3D.new()


## With a [param change] of 1, no ragdoll meets a collider under the node of that id, until it is called with -1.
func ignore(id: int, change: int) -> void:
	_characters[id] = _characters.get(id, 0) + change
	if _characters[id] <= 0:
		_characters.erase(id)


## Mirrors all that is in the box, until that tick.
func look(box: AABB, mask: int, until: int) -> void:
	_query.shape.size = box.size
	_query.transform.origin = box.get_center()
	_query.collision_mask = mask
	var space := PhysicsServer3D.space_get_direct_state(_space)
	var done: Array[RID] = []
	var room := USUAL_RESULTS
	while true:
		_query.exclude = done
		var results := space.intersect_shape(_query, room)
		var before := done.size()
		for result in results:
			_notice(result, until)
			# A mesh can fill the results with its triangles.
			if (results.size() == room and result.rid not in done
					and PhysicsServer3D.body_get_shape_count(result.rid) == 1):
				done.append(result.rid)
		if results.size() < room or room >= MOST_RESULTS:
			break
		room *= 4 if done.size() == before else 1


## Before each step. That step ends where Godot's bodies are now, and so where they are drawn.
func update(tick: int, delta: float) -> void:
	if tick >= _next_sweep:
		_sweep(tick)
	for copy in _moving:
		var state := PhysicsServer3D.body_get_direct_state(copy.body)
		if not state:
			_next_sweep = 0
			copy.kept_until = -1
			continue
		var frame := Shapes.rigid(state.transform) * copy.offset
		var spin := state.angular_velocity
		var velocity := state.get_velocity_at_local_position(frame.origin - state.transform.origin)
		if spin:
			frame.basis = frame.basis.rotated(spin.normalized(), -spin.length() * delta)
		_runtime.move_collider(copy.handle, frame.translated(-velocity * delta), velocity, spin)


## After each step.
func push_back() -> void:
	for copy in _moving:
		var impulses: Variant = _runtime.take_impulse(copy.handle) if copy.loose else null
		if impulses != null and copy.kept_until >= 0:
			PhysicsServer3D.body_apply_central_impulse(copy.body, impulses[0])
			PhysicsServer3D.body_apply_torque_impulse(copy.body, impulses[1])


func clear() -> void:
	for key: Array in _copies.keys():
		_forget(key)
	_next_sweep = 0


func owner_of(handle: int) -> Object:
	for copy: Copy in _copies.values():
		if copy.handle == handle:
			return instance_from_id(copy.owner_id)
	return null


func _sweep(tick: int) -> void:
	_next_sweep = tick + 4
	for key: Array in _copies.keys():
		if _copies[key].kept_until < tick:
			_forget(key)
	_shapes.sweep()
	_runtime.set_gravity(PhysicsServer3D.area_get_param(_space, PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR)
			* PhysicsServer3D.area_get_param(_space, PhysicsServer3D.AREA_PARAM_GRAVITY))


func _forget(key: Array) -> void:
	_runtime.destroy(_copies[key].handle)
	_moving.erase(_copies[key])
	_copies.erase(key)


func _notice(result: Dictionary, until: int) -> void:
	var body: RID = result.rid
	var mode := PhysicsServer3D.body_get_mode(body)
	var loose := mode >= PhysicsServer3D.BODY_MODE_RIGID
	var key := [body, WHOLE if loose else result.shape]
	var copy: Copy = _copies.get(key)
	if copy and copy.kept_until >= until:
		return
	var place: Transform3D = PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_TRANSFORM)
	var signature := [
		_shapes.changes, mode, PhysicsServer3D.body_get_collision_layer(body), place.basis.get_scale().snappedf(0.01),
		PhysicsServer3D.body_get_shape(body, result.shape) if not loose else PhysicsServer3D.body_get_shape_count(body),
		PhysicsServer3D.body_get_shape_transform(body, result.shape) if not loose else _mass_of(body),
		mode != PhysicsServer3D.BODY_MODE_STATIC or _is_conveyor(body)]
	if copy and copy.signature != signature:
		_forget(key)
		copy = null
	if not copy:
		copy = Copy.new()
		copy.body = body
		copy.owner_id = result.collider_id
		copy.signature = signature
		copy.place = place
		_copies[key] = copy
		if not _is_ignored(result.collider):
			_create(copy, range(PhysicsServer3D.body_get_shape_count(body)) if loose else [result.shape], loose)
	if copy.handle and not copy.moves and copy.place != place:
		copy.place = place
		_runtime.move_collider(copy.handle, Shapes.rigid(place), Vector3.ZERO, Vector3.ZERO)
	copy.kept_until = until


func _create(copy: Copy, indices: Array, loose: bool) -> void:
	var body := copy.body
	var frame := Shapes.rigid(copy.place)
	var state := PhysicsServer3D.body_get_direct_state(body)
	indices = indices.filter(func(index: int) -> bool: return not _is_disabled(copy.owner_id, index))
	copy.loose = loose and state.inverse_mass > 0.0 and indices.all(
			func(index: int) -> bool: return Shapes.is_convex(PhysicsServer3D.body_get_shape(body, index)))
	var inertia := Vector3.ZERO
	if copy.loose:
		var axes := state.principal_inertia_axes.orthonormalized()
		axes = axes if axes.determinant() > 0.0 else axes.scaled(-Vector3.ONE)
		copy.offset = frame.inverse() * Transform3D(axes, frame.origin + state.center_of_mass)
		# The runtime takes 0 as an axis that cannot turn.
		for axis in 3:
			var give := axes[axis].dot(state.inverse_inertia_tensor * axes[axis])
			inertia[axis] = 1.0 / give if give > 0.0 else 0.0
	var parts := []
	for index: int in indices:
		var placed := ((frame * copy.offset).inverse() * copy.place
				* PhysicsServer3D.body_get_shape_transform(body, index))
		var part := _shapes.part(PhysicsServer3D.body_get_shape(body, index), placed, copy.owner_id)
		if part:
			parts.append(part)
	var made: Variant = null if parts.is_empty() else _runtime.create_collider({
		"parts": parts, "frame": frame * copy.offset, "mass": _mass_of(body) if copy.loose else 0.0, "inertia": inertia,
		"layers": PhysicsServer3D.body_get_collision_layer(body),
		"friction": absf(PhysicsServer3D.body_get_param(body, PhysicsServer3D.BODY_PARAM_FRICTION))})
	_shapes.let_go(parts)
	copy.handle = made if made else 0
	copy.moves = copy.handle and copy.signature[-1]
	if copy.moves:
		_moving.append(copy)


## A character's capsule would crush a corpse, since nothing can push it back.
func _is_ignored(collider: Object) -> bool:
	var node := collider as Node
	if node is CharacterBody3D or node is PhysicalBone3D:
		return true
	while node and node.get_instance_id() not in _characters:
		node = node.get_parent()
	return node != null


static func _is_disabled(owner_id: int, index: int) -> bool:
	var node := instance_from_id(owner_id) as RigidBody3D
	return node != null and node.is_shape_owner_disabled(node.shape_find_owner(index))


static func _is_conveyor(body: RID) -> bool:
	return (PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_LINEAR_VELOCITY) != Vector3.ZERO
			or PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_ANGULAR_VELOCITY) != Vector3.ZERO)


static func _mass_of(body: RID) -> float:
	return PhysicsServer3D.body_get_param(body, PhysicsServer3D.BODY_PARAM_MASS)
