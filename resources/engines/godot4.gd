# A Ragsmith ragdoll, for Godot 4.3 or later. Add this scene as a child of the model's root.
# It follows the model until start() is called, and moves the model from then on, over any animation.
extends Node3D

const LATE := 1000  # A process priority: after the game has moved the character and its animation has played.
const REST_SECONDS := 0.5  # For which every body stays in place before the ragdoll is put to sleep.
const TOPPLE_SECONDS := 2.0  # For which it is not, since a standing figure is slow to start falling.

@export var skeleton_path: NodePath  ## The model's skeleton. Empty: the first that has the bones.
@export var model_bones: PackedStringArray  ## For each body, the model's bone or node.
@export var pivots: PackedVector3Array  ## For each body, its joint in the frame of that bone.
@export var posing_order: PackedInt32Array
@export var no_collide: PackedInt32Array  ## Pairs of bodies.
@export var size := 1.0  ## Against a human's.
@export_flags_3d_physics var living_layers := 0:  ## The bodies' until start(). Then each takes its own.
	set(layers):
		living_layers = layers
		if is_node_ready() and not _is_limp():
			_apply_living_layers()

var _owner_body: PhysicsBody3D  # The character's own collider.
var _offsets: Array[Vector3] = []  # For each body, its joint in the frame of its parent's, at the hand-over.
var _rest_time := 0.0

@onready var _model: Node = $Model
@onready var _skeleton: Skeleton3D = $Skeleton3D
@onready var _simulator: PhysicalBoneSimulator3D = $Skeleton3D/Simulator


## Goes limp, with the pose and the speed that the model has.
func start() -> void:
	if _is_limp():
		return
	_model.hold()
	var frames := _follow_model()
	_simulator.physical_bones_start_simulation()
	_offsets.clear()
	_rest_time = -TOPPLE_SECONDS * sqrt(size)
	for i in frames.size():
		var parent := _skeleton.get_bone_parent(i)
		body(i).go_limp(frames[i], size)
		_offsets.append(frames[parent].affine_inverse() * frames[i].origin)
		if parent >= 0:
			body(i).join(body(parent))


## Gives the model back the pose that it had at start().
func stop() -> void:
	if not _is_limp():
		return
	_simulator.physical_bones_stop_simulation()
	_model.restore()
	for i in model_bones.size():
		body(i).revive()
	_apply_living_layers()


func body(index: int) -> PhysicalBone3D:
	return $Skeleton3D/Simulator.get_child(index)


func _init() -> void:
	process_priority = LATE
	process_physics_priority = LATE


func _ready() -> void:
	set_disable_scale(true)
	_model.tree_exiting.connect(stop, CONNECT_ONE_SHOT)  # As the last child, it leaves before the bodies do.
	for i in range(0, no_collide.size(), 2):
		body(no_collide[i]).add_collision_exception_with(body(no_collide[i + 1]))
	_owner_body = _find_owner_body()
	if _owner_body:
		for i in model_bones.size():
			body(i).add_collision_exception_with(_owner_body)
	_model.find(get_parent(), null if skeleton_path.is_empty() else get_node(skeleton_path), model_bones)
	for i in model_bones.size():
		body(i).revive()
	_apply_living_layers()
	_follow_model()


func _exit_tree() -> void:
	if is_instance_valid(_owner_body):
		for i in model_bones.size():
			body(i).remove_collision_exception_with(_owner_body)
	request_ready()


func _process(_delta: float) -> void:
	if _is_limp():
		_move_model()
	else:
		_model.watch_animation()


func _physics_process(delta: float) -> void:
	if not _is_limp():
		var frames := _follow_model()
		for i in frames.size():
			body(i).track(frames[i], delta)
	elif body(0).is_asleep():
		_rest_time = 0.0
	else:
		_move_model()
		_settle(delta)


func _is_limp() -> bool:
	return _simulator.is_simulating_physics()


func _apply_living_layers() -> void:
	for i in model_bones.size():
		PhysicsServer3D.body_set_collision_layer(body(i).get_rid(), living_layers)


# A static body above the character is the level, or a platform.
func _find_owner_body() -> PhysicsBody3D:
	var node := get_parent()
	while node and not (node is CharacterBody3D or node is RigidBody3D):
		node = node.get_parent()
	return node as PhysicsBody3D


# Returns each body's frame at its joint, in the world.
func _follow_model() -> Array[Transform3D]:
	var frames: Array[Transform3D] = []
	for i in model_bones.size():
		var parent := _skeleton.get_bone_parent(i)
		var above := frames[parent] if parent >= 0 else _skeleton.global_transform
		var pose := _skeleton.get_bone_rest(i)
		if _model.has_bone(i):
			pose = above.affine_inverse() * _model.read(i).translated_local(pivots[i])
		_skeleton.set_bone_pose_position(i, pose.origin)
		_skeleton.set_bone_pose_rotation(i, pose.basis.get_rotation_quaternion())
		frames.append(above * pose)
	return frames


# A jointed body gives only its rotation, so a joint that opens stretches no bone.
func _move_model() -> void:
	var frames: Array[Transform3D] = []
	for i in model_bones.size():
		var parent := _skeleton.get_bone_parent(i)
		var frame := body(i).global_transform * body(i).body_offset.affine_inverse()
		if parent >= 0:
			frame.origin = frames[parent] * _offsets[i]
		frames.append(frame)
	_model.restore()
	for i in posing_order:
		_model.write(i, frames[i].translated_local(-pivots[i]))


# An engine waits for every body to be slow, which a trembling hand puts off for ever.
func _settle(delta: float) -> void:
	var bodies := _simulator.get_children().slice(0, model_bones.size())
	_rest_time += delta
	if not bodies.all(func(each: Node) -> bool: return each.has_stayed(size)):
		_rest_time = minf(_rest_time, 0.0)
		for each: Node in bodies:
			each.mark_place()
	elif _rest_time > REST_SECONDS * sqrt(size):
		for each: Node in bodies:
			each.sleep()
