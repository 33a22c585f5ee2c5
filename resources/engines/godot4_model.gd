# A Ragsmith ragdoll's link to the model: it finds each body's bone or node, and reads and writes their frames.
extends Node

const SAME_PLACE := 0.002  # The most by which two frames differ, in parts of their size.

@export var rest_frames: Array[Transform3D]  ## For each body, its bone at rest in the model's root.

var _skeleton: Skeleton3D
var _targets := []  # For each body: a bone's index, a node, or null.
var _scales: Array[Transform3D] = []  # For each body: its target's scale and mirroring.
var _players: Array[Node] = []
var _playing: Array[Node] = []  # The players that made `_poses`.
var _poses := []  # For each bone of the skeleton: its position, rotation and scale.
var _node_poses := {}  # The transform of each target that is a node.
var _noise := RegEx.create_from_string("[ _.:/@%\"-]|0+(?=\\d)")


## With no `skeleton`, it takes the first under `root` that has the first bone.
func find(root: Node, skeleton: Skeleton3D, names: PackedStringArray) -> void:
	var nodes := _spatials_under(root)
	_skeleton = skeleton
	for node in nodes:
		if _skeleton == null and node is Skeleton3D and _find_bones(root, node, names.slice(0, 1))[0] >= 0:
			_skeleton = node
	var bones := _find_bones(root, _skeleton, names)
	var node_names := PackedStringArray(nodes.map(func(node: Node) -> String: return node.name))
	var node_frames := nodes.map(func(node: Node3D) -> Transform3D: return _frame_in(root, node))
	var found_nodes := _match(names, node_names, node_frames)
	var missing := PackedStringArray()
	_targets.clear()
	for i in names.size():
		if bones[i] >= 0:
			_targets.append(bones[i])
		elif found_nodes[i] >= 0:
			_targets.append(nodes[found_nodes[i]])
		else:
			_targets.append(null)
			missing.append(names[i])
	_scales.resize(names.size())
	_players = root.find_children("*", "AnimationPlayer", true, false)
	_playing.clear()
	if not missing.is_empty():
		push_warning("No bones %s were found beside %s. Correct its Model Bones." % [missing, get_parent().get_path()])


func has_bone(body: int) -> bool:
	return _targets[body] != null


## In the world, with no scale. A mirrored bone has its X negated.
func read(body: int) -> Transform3D:
	var target: Variant = _targets[body]
	var world: Transform3D = (
			_skeleton.global_transform * _skeleton.get_bone_global_pose(target) if target is int
			else target.global_transform)
	var frame := world.orthonormalized()
	if frame.basis.determinant() < 0:
		frame.basis.x = -frame.basis.x
	_scales[body] = frame.affine_inverse() * world
	return frame


func write(body: int, frame: Transform3D) -> void:
	var target: Variant = _targets[body]
	if target is int:
		_skeleton.set_bone_global_pose(target, _skeleton.global_transform.affine_inverse() * frame * _scales[body])
	elif target != null:
		target.global_transform = frame * _scales[body]


func watch_animation() -> void:
	_playing = _players.filter(_is_playing)
	if not _playing.is_empty():
		_remember()


## Keeps the pose for restore(). A player that has just been stopped has rewound it, so the last one drawn counts.
func hold() -> void:
	if _playing.all(_is_playing):
		_remember()
	else:
		restore()
	_playing.clear()


func restore() -> void:
	for bone in _poses.size():
		_skeleton.set_bone_pose_position(bone, _poses[bone][0])
		_skeleton.set_bone_pose_rotation(bone, _poses[bone][1])
		_skeleton.set_bone_pose_scale(bone, _poses[bone][2])
	for node: Variant in _node_poses:
		if is_instance_valid(node):
			node.transform = _node_poses[node]


func _remember() -> void:
	_poses.resize(_skeleton.get_bone_count() if _skeleton else 0)
	for bone in _poses.size():
		_poses[bone] = [_skeleton.get_bone_pose_position(bone), _skeleton.get_bone_pose_rotation(bone),
				_skeleton.get_bone_pose_scale(bone)]
	_node_poses.clear()
	for target: Variant in _targets:
		if target is Node3D:
			_node_poses[target] = target.transform


func _is_playing(player: Variant) -> bool:
	return is_instance_valid(player) and player.is_playing()


func _spatials_under(parent: Node) -> Array[Node3D]:
	var nodes: Array[Node3D] = []
	for child in parent.get_children():
		if child is Node3D and not child.has_method("_follow_model"):
			nodes.append(child)
			nodes.append_array(_spatials_under(child))
	return nodes


func _frame_in(root: Node, node: Node) -> Transform3D:
	return _frame_in(root, node.get_parent()) * node.transform if node is Node3D and node != root else Transform3D()


func _find_bones(root: Node, skeleton: Skeleton3D, wanted: PackedStringArray) -> PackedInt32Array:
	var names := PackedStringArray()
	var frames := []
	for bone in skeleton.get_bone_count() if skeleton else 0:
		names.append(skeleton.get_bone_name(bone))
		frames.append(_frame_in(root, skeleton) * skeleton.get_bone_global_rest(bone))
	return _match(wanted, names, frames)


# For each wanted name an index, or -1. Godot makes up a name for a bone that has none, or that has another node's.
# Such a bone is known by its frame.
func _match(wanted: PackedStringArray, names: PackedStringArray, frames: Array) -> PackedInt32Array:
	var plain_names := Array(names).map(_plain)
	var found := PackedInt32Array()
	for each in wanted:
		found.append(names.find(each) if each in names else plain_names.find(_plain(each)))
	for body in found.size():
		for i in frames.size():
			if found[body] < 0 and i not in found and _coincide(frames[i], rest_frames[body]):
				found[body] = i
	return found


# Godot's importers change the case, punctuation and leading zeros of a name.
func _plain(text: String) -> String:
	return _noise.sub(text, "", true).to_lower()


func _coincide(a: Transform3D, b: Transform3D) -> bool:
	for axis in 3:
		if a.basis[axis].distance_to(b.basis[axis]) > SAME_PLACE * b.basis[axis].length():
			return false
	return a.origin.distance_to(b.origin) <= SAME_PLACE * maxf(b.origin.length(), 0.1)
