# Trials of the add-on, for tests/cli/test_godot4_addon.py and tests/bench/godot.py.
extends "godot4_stage.gd"

const TICK := 1.0 / 60.0


func make_ragdoll() -> Node3D:
	var made: Node3D = load("res://addons/ragsmith/ragsmith_ragdoll.tscn").instantiate()
	made.profile_path = job.profile
	return made


func pelvis() -> Vector3:
	return ragdoll.get_body_position()


func give_capsule() -> void:
	add_shape(character, CapsuleShape3D.new(), Vector3.UP)


func wait_for_rest() -> bool:
	for step in 600:
		await wait(1)
		if ragdoll.is_at_rest():
			return true
	return false


func run(speed: float, steps: int) -> void:
	for step in steps:
		await wait(1)
		character.velocity = Vector3(speed, -0.1, 0)
		character.move_and_slide()


# The most that any bone is drawn to move from one frame to the next.
func widest_step(frames: int) -> float:
	var widest := 0.0
	for frame in frames:
		var before := drawn
		await process_frame
		for bone in range(drawn.size()).filter(func(each: int) -> bool: return skeleton.get_bone_name(each) != "rifle"):
			var shift := Vector3(drawn[bone][0], drawn[bone][1], drawn[bone][2])
			widest = maxf(widest, shift.distance_to(Vector3(before[bone][0], before[bone][1], before[bone][2])))
	return widest


func fall_down_stairs() -> Array:
	add_stairs(FLOOR)
	var falls := []
	for heading: float in [0.0, 1.5, 3.0, 4.5]:
		ragdoll.reset()
		model.transform = Transform3D(Basis(Vector3.RIGHT, 0.35) * Basis(Vector3.UP, heading), Vector3(0, 0.3, 0))
		await wait(3)
		var poses := [drawn]
		ragdoll.die()
		for sample in 42:
			await wait(10)
			poses.append(drawn)
		falls.append({
			"poses": poses, "rests": ragdoll.is_at_rest(),
			"parents": range(skeleton.get_bone_count()).map(skeleton.get_bone_parent),
			"bones": ragdoll._figure.rig.bodies.map(func(body: Dictionary) -> int: return body.bone)})
	return falls


func run_and_die() -> Dictionary:
	add_floor()
	give_capsule()
	ragdoll.while_alive = job.life
	play("run").get_animation("run").loop_mode = Animation.LOOP_LINEAR
	await run(5.0, 60)
	var result := {"ran": character.position.x, "behind": character.position.x - pelvis().x}
	var track := []
	ragdoll.die()
	for step in 6:
		track.append(drawn[skeleton.find_bone("pelvis")][0])
		await process_frame
		await wait(1)
	result.merge({"velocity": numbers(ragdoll.get_velocity()), "track": track, "rests": await wait_for_rest()})
	result.slid = pelvis().x - character.position.x
	return result


func move_smoothly() -> Array:
	switch_off_gravity()
	await run(6.0, 10)
	ragdoll.die()
	await wait(3)
	var places := []
	for frame in 30:
		await process_frame
		var smoothed := skeleton.get_global_transform_interpolated() * skeleton.global_transform.affine_inverse()
		var at: Array = drawn[skeleton.find_bone("pelvis")]
		places.append((smoothed * Vector3(at[0], at[1], at[2])).x)
	return places


func ride_a_platform() -> Dictionary:
	var platform := add_box(Vector3(0, -0.25, 0), Vector3(6, 0.5, 6), AnimatableBody3D.new())
	await wait(2)
	ragdoll.die()
	await wait(420)
	var lying := platform.to_local(pelvis())
	var place := platform.transform
	var most_height := 0.0
	for step in 240:
		var ease := minf(step / 60.0, 1.0)
		place = place.rotated_local(Vector3.UP, 0.4 * ease * TICK).translated(Vector3(2, 1, 0) * ease * TICK)
		platform.transform = place
		await process_frame
		most_height = maxf(most_height, absf(platform.to_local(pelvis()).y - lying.y))
		await wait(1)
	await process_frame
	return {"travel": platform.position.length(), "slid": platform.to_local(pelvis()).distance_to(lying), "lifted": most_height}


func shove_a_crate() -> Dictionary:
	add_floor()
	give_capsule()
	var crate: RigidBody3D = add_box(Vector3(6.2, 0.4, 0.3), Vector3.ONE * 0.8, RigidBody3D.new())
	crate.mass = 15.0
	var struck := []
	ragdoll.impacted.connect(func(impact: Dictionary) -> void: struck.append(impact.collider))
	await run(5.0, 60)
	var before := crate.position
	ragdoll.die()
	var fastest := 0.0
	for step in 120:
		await wait(1)
		fastest = maxf(fastest, crate.linear_velocity.length())
	var rests := await wait_for_rest()
	return {"shift": numbers(crate.position - before), "fastest": fastest, "rests": rests, "named": crate in struck}


func throw_a_crate() -> float:
	add_floor()
	ragdoll.die()
	await wait(420)
	var lying := pelvis()
	var crate: RigidBody3D = add_box(lying + Vector3(-3, 0.3, 0), Vector3.ONE * 0.8, RigidBody3D.new())
	crate.mass = 200.0
	crate.linear_velocity = Vector3(10, 0, 0)
	await wait(90)
	return pelvis().distance_to(lying)


func grounds() -> Dictionary:
	var sheet := PlaneMesh.new()
	sheet.size = Vector2(8, 8)
	sheet.subdivide_width = 80
	sheet.subdivide_depth = 80
	var cube := BoxMesh.new()
	cube.size = Vector3(4, 1, 4)
	var field := HeightMapShape3D.new()
	field.map_width = 9
	field.map_depth = 5
	var heights := PackedFloat32Array()
	for index in 45:
		heights.append(0.5 if index % 9 >= 3 else -3.0)
	field.map_data = heights
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 2.0
	cylinder.height = 1.0
	var shapes := {
		"mesh": sheet.create_trimesh_shape(), "hull": cube.create_convex_shape(), "height map": field,
		"cylinder": cylinder, "boundary": WorldBoundaryShape3D.new()}
	var made := {}
	for kind: String in shapes:
		made[kind] = StaticBody3D.new()
		add_shape(made[kind], shapes[kind], Vector3.UP * (0.5 if kind in ["mesh", "boundary"] else 0.0))
		made[kind].transform = Transform3D(Basis.from_scale(Vector3.ONE * 2.0), Vector3(-1, -1, 0))
	made.csg = CSGBox3D.new()
	made.csg.size = Vector3(8, 1, 8)
	made.csg.position.y = -0.5
	made.csg.use_collision = true
	made.grid = GridMap.new()
	made.grid.mesh_library = MeshLibrary.new()
	made.grid.mesh_library.create_item(0)
	made.grid.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D()])
	made.grid.cell_size = Vector3.ONE
	for cell in 64:
		made.grid.set_cell_item(Vector3i(cell % 8 - 4, -1, (cell >> 3) - 4), 0)
	return made


func lie_on_every_ground() -> Dictionary:
	var heights := {}
	var made := grounds()
	for kind: String in made:
		root.add_child(made[kind])
		ragdoll.reset()
		await wait(5)
		ragdoll.die(1)
		var rests := await wait_for_rest()
		heights[kind] = [pelvis().y, rests]
		made[kind].free()
		await wait(60)
		heights[kind].append(pelvis().y)
	return heights


func meet_layers() -> Array:
	add_box(Vector3(0, -0.5, 0), Vector3(8, 1, 8)).collision_layer = 4
	add_box(Vector3(0, -2.5, 0), Vector3(8, 1, 8)).collision_layer = 2
	ragdoll.collision_mask = 2
	await wait(2)
	ragdoll.die()
	return [await wait_for_rest(), pelvis().y]


func census() -> Array:
	return [
		ragdoll._figure.runtime.handle_count(), Performance.get_monitor(Performance.OBJECT_COUNT),
		Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), resident_pages()]


func resident_pages() -> int:
	return int(FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")[1])


func pool() -> Dictionary:
	add_floor()
	play("idle")
	var counts := []
	var falls := []
	for life in 100:
		character.position = Vector3(life % 7, 0, 0)
		root.remove_child(character)
		root.add_child(character)
		await wait(2)
		var standing := pelvis()
		ragdoll.die()
		await wait(70)
		falls.append([standing.y, pelvis().y, absf(pelvis().x - standing.x)])
		if life in [9, 99]:
			counts.append(census())
	return {"counts": counts, "falls": falls}


func get_up() -> Dictionary:
	add_floor(-0.5)
	give_capsule()
	character.position.y = -0.5
	play("idle")
	var said := []
	ragdoll.getting_up.connect(said.append)
	ragdoll.got_up.connect(said.append.bind("up"))
	await wait(5)
	ragdoll.die()
	ragdoll.hit(ragdoll.get_body_position("chest"), Vector3(0, 0, job.push))
	await wait_for_rest()
	await process_frame
	var lying := pelvis()
	var began: bool = ragdoll.get_up()
	var pop := await widest_step(3)
	await wait(400)
	return {
		"began": began, "pop": pop, "said": said, "alive": ragdoll.is_alive(), "floor": character.position.y,
		"height": pelvis().y - character.position.y, "moved": Vector2(character.position.x - lying.x, character.position.z - lying.z).length()}


func shoot() -> Dictionary:
	add_floor()
	character.rotate_y(PI / 2)
	await wait(2)
	var head := skeleton.find_bone("head")
	var before: Array = drawn[head]
	var met: Dictionary = ragdoll.cast_ray(Vector3(3, 1.68, 0), Vector3.LEFT)
	ragdoll.hit(met.position, Vector3.LEFT * 20.0)
	await wait(6)
	var bent: float = before[0] - drawn[head][0]
	await wait(120)
	var left: float = before[0] - drawn[head][0]
	ragdoll.set_control("arm_l", ragdoll.Control3D.LIMP)
	await wait(60)
	return {
		"met": met.body, "missed": ragdoll.cast_ray(Vector3(3, 3, 0), Vector3.LEFT), "bent": bent, "left": left,
		"hands": [ragdoll.get_body_position("hand_l").y, ragdoll.get_body_position("hand_r").y]}


func resize() -> Dictionary:
	add_floor()
	model.scale = Vector3(job.scale[0], job.scale[1], job.scale[2])
	await wait(3)
	await process_frame
	ragdoll.die()
	var pop := await widest_step(2)
	var rests := await wait_for_rest()
	return {"pop": pop, "rests": rests, "height": pelvis().y, "lowest": drawn.map(func(at: Array) -> float: return at[1]).slice(1).min()}


func get_up_mirrored() -> Array:
	add_floor()
	model.scale.x = -1.0
	play("idle")
	await wait(3)
	ragdoll.die()
	await wait_for_rest()
	ragdoll.get_up()
	await wait(400)
	return [character.basis.y.y, pelvis().y]


# Its body keeps the velocity of its last move_and_slide, however long ago that was.
func die_unslid() -> Array:
	add_floor()
	give_capsule()
	var speeds := []
	for speed: float in [0.0, -3.0]:
		ragdoll.reset()
		await run(5.0, 10)
		for step in 10:
			await wait(1)
			character.position.x += speed * TICK
		ragdoll.die()
		speeds.append(ragdoll.get_velocity().x)
	return speeds


func change_a_corpses_mask() -> Array:
	add_floor()
	ragdoll.die()
	await wait_for_rest()
	ragdoll.collision_mask = 0
	await wait(60)
	var result := [ragdoll.is_alive(), pelvis().y]
	ragdoll.reset()
	ragdoll.die()
	await wait(60)
	return result + [pelvis().y]


func grow_and_shrink() -> Array:
	add_floor()
	for size: float in [0.0, 0.0, 0.5, 1.0]:
		model.scale = Vector3.ONE * size
		await wait(2)
	ragdoll.die()
	var rests := await wait_for_rest()
	var height := pelvis().y
	model.scale = Vector3.ZERO
	await wait(3)
	return [rests, height, ragdoll.is_alive()]


func hide_a_bone() -> Array:
	add_floor()
	var hidden := skeleton.find_bone(job.bone)
	skeleton.set_bone_pose_scale(hidden, Vector3.ZERO)
	await wait(3)
	ragdoll.die()
	return [await wait_for_rest(), pelvis().y, shown[hidden].basis.get_scale().length()]


func add_twin(at: Vector3) -> Node3D:
	var twin := model.duplicate()
	twin.position = at
	root.add_child(twin)
	return twin.get_node("RagsmithRagdoll")


func pause() -> Array:
	add_twin(Vector3(5, 0, 0)).process_mode = Node.PROCESS_MODE_ALWAYS
	var falls := []
	ragdoll.die()
	for stop: Array in [[self, "paused", true, false], [Engine, "time_scale", 0.0, 1.0]]:
		await wait(10)
		stop[0].set(stop[1], stop[2])
		await wait(2)
		var height := pelvis().y
		await wait(30)
		falls.append(height - pelvis().y)
		stop[0].set(stop[1], stop[3])
	return falls


func get_up_by_tree() -> Dictionary:
	add_floor()
	var player := play("idle")
	var tree := AnimationTree.new()
	tree.tree_root = AnimationNodeStateMachine.new()
	for clip: String in ["idle", "get_up_face_up", "get_up_face_down"]:
		var state := AnimationNodeAnimation.new()
		state.animation = clip
		tree.tree_root.add_node(clip, state)
	model.add_child(tree)
	if job.with_player:
		tree.anim_player = tree.get_path_to(player)
	else:
		tree.add_animation_library("", player.get_animation_library(""))
		player.free()
	var playback: AnimationNodeStateMachinePlayback = tree["parameters/playback"]
	playback.start("idle")
	ragdoll.getting_up.connect(playback.start)
	await wait(5)
	ragdoll.die()
	await wait_for_rest()
	await process_frame
	ragdoll.get_up()
	var pop := await widest_step(3)
	await wait(400)
	return {"clip": playback.get_current_node(), "pop": pop, "height": pelvis().y}


func teleport() -> Array:
	add_floor()
	play("idle")
	var jump := Transform3D(Basis(Vector3.UP, 2.0), Vector3(10, 0, 0))
	var results := []
	for life: int in ragdoll.Life.values():
		for moves_first: bool in [true, false]:
			ragdoll.while_alive = life
			await wait(20)
			var goal := jump * pelvis()
			if not moves_first:
				ragdoll.teleport(jump)
			character.transform = jump * character.transform
			if moves_first:
				ragdoll.teleport(jump)
			ragdoll.die()
			await wait(3)
			results.append([pelvis().distance_to(goal), ragdoll.get_velocity().length()])
			ragdoll.reset()
	return results


func respawn_powered() -> Array:
	add_floor()
	play("idle")
	ragdoll.while_alive = ragdoll.Life.POWERED_RAGDOLL
	await wait(30)
	character.position.x = 20.0
	await wait(30)
	return numbers(pelvis() - character.position)


# Ticks from the clip's end to got_up.
func get_up_fast() -> int:
	add_floor()
	var player := play("idle")
	player.speed_scale = 2.0
	ragdoll.die()
	await wait_for_rest()
	ragdoll.set_control("arm_l", ragdoll.Control3D.LIMP)
	ragdoll.get_up()
	var ends := []
	player.animation_finished.connect(func(_clip: String) -> void: ends.append(Engine.get_physics_frames()))
	ragdoll.got_up.connect(func() -> void: ends.append(Engine.get_physics_frames()))
	await wait(400)
	return ends[1] - ends[0]


func add_the_model_late() -> Array:
	add_floor()
	add_twin(Vector3(5, 0, 0))
	var holder := Node3D.new()
	var early := make_ragdoll()
	holder.add_child(early)
	root.add_child(holder)
	await wait(3)
	early.die()
	var killed_another: bool = not early.is_alive()
	ragdoll.free()
	model.reparent(holder)
	await wait(3)
	early.die()
	return [killed_another, early.is_alive()]


func save() -> Array:
	var packed := PackedScene.new()
	var node: Node = ragdoll.get_script().new()
	packed.pack(node)
	node.free()
	var state := packed.get_state()
	return range(state.get_node_property_count(0)).map(
			func(index: int) -> String: return state.get_node_property_name(0, index))


func misuse() -> bool:
	ragdoll.hit(Vector3.ZERO, Vector3.ONE, "tail")
	ragdoll.set_drive("", "wobbly")
	ragdoll.sever("wing")
	ragdoll.hit(Vector3.INF, Vector3.ONE)
	for path: String in ["", "res://gone.json", "res://job.json"]:
		ragdoll.profile_path = path
		ragdoll.die()
		await wait(2)
	ragdoll.profile_path = job.profile
	ragdoll.impacted.connect(func(_impact: Dictionary) -> void: character.queue_free())
	add_floor()
	ragdoll.die()
	await wait(90)
	return is_instance_valid(character)


# Microseconds a frame for the first 2 s of 20 deaths, less those of the same level with no ragdolls.
func time_a_crowd() -> float:
	add_box(Vector3(0, -0.5, 0), Vector3(200, 1, 200))
	# A grid of rocks 3 m apart, from the crowd's edge outward.
	var side := int(sqrt(job.colliders))
	for index in int(job.colliders):
		@warning_ignore("integer_division")
		add_box(Vector3(-2.5 - index % side * 3.0, 0.2, index / side * 3.0), Vector3.ONE * 0.5)
	root.remove_child(character)
	model.remove_child(ragdoll)
	ragdoll.free()
	var models := []
	for index in 20:
		models.append(model.duplicate())
		@warning_ignore("integer_division")
		models[-1].position = Vector3(index % 5, 0, index / 5) * 5.0
		root.add_child(models[-1])
	character.free()
	await wait(30)
	var start := Time.get_ticks_usec()
	await wait(120)
	var bare := Time.get_ticks_usec() - start
	for each: Node3D in models:
		each.add_child(make_ragdoll())
	await wait(5)
	start = Time.get_ticks_usec()
	call_group("ragsmith_ragdolls", "die")
	await wait(120)
	return (Time.get_ticks_usec() - start - bare) / 120.0


func stagger_and_fall() -> Dictionary:
	add_floor()
	give_capsule()
	ragdoll.while_alive = job.life
	ragdoll.behaviours = ragdoll.Behaviour.BALANCE | ragdoll.Behaviour.CATCH_FALL
	var falls := []
	ragdoll.fell.connect(func() -> void: falls.append(ragdoll.is_alive()))
	play("idle").get_animation("idle").loop_mode = Animation.LOOP_LINEAR
	await wait(30)
	ragdoll.push(Vector3(0, 0, -0.6))
	var result := {"widest": await widest_step(360), "falls": falls}
	result.merge({"went": -character.position.z, "apart": absf(pelvis().z - character.position.z),
			"alive": ragdoll.is_alive(), "posture": ragdoll.get_posture()})
	ragdoll.hit(pelvis(), Vector3(0, 0, -400))
	result.merge({"rests": await wait_for_rest(), "last": ragdoll.get_posture(), "rises": ragdoll.get_up()})
	return result


func ask_too_much() -> void:
	ragdoll.behaviours = ragdoll.Behaviour.PROTECT_HEAD
	await wait(3)
	ragdoll.behaviours |= ragdoll.Behaviour.WRITHE


func equip() -> void:
	var parent := skeleton.find_bone("head")
	for link: Array in job.braid:
		var bone := skeleton.add_bone(link[0])
		var bind := Transform3D(Basis(), Vector3(link[1][0], link[1][1], link[1][2]))
		skeleton.set_bone_parent(bone, parent)
		skeleton.set_bone_rest(bone, skeleton.get_bone_global_rest(parent).affine_inverse() * bind)
		skeleton.reset_bone_pose(bone)
		parent = bone
	ragdoll.profile_path = job.equipped
	await wait(3)


# A bone's place in another's frame, as it is drawn.
func seen_from(other: String, bone: String) -> Vector3:
	return shown[skeleton.find_bone(other)].affine_inverse() * shown[skeleton.find_bone(bone)].origin


# The braid's swing in each frame of a dash, and after it. No clip keys its bones, nor any other here.
func dash_equipped() -> Dictionary:
	add_floor()
	var rifle := seen_from("hand_r", "rifle")
	await equip()
	ragdoll.while_alive = job.life
	await wait(60)
	var hanging := seen_from("head", "braid3")
	var swings := []
	var note := func() -> void: swings.append(seen_from("head", "braid3").distance_to(hanging))
	process_frame.connect(note)
	if job.sets_bones:
		physics_frame.connect(skeleton.reset_bone_pose.bind(0))
	await run(3.0, 30)
	process_frame.disconnect(note)
	await wait(300)
	return {
		"swings": swings, "left": seen_from("head", "braid3").distance_to(hanging),
		"gripped": seen_from("hand_r", "rifle").distance_to(rifle), "hand": numbers(seen_from("rifle", "hand_l")),
		"met": ragdoll.cast_ray(character.position + Vector3(0, 3, 0), Vector3.DOWN)}


# The length of each edge of the skinned meshes, as they are drawn.
func skin_edges() -> PackedFloat32Array:
	var lengths := PackedFloat32Array()
	for instance: MeshInstance3D in skeleton.find_children("*", "MeshInstance3D", false, false):
		var skin := instance.skin
		var moves := range(skin.get_bind_count()).map(func(bind: int) -> Transform3D:
			var bone := skeleton.find_bone(skin.get_bind_name(bind)) if skin.get_bind_name(bind) else skin.get_bind_bone(bind)
			return shown[bone] * skin.get_bind_pose(bind))
		for surface in instance.mesh.get_surface_count():
			var arrays := instance.mesh.surface_get_arrays(surface)
			var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
			var stride: int = arrays[Mesh.ARRAY_BONES].size() / points.size()
			for vertex in points.size():
				var at := Vector3.ZERO
				for slot in range(vertex * stride, (vertex + 1) * stride):
					at += moves[arrays[Mesh.ARRAY_BONES][slot]] * points[vertex] * arrays[Mesh.ARRAY_WEIGHTS][slot]
				points[vertex] = at
			var corners: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
			for corner in corners.size():
				lengths.append(points[corners[corner]].distance_to(points[corners[corner - corner % 3 + (corner + 1) % 3]]))
	return lengths


# The most metres by which an edge of the skin is longer than it was.
func growth_from(before: PackedFloat32Array) -> float:
	var now := skin_edges()
	assert(now.size() == before.size())
	return range(now.size()).map(func(edge: int) -> float: return now[edge] - before[edge]).max()


func skins() -> Array:
	return skeleton.find_children("*", "MeshInstance3D", false, false).map(
			func(instance: MeshInstance3D) -> Array: return [instance.mesh, instance.skin])


func lose_limbs() -> Dictionary:
	add_floor()
	model.scale = Vector3.ONE * job.size
	ragdoll.behaviours = ragdoll.Behaviour.BALANCE
	var broken := []
	ragdoll.joint_broken.connect(broken.append)
	await wait(3)
	var whole := skins()
	var edges := skin_edges()
	var result := {"broken": broken, "grown": [], "whole": []}
	ragdoll.push(Vector3(0, 0, 0.05))
	ragdoll.sever("upper_arm_l")
	await wait(180)
	result.merge({"alive": ragdoll.is_alive(), "arm": ragdoll.get_body_position("upper_arm_l").y / job.size})
	result.grown.append(growth_from(edges))
	ragdoll.die()
	ragdoll.release("head")
	ragdoll.sever("forearm_l")
	ragdoll.blast(Vector3(0.3, 0, 0.2), 4.0, 4.0)
	await wait_for_rest()
	result.grown.append(growth_from(edges))
	result.whole.append(skins() == whole)
	for mend: Callable in [ragdoll.get_up, ragdoll.reset, ragdoll.free]:
		ragdoll.die()
		ragdoll.sever("shin_r")
		await wait(3)
		mend.call()
		result.whole.append(skins() == whole)
	return result
