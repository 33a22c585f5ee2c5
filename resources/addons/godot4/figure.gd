@tool
extends RefCounted
## Ties one Skeleton3D to one ragdoll of the runtime. The skeleton keeps the animation's pose, and a modifier lays the
## ragdoll's over it for drawing.

const Level := preload("level.gd")
const Parting := preload("parting.gd")

const UNEXPLAINED_SHIFT := 0.05 # Metres since the last frame, beyond its speed: the character has been put elsewhere.
const JUMP_SPEED := 100.0 # Metres a second, beyond which a living ragdoll is carried along instead of pulled.
const NO_SIZE := "the character is scaled to nothing."

var level: Level
var runtime: RefCounted
var rig: Dictionary
var handle := 0
var node: Node3D
var skeleton: Skeleton3D
var character: Node3D
var character_id := 0
var mask := 0
var active := false
var needs_poses := true

var _model: Node3D # Its origin is on the floor of the clips.
var _modifier: Modifier
var _parting := Parting.new()
var _size := 1.0
var _mirrored := false
var _bone_count := 0
var _posed := false
var _overlaid := false
var _place: Transform3D # World from model, at the last pose.
var _tick_position: Vector3 # The character's, in the last tick.
var _slides := false # Whether move_and_slide is what moved it there.


class Modifier:
	extends SkeletonModifier3D

	var modify: Callable
	var _frame := -1

	# Godot also calls it whenever a bone has been set, so only one call in a frame may take time.
	func _process_modification() -> void:
		var ticked := get_skeleton().modifier_callback_mode_process == Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS
		var frame := Engine.get_physics_frames() if ticked else Engine.get_process_frames()
		var delta := 0.0
		if frame != _frame and ticked == Engine.is_in_physics_frame():
			_frame = frame
			delta = get_physics_process_delta_time() if ticked else get_process_delta_time()
		if modify.is_valid():
			modify.call(delta)


## Returns what stands in the way, or "".
func bind(ragdoll: Node3D, home: Level) -> String:
	if not home:
		return "the add-on's library cannot be loaded on this system. See the errors above."
	node = ragdoll
	level = home
	runtime = level.runtime
	mask = node.collision_mask
	var problem := _find_rig()
	if problem:
		return problem
	if not _has_size():
		return NO_SIZE
	_find_character()
	_size = _present_size()
	_mirrored = _is_mirrored()
	_tick_position = character.global_position
	_slides = character is CharacterBody3D
	_bone_count = skeleton.get_bone_count()
	var parents := range(_bone_count).map(skeleton.get_bone_parent)
	var made: Variant = runtime.create_ragdoll(
			rig.handle, mask, parents, skeleton, _model_from_skeleton(_present_place()))
	if made == null:
		return "the skeleton has no size, or a pose that is not finite."
	handle = made
	level.enrol(self)
	if not Engine.is_editor_hint():
		_modifier = Modifier.new()
		_modifier.modify = _modify
		# The skeleton may still be setting up its children.
		skeleton.add_child.call_deferred(_modifier, false, Node.INTERNAL_MODE_BACK)
	return ""


func unbind() -> void:
	reset()
	_show_animation()
	level.dismiss(self)
	runtime.destroy(handle)
	if is_instance_valid(_modifier):
		_modifier.modify = Callable()
		_modifier.queue_free()


## False once the skeleton has gone or changed, or a character that is not simulated has been resized or mirrored.
func is_current() -> bool:
	return (is_instance_valid(skeleton) and is_instance_valid(character) and skeleton.is_inside_tree()
			and skeleton.get_bone_count() == _bone_count
			and (active or (absf(_present_size() / _size - 1.0) < 0.01 and _is_mirrored() == _mirrored)))


## One in each line.
func warnings() -> String:
	return "\n".join([rig.warnings] + lacks())


## Why it cannot do some of the node's behaviours.
func lacks() -> Array:
	var found := []
	for flag: int in node.Behaviour.values():
		var lack: String = runtime.lack_for(rig.handle, node.behaviours & flag)
		if lack:
			found.append(lack)
	return found


## A CharacterBody3D keeps the velocity of its last move_and_slide, even once it stands or is moved otherwise.
func note_tick(delta: float) -> void:
	if character is CharacterBody3D:
		var slid: Vector3 = character.get_real_velocity() * delta
		_slides = slid.distance_to(character.global_position - _tick_position) <= 0.5 * slid.length() + 0.001
		_tick_position = character.global_position


func state() -> Dictionary:
	return runtime.get_state(handle)


## Makes sure that the runtime has a pose of where the character is now.
func catch_up() -> bool:
	if not active:
		var place := _present_place()
		var frames := 3.0 * maxf(node.get_process_delta_time(), node.get_physics_process_delta_time())
		var speed: float = character.get_real_velocity().length() if character is CharacterBody3D else 0.0
		if not _posed or place.origin.distance_to(_place.origin) > speed * frames + UNEXPLAINED_SHIFT:
			_animate(0.0)
	return _posed


## With a null [param control] it dies.
func activate(control: Variant, nudge: int) -> bool:
	# A CharacterBody3D moves in ticks, so two frames' places would not tell its speed.
	var velocity: Variant = character.get_real_velocity() if _slides else null
	if not catch_up() or not runtime.activate(
			handle, control, nudge if nudge >= 0 else level.next_nudge(), velocity, node.behaviours):
		return false
	if control != null:
		_parting.mend()
	if not active:
		runtime.fetch_pose(handle, true)
		level.wake(self)
	active = true
	return true


## Whether it gets up from its back, or null.
func get_up(face_up_pose: Array, face_down_pose: Array) -> Variant:
	var place := _present_place()
	var rising: Variant = runtime.get_up(handle, _model_from_skeleton(place), face_up_pose, face_down_pose)
	if rising == null:
		return null
	character.global_transform = rising.place * place.inverse() * character.global_transform
	character.reset_physics_interpolation()
	_place = rising.place
	_leave()
	return rising.face_up


func teleport(new_from_old: Transform3D) -> void:
	if runtime.teleport(handle, new_from_old) and active:
		runtime.fetch_pose(handle, true)
		level.wake(self)
	_place = new_from_old * _place
	_tick_position = new_from_old * _tick_position


## Moves the character along with its ragdoll, which stays where it is.
func follow(shift: Vector3) -> void:
	character.global_position += shift
	_tick_position += shift


## After a joint has parted.
func part() -> void:
	_parting.part(skeleton, character if character.is_ancestor_of(skeleton) else _model, runtime.read_pieces(handle))


func reset() -> void:
	runtime.reset(handle)
	_posed = false
	_leave()


## Before each step, while it is active.
func drive(delta: float) -> void:
	if needs_poses and _has_size():
		var place := _present_place()
		if node.is_alive() and place.origin.distance_to(_place.origin) > JUMP_SPEED * delta:
			teleport(place * _place.inverse())
		_place = place
		runtime.animate(handle, _place, delta)


func body_position(body: int) -> Vector3:
	if active:
		return runtime.get_body_state(handle, body).position
	return skeleton.global_transform * skeleton.get_bone_global_pose(rig.bodies[body].bone).origin


func outline() -> PackedVector3Array:
	if Engine.is_editor_hint() or not _posed:
		_animate(0.0)
	return runtime.outline(handle) if _posed else PackedVector3Array()


func _leave() -> void:
	active = false
	needs_poses = true
	_parting.mend()
	level.rest(self)


func _modify(delta: float) -> void:
	if skeleton.get_bone_count() != _bone_count or not _has_size():
		return
	if not active:
		# Strands would shake with a character that moves only in ticks.
		var smoothed: bool = rig.swings and skeleton.is_physics_interpolated_and_enabled()
		var drawn_at := skeleton.get_global_transform_interpolated() if smoothed else skeleton.global_transform
		_animate(delta, drawn_at * skeleton.global_transform.affine_inverse() if smoothed else Transform3D())
		if _posed and runtime.changes_pose(handle):
			runtime.fetch_pose(handle, true)
			runtime.write_skeleton(handle, skeleton, drawn_at.affine_inverse(), 1.0)
			_overlaid = true
		else:
			_show_animation()
		return
	_overlaid = true
	if needs_poses:
		runtime.read_skeleton(handle, skeleton, _model_from_skeleton(_present_place()))
	if skeleton.is_physics_interpolated_and_enabled():
		runtime.write_skeleton(handle, skeleton, skeleton.get_global_transform_interpolated().affine_inverse(),
				Engine.get_physics_interpolation_fraction())
	else:
		runtime.write_skeleton(handle, skeleton, skeleton.global_transform.affine_inverse(), 1.0)


## Godot goes on drawing a modifier's last pose until some bone is set.
func _show_animation() -> void:
	if _overlaid and is_instance_valid(skeleton) and skeleton.get_bone_count():
		skeleton.set_bone_pose_position(0, skeleton.get_bone_pose_position(0))
	_overlaid = false


## [param lag] takes the character from where it is to where it is drawn.
func _animate(delta: float, lag := Transform3D()) -> void:
	var place := _present_place()
	runtime.read_skeleton(handle, skeleton, _model_from_skeleton(place))
	_place = lag * place
	_posed = runtime.animate(handle, _place, delta) != null or _posed


func _present_place() -> Transform3D:
	if not _has_size():
		return _place
	var place := _model.global_transform.orthonormalized()
	# Godot would take a mirrored one's rotation to be upside down.
	place.basis.x *= signf(place.basis.determinant())
	return place


func _has_size() -> bool:
	return skeleton.global_basis.determinant() != 0.0


func _is_mirrored() -> bool:
	return skeleton.global_basis.determinant() < 0.0


func _present_size() -> float:
	return skeleton.global_basis.get_scale().length()


func _model_from_skeleton(place: Transform3D) -> Transform3D:
	return place.inverse() * skeleton.global_transform


## Tries the skeletons under each of the node's ancestors, nearest first, short of one that holds other characters.
func _find_rig() -> String:
	if not node.profile_path:
		return "there is no profile. Set Profile Path to the character's .ragdoll.json."
	if not FileAccess.file_exists(node.profile_path):
		return "%s is not there. Set Profile Path to the character's .ragdoll.json." % node.profile_path
	var candidates: Array = [node.skeleton] if node.skeleton else []
	var above := node.get_parent()
	while above and not candidates and (above == node.get_parent() or not _holds_others(above)):
		candidates = [above] if above is Skeleton3D else above.find_children("*", "Skeleton3D", true, false)
		above = null if above is CharacterBody3D else above.get_parent()
	var problem := "there is no Skeleton3D near this node. Put it under the character, or set Skeleton."
	for candidate: Skeleton3D in candidates:
		rig = level.rig_for(node.profile_path, candidate)
		if not rig.has("error"):
			skeleton = candidate
			return ""
		if candidate == candidates[0]:
			problem = "%s: %s" % [node.profile_path, rig.error]
	return problem


func _holds_others(ancestor: Node) -> bool:
	if ancestor is CharacterBody3D:
		return false
	return ancestor is Viewport or node.get_tree().get_nodes_in_group(node.GROUP).any(
			func(other: Node) -> bool: return other != node and ancestor.is_ancestor_of(other))


func _find_character() -> void:
	var body: Node = skeleton
	while body and body is not CharacterBody3D:
		body = body.get_parent()
	character = node.character if node.character else body
	# The model is the nearest imported scene. One that was made local is what holds both the skeleton and this node.
	_model = skeleton
	while _model.get_parent() is Node3D and _model.get_parent() != character and _model != character:
		var imported := _model.scene_file_path and _model.scene_file_path.get_extension() not in ["tscn", "scn"]
		if imported or (not character and _model != skeleton and _model.is_ancestor_of(node)):
			break
		_model = _model.get_parent()
	character = character if character else _model
	character_id = character.get_instance_id()
