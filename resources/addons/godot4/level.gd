@tool
extends RefCounted
## The runtime's world for one World3D: it steps all ragdolls together, and shares their rigs.

const Mirror := preload("mirror.gd")

const KEY := &"_ragsmith_level"
const LOOK_TICKS := 4 # Between two looks for the colliders near a ragdoll.
const RESTING_LOOKS := 2 # One that is at rest looks this much less often.
const MARGIN := 0.6 # Metres around it, for what comes toward it meanwhile.
const SIGHT := 1.0 # Metres around it, at the profile's size, in which behaviours cast rays.
const FORESIGHT := 0.4 # Likewise, in seconds of travel.

var runtime: RefCounted

var _mirror: Mirror
var _rigs := {}
var _figures := {} # By handle, as weak references, since each keeps the level.
var _due := {} # For the handle of each active figure: the tick of its next look.
var _stepped := -1
var _tick := 0
var _nudge := -1


## Null if the library cannot be loaded.
static func of(world: World3D) -> RefCounted:
	var folder: String = (Mirror as Script).resource_path.get_base_dir()
	# A project that Godot's editor has never opened does not load its extensions.
	if not ClassDB.class_exists(&"RagsmithRuntime"):
		GDExtensionManager.load_extension(folder.path_join("ragsmith.gdextension"))
	if not ClassDB.class_exists(&"RagsmithRuntime"):
		return null
	if not world.has_meta(KEY):
		world.set_meta(KEY, new(world.space))
	return world.get_meta(KEY)


func _init(space: RID) -> void:
	runtime = ClassDB.instantiate(&"RagsmithRuntime")
	_mirror = Mirror.new(runtime, space)


## As the runtime describes it, or {error}.
func rig_for(path: String, skeleton: Skeleton3D) -> Dictionary:
	var root_rest := skeleton.get_bone_rest(0) if skeleton.get_bone_count() else Transform3D()
	var mirrored := skeleton.global_basis.determinant() < 0.0
	var key := [path, skeleton.get_concatenated_bone_names(), root_rest, mirrored]
	var time := FileAccess.get_modified_time(path)
	if key in _rigs and _rigs[key].time == time and not _rigs[key].has("error"):
		return _rigs[key]
	runtime.destroy(_rigs.get(key, {}).get("handle", 0))
	var bones := range(skeleton.get_bone_count())
	var rig: Dictionary = runtime.create_rig(FileAccess.get_file_as_string(path), bones.map(skeleton.get_bone_name),
			bones.map(skeleton.get_bone_parent), _bind_pose(skeleton), mirrored)
	rig.time = time
	_rigs[key] = rig
	if not Engine.is_editor_hint():
		for warning: String in rig.get("warnings", "").split("\n", false):
			push_warning("Ragsmith: %s: %s" % [path, warning])
	return rig


func enrol(figure: RefCounted) -> void:
	_figures[figure.handle] = weakref(figure)
	_mirror.ignore(figure.character_id, 1)


func dismiss(figure: RefCounted) -> void:
	_figures.erase(figure.handle)
	_mirror.ignore(figure.character_id, -1)


## It has become active, or is somewhere else.
func wake(figure: RefCounted) -> void:
	_due[figure.handle] = _tick


func rest(figure: RefCounted) -> void:
	if _due.erase(figure.handle) and _due.is_empty():
		_mirror.clear()


func next_nudge() -> int:
	_nudge += 1
	return _nudge


## The node that a handle in an event stands for, or null.
func owner_of(handle: int) -> Object:
	return _figures[handle].get_ref().node if handle in _figures else _mirror.owner_of(handle)


## Every active ragdoll calls it in every tick, and the first does the work.
func step_once(delta: float) -> void:
	if _stepped == Engine.get_physics_frames() or _due.is_empty():
		return
	_stepped = Engine.get_physics_frames()
	var stepping := []
	for handle: int in _due:
		var figure: RefCounted = _figures[handle].get_ref()
		if figure.is_current():
			stepping.append(figure)
			figure.drive(delta)
			if _due[handle] <= _tick:
				_look_around(figure, delta)
	_mirror.update(_tick, delta)
	runtime.step(minf(delta, 1.0))
	_mirror.push_back()
	for figure: RefCounted in stepping:
		runtime.fetch_pose(figure.handle, false)
	_tick += 1


func _look_around(figure: RefCounted, delta: float) -> void:
	var state: Dictionary = figure.state()
	var ticks := LOOK_TICKS * (RESTING_LOOKS if state.at_rest else 1)
	var box := AABB(state.low, state.high - state.low).grow(MARGIN + state.top_speed * ticks * delta)
	if figure.node.behaviours and state.needs_poses:
		box = box.grow(maxf(SIGHT * state.scale - MARGIN, 0.0))
		box = box.merge(AABB(box.position + state.velocity * FORESIGHT, box.size))
	_mirror.look(box, figure.mask, _tick + ticks)
	figure.needs_poses = state.needs_poses
	# Ragdolls that die together take turns.
	_due[figure.handle] = _tick + ticks - (_tick + figure.handle) % ticks


## From the skin that binds the most bones. A bone that it leaves out is at rest on its parent.
static func _bind_pose(skeleton: Skeleton3D) -> Array[Transform3D]:
	var skin := Skin.new()
	for mesh: MeshInstance3D in skeleton.get_parent().find_children("*", "MeshInstance3D", true, false):
		var is_skinned := mesh.skin and mesh.get_node_or_null(mesh.skeleton) == skeleton
		if is_skinned and mesh.skin.get_bind_count() > skin.get_bind_count():
			skin = mesh.skin
	var bound := {}
	for bind in skin.get_bind_count():
		var bone_name := skin.get_bind_name(bind)
		var bone := skeleton.find_bone(bone_name) if bone_name else skin.get_bind_bone(bind)
		if skin.get_bind_pose(bind).basis.determinant() != 0.0:
			bound[bone] = skin.get_bind_pose(bind).affine_inverse()
	var pose: Array[Transform3D] = []
	for bone in skeleton.get_bone_count():
		var below := Transform3D()
		var above := bone
		while above >= 0 and above not in bound:
			below = skeleton.get_bone_rest(above) * below
			above = skeleton.get_bone_parent(above)
		pose.append(bound.get(above, Transform3D()) * below)
	return pose
