# A Ragsmith ragdoll, for Godot 4.3 or later. Add this scene as a child of the model's root.
# It follows the model until start() is called, and moves the model from then on. Stop the model's animation then.
extends Node3D

@export var skeleton_path: NodePath  ## The model's skeleton. Empty: the first that has the bones.
@export var model_bones: PackedStringArray  ## For each body, the model's bone or node.
@export var pivots: PackedVector3Array  ## For each body, its joint in the frame of that bone.
@export var posing_order: PackedInt32Array
@export var no_collide: PackedInt32Array  ## Pairs of bodies.

var _zero = []  # The saved poses, in which every joint's angle is zero.
var _model_skeleton
var _targets = []  # For each body: a bone's index, a node, or null.
var _scales = []  # For each body: its target's scale and mirroring.
var _noise = RegEx.new()


func start():
	_follow_model()
	$Skeleton3D/Simulator.physical_bones_start_simulation()


func stop():
	$Skeleton3D/Simulator.physical_bones_stop_simulation()


func body(index):
	return $Skeleton3D/Simulator.get_child(index)


# Godot builds the joints next, from the pose that the bodies are in.
func _enter_tree():
	set_disable_scale(true)
	for i in model_bones.size():
		if _zero.size() == i:
			_zero.append([$Skeleton3D.get_bone_pose(i), body(i).transform])
		_set_pose(i, _zero[i][0])
		body(i).transform = _zero[i][1]


func _exit_tree():
	stop()
	request_ready()


func _ready():
	for i in range(0, no_collide.size(), 2):
		body(no_collide[i]).add_collision_exception_with(body(no_collide[i + 1]))
	_find_targets()
	_follow_model()


func _physics_process(_delta):
	if body(0).is_simulating_physics():
		_move_model()
	else:
		_follow_model()


func _set_pose(bone, pose):
	$Skeleton3D.set_bone_pose_position(bone, pose.origin)
	$Skeleton3D.set_bone_pose_rotation(bone, pose.basis.get_rotation_quaternion())


func _follow_model():
	for i in model_bones.size():
		var pose = $Skeleton3D.get_bone_rest(i)
		if _targets[i] != null:
			var world = _world_of(_targets[i])
			var frame = world.orthonormalized()
			if frame.basis.determinant() < 0:
				frame.basis.x = -frame.basis.x
			_scales[i] = frame.affine_inverse() * world
			var parent = $Skeleton3D.get_bone_parent(i)
			var above = $Skeleton3D.global_transform
			if parent >= 0:
				above *= $Skeleton3D.get_bone_global_pose(parent)
			pose = above.affine_inverse() * frame * Transform3D(Basis(), pivots[i])
		_set_pose(i, pose)


func _move_model():
	for i in posing_order:
		var target = _targets[i]
		var pivot = body(i).global_transform * body(i).body_offset.affine_inverse()
		var world = pivot * Transform3D(Basis(), -pivots[i]) * _scales[i]
		if target is int:
			_model_skeleton.set_bone_global_pose(target, _model_skeleton.global_transform.affine_inverse() * world)
		elif target != null:
			target.global_transform = world


func _world_of(target):
	if target is int:
		return _model_skeleton.global_transform * _model_skeleton.get_bone_global_pose(target)
	return target.global_transform


func _find_targets():
	_noise.compile("[ _.:/@%\"-]|0+(?=\\d)")
	var nodes = _spatials_under(get_parent())
	_model_skeleton = null if skeleton_path.is_empty() else get_node(skeleton_path)
	for node in nodes:
		if _model_skeleton == null and node is Skeleton3D and _find_name(_bone_names(node), model_bones[0]) >= 0:
			_model_skeleton = node
	var bone_names = _bone_names(_model_skeleton) if _model_skeleton else []
	var node_names = []
	for node in nodes:
		node_names.append(String(node.name))
	_targets = []
	_scales = []
	var missing = []
	for wanted in model_bones:
		var bone = _find_name(bone_names, wanted)
		var node = _find_name(node_names, wanted)
		if bone >= 0:
			_targets.append(bone)
		else:
			_targets.append(nodes[node] if node >= 0 else null)
		_scales.append(Transform3D())
		if _targets.back() == null:
			missing.append(wanted)
	if not missing.is_empty():
		push_warning("No bones %s were found beside %s. Correct its Model Bones." % [missing, get_path()])


func _spatials_under(parent):
	var nodes = []
	for child in parent.get_children():
		if child is Node3D and not child.has_method("_follow_model"):
			nodes += [child] + _spatials_under(child)
	return nodes


func _bone_names(skeleton):
	var names = []
	for bone in skeleton.get_bone_count():
		names.append(skeleton.get_bone_name(bone))
	return names


# Godot's importers change the case, punctuation and leading zeros of a name.
func _find_name(names, wanted):
	if wanted in names:
		return names.find(wanted)
	var plain = _noise.sub(wanted, "", true).to_lower()
	for i in names.size():
		if _noise.sub(names[i], "", true).to_lower() == plain:
			return i
	return -1
