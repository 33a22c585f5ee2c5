# What the trials in Godot 4 share. It reads job.json, plays the trial that this names, and writes to out.json what
# that returns.
extends SceneTree

const FLOOR := -1.5

var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
var character := CharacterBody3D.new()
var model: Node3D
var ragdoll: Node3D
var skeleton: Skeleton3D
var shown := [] # Where the skin has each bone, in the skeleton's space.
var drawn := [] # Likewise in the world, in the last frame.


func _initialize() -> void:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_file(job.model, state)
	model = document.generate_scene(state)
	skeleton = model.find_children("*", "Skeleton3D", true, false)[0]
	skeleton.skeleton_updated.connect(note_pose)
	physics_frame.connect(place_pose)
	ragdoll = make_ragdoll()
	model.add_child(ragdoll)
	character.add_child(model)
	root.add_child(character)
	await wait(3)
	var result: Variant = await call(job.trial)
	FileAccess.open("res://out.json", FileAccess.WRITE).store_string(JSON.stringify(result))
	quit()


# A modifier's pose can only be read while the skeleton says that it has been updated.
func note_pose() -> void:
	shown = range(skeleton.get_bone_count()).map(skeleton.get_bone_global_pose)
	place_pose()


func place_pose() -> void:
	if is_instance_valid(skeleton) and skeleton.is_inside_tree():
		drawn = shown.map(func(bone: Transform3D) -> Array: return numbers(skeleton.to_global(bone.origin)))


func make_ragdoll() -> Node3D:
	return load("res://ragdoll.tscn").instantiate()


func wait(steps: int) -> void:
	for step in steps:
		await physics_frame


func add_shape(body: PhysicsBody3D, shape: Shape3D, centre: Vector3) -> void:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	holder.position = centre
	body.add_child(holder)


func add_box(centre: Vector3, size: Vector3, body: PhysicsBody3D = StaticBody3D.new()) -> PhysicsBody3D:
	var box := BoxShape3D.new()
	box.size = size
	add_shape(body, box, Vector3.ZERO)
	body.position = centre
	root.add_child(body)
	return body


func add_stairs(floor_height: float) -> void:
	add_floor(floor_height)
	for step in 8:
		add_box(Vector3(0, -0.5 - 0.18 * step, -0.8 + 0.3 * step), Vector3(6, 1, 2))


func add_floor(height := 0.0) -> void:
	add_box(Vector3(0, height - 2, 0), Vector3(60, 4, 60))


func switch_off_gravity() -> void:
	PhysicsServer3D.area_set_param(root.world_3d.space, PhysicsServer3D.AREA_PARAM_GRAVITY, 0.0)


func play(clip: String) -> AnimationPlayer:
	var player: AnimationPlayer = model.find_child("AnimationPlayer", true, false)
	player.play(clip)
	return player


func numbers(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]


func pose() -> Array:
	return range(skeleton.get_bone_count()).map(
			func(bone: int) -> Array: return numbers(skeleton.to_global(skeleton.get_bone_global_pose(bone).origin)))
