# Trials of a godot4 export, for tests/cli/test_godot4_scene.py. A frame is a position and a quaternion.
extends "godot4_stage.gd"


func bodies() -> Array:
	return range(ragdoll.model_bones.size()).map(ragdoll.body)


func body_frames() -> Array:
	return bodies().map(func(body: PhysicalBone3D) -> Array:
		var frame := body.global_transform * body.body_offset.affine_inverse()
		var turn := frame.basis.get_rotation_quaternion()
		return [numbers(frame.origin), [turn.x, turn.y, turn.z, turn.w]])


func velocity() -> Array:
	var momentum := Vector3.ZERO
	var mass := 0.0
	for body: PhysicalBone3D in bodies():
		momentum += body.linear_velocity * body.mass
		mass += body.mass
	return numbers(momentum / mass)


func fall_down_stairs() -> Array:
	add_stairs(FLOOR)
	var falls := []
	for heading: float in [0.0, 1.5, 3.0, 4.5]:
		ragdoll.stop()
		character.transform = Transform3D(Basis(Vector3.RIGHT, 0.35) * Basis(Vector3.UP, heading), Vector3(0, 0.3, 0))
		await wait(5)
		var poses := [pose()]
		var frames := [body_frames()]
		ragdoll.start()
		for step in 80:
			await wait(6)
			poses.append(drawn)
			frames.append(body_frames())
		falls.append({"poses": poses, "frames": frames,
				"parents": range(skeleton.get_bone_count()).map(skeleton.get_bone_parent)})
	return falls


func run_and_die() -> Dictionary:
	add_floor()
	var capsule := CapsuleShape3D.new()
	add_shape(character, capsule, Vector3(0, 1.01, 0))
	for step in 60:
		character.velocity = Vector3(0, 0, 3)
		character.move_and_slide()
		await wait(1)
	var result := {"position": numbers(character.position)}
	ragdoll.start()
	await wait(2)
	result.velocity = velocity()
	return result


func teleport_and_die() -> Array:
	switch_off_gravity()
	character.position.x = 50
	await wait(1)
	ragdoll.start()
	await wait(2)
	return velocity()


func spin_and_die() -> Array:
	switch_off_gravity()
	for step in 10:
		character.rotate_y(2.0 / 60)
		await wait(1)
	ragdoll.start()
	return bodies().map(func(body: PhysicalBone3D) -> Array: return numbers(body.angular_velocity))


# Whether a ray on each of the first two layers hits the chest.
func cast_rays() -> Array:
	var hits := []
	for change: Callable in [func() -> void: pass, ragdoll.set.bind("living_layers", 2), ragdoll.start, ragdoll.stop]:
		change.call()
		await wait(2)
		hits.append([1, 2].map(func(mask: int) -> bool:
			var ray := PhysicsRayQueryParameters3D.create(Vector3(0, 1.3, 2), Vector3(0, 1.3, -2), mask)
			return not root.world_3d.direct_space_state.intersect_ray(ray).is_empty()))
	return hits


# What rays meet beside the head and at a shin, and how high the head lies after a fall.
func find_zones() -> Dictionary:
	add_floor()
	ragdoll.living_layers = 1
	await wait(2)
	var hits := []
	for at: Vector3 in [Vector3(0.4, 1.8, 0), Vector3(0.1, 0.3, 0)]:
		var ray := PhysicsRayQueryParameters3D.create(at + Vector3.BACK, at + Vector3.FORWARD)
		ray.collide_with_areas = true
		var met: Node = root.world_3d.direct_space_state.intersect_ray(ray).collider
		hits.append([met.get_class(), met.get_meta("zone"), met.get_meta("damage")])
	ragdoll.start()
	await wait(300)
	return {"hits": hits, "head_height": ragdoll.find_child("head").global_position.y}


func die_in_a_clip() -> Dictionary:
	switch_off_gravity()
	var player := play(job.clip)
	player.speed_scale = 0.01
	player.seek(0.3)
	await wait(5)
	var result := {"before": drawn}
	if job.halt:
		player.call(job.halt)
	player.speed_scale = 1
	ragdoll.start()
	await wait(10)
	result.after = drawn
	return result


func fall_and_stop() -> Dictionary:
	add_floor()
	var result := {"before": pose()}
	ragdoll.start()
	await wait(120)
	result.fallen = drawn
	ragdoll.stop()
	await wait(2)
	result.after = drawn
	return result


# How far each of several kicks moves the root, once it lies still.
func kick() -> Array:
	add_floor()
	var moves := []
	ragdoll.start()
	for delay in 8:
		await wait(360 + delay * 4)
		var before: Vector3 = ragdoll.body(0).global_position
		ragdoll.body(0).apply_central_impulse(Vector3(0, 150, 0))
		await wait(6)
		moves.append(ragdoll.body(0).global_position.distance_to(before))
	return moves


# With the parent held, a torque turns one joint about each of the axes, which are in the parent's bone.
func push_joint() -> Array:
	switch_off_gravity()
	if job.pooled:
		play(job.pooled)
		await wait(20)
		ragdoll.start()
		await wait(20)
		root.remove_child(character)
		await wait(2)
		root.add_child(character)
		model.find_child("AnimationPlayer", true, false).stop()
		skeleton.reset_bone_poses()
	var parent: PhysicalBone3D = ragdoll.body(int(job.parent))
	var child: PhysicalBone3D = ragdoll.body(int(job.child))
	var ends := []
	for body: PhysicalBone3D in bodies():
		body.collision_mask = 0
		body.angular_damp = 10
		body.can_sleep = false
	for axis: Array in job.axes:
		ragdoll.stop()
		await wait(5)
		ragdoll.start()
		PhysicsServer3D.body_set_mode(parent.get_rid(), PhysicsServer3D.BODY_MODE_STATIC)
		var torque := (parent.global_basis * parent.body_offset.basis.inverse()) * Vector3(axis[0], axis[1], axis[2])
		for step in 120:
			PhysicsServer3D.body_apply_torque(child.get_rid(), torque)
			await wait(1)
		ends.append(body_frames())
	return ends


# Where the bodies are, and where the bones are before and after all bodies move by a metre.
func find_bones() -> Dictionary:
	switch_off_gravity()
	var result := {"frames": body_frames(), "before": pose()}
	ragdoll.start()
	for body: PhysicalBone3D in bodies():
		body.linear_velocity = Vector3(1, 0, 0)
	await wait(60)
	result.after = drawn
	return result
