# Runs job.json on ragdoll.tscn as engine_driver does, and prints the same JSON.
# This Godot has no importers, so the model is a stand-in: a skeleton in centimetres under a scaled node, with every
# other bone mirrored, and a plain node for each body that has no joint. Poses are read from the stand-in.
extends SceneTree

const UNITS = 100
const DAMPING_STEPS = 4

var job
var model = Spatial.new()
var skeleton = Skeleton.new()
var ground = StaticBody.new()
var props = {}
var ragdoll = load("res://ragdoll.tscn").instance()


func _initialize():
	var file = File.new()
	file.open("res://job.json", File.READ)
	job = parse_json(file.get_as_text())
	ground.add_child(CollisionShape.new())
	ground.get_child(0).shape = PlaneShape.new()
	root.add_child(ground)
	build_model()
	run()


func quat(values):
	return Quat(values[0], values[1], values[2], values[3]).normalized()


func rest_of(index):
	var bind = job.bodies[index].bind
	var basis = Basis(quat(bind.rotation))
	if index % 2 == 1:
		basis.x = -basis.x
	return Transform(basis, Vector3(bind.position[0], bind.position[1], bind.position[2]) * UNITS)


func build_model():
	model.scale = Vector3.ONE / UNITS
	skeleton.name = "Rig"
	model.add_child(skeleton)
	for i in job.bodies.size():
		var body = job.bodies[i]
		var is_prop = i > 0 and body.parent < 0
		skeleton.add_bone("unused %d" % i if is_prop else body.bone)
		skeleton.set_bone_parent(i, int(body.parent))
		skeleton.set_bone_rest(i, rest_of(i) if body.parent < 0 else rest_of(int(body.parent)).affine_inverse() * rest_of(i))
		if is_prop:
			props[i] = Spatial.new()
			props[i].name = body.bone
			model.add_child(props[i])
	model.add_child(ragdoll)


func frame_of(index):
	var world = props[index].global_transform if index in props else (
			skeleton.global_transform * skeleton.get_bone_global_pose(index))
	assert(abs(world.basis.y.length() * UNITS - 1) < 0.01)
	world = world.orthonormalized()
	if index % 2 == 1:
		world.basis.x = -world.basis.x
	return world


func push(trial, body_from_node, last_misses):
	var count = job.bodies.size()
	var rotations = []
	var torques = []
	for i in count:
		# The node's own transform is a step late.
		var node = PhysicsServer.body_get_direct_state(ragdoll.body(i).get_rid()).transform
		rotations.append(node.basis.get_rotation_quat() * body_from_node[i].inverse())
		torques.append(Vector3())
	for spring in trial.springs:
		var turn = rotations[spring[0]] * quat(spring.slice(4, 7)) * rotations[spring[1]].inverse()
		var axis = Vector3(turn.x, turn.y, turn.z) * sign(turn.w)
		var miss = axis.normalized() * 2 * atan2(axis.length(), abs(turn.w))
		var pull = spring[2] * (miss + DAMPING_STEPS * (miss - last_misses.get(spring[1], Vector3())))
		last_misses[spring[1]] = miss
		var torque = pull.normalized() * min(pull.length(), spring[3])
		torques[spring[1]] += torque
		torques[spring[0]] -= torque
	for i in count:
		var state = PhysicsServer.body_get_direct_state(ragdoll.body(i).get_rid())
		state.linear_velocity *= trial.kept
		state.angular_velocity *= trial.kept
		state.apply_torque_impulse(torques[i] * job.step_seconds)


# Each trial takes the same ragdoll out of the tree and puts it back, as a game's pool does.
func run():
	var result = {"bodies": [], "films": []}
	var count = job.bodies.size()
	for trial in job.trials:
		yield(self, "physics_frame")
		for i in props:
			props[i].transform = rest_of(i)
		ground.translation.y = trial.floor
		root.add_child(model)
		for i in count:
			ragdoll.body(i).collision_layer = int(trial.falling)
			ragdoll.body(i).collision_mask = int(trial.falling)
			ragdoll.body(i).gravity_scale = int(trial.falling)
		ragdoll.start()
		var body_from_node = []
		result.bodies = []
		for i in count:
			var node = ragdoll.body(i).global_transform
			body_from_node.append((frame_of(i).basis.inverse() * node.basis).get_rotation_quat())
			result.bodies.append(facts_of(i))
		var last_misses = {}
		var film = []
		for frame in trial.frames:
			if frame == trial.spring_frames:
				trial.springs = []
			for _step in trial.frame_steps:
				yield(self, "physics_frame")
				push(trial, body_from_node, last_misses)
			film.append(pose())
		result.films.append(film)
		root.remove_child(model)
	print(to_json(result))
	model.free()
	quit()


func pose():
	var rows = []
	for i in job.bodies.size():
		var p = frame_of(i).origin
		var q = frame_of(i).basis.get_rotation_quat()
		rows.append([p.x, p.y, p.z, q.x, q.y, q.z, q.w])
	return rows


func facts_of(index):
	var body = ragdoll.body(index)
	var center = body.global_transform.origin
	var collides = []
	for other in job.bodies.size():
		var partner = ragdoll.body(other)
		collides.append(not (partner in body.get_collision_exceptions() or body in partner.get_collision_exceptions()))
	return {"mass": body.mass, "center": [center.x, center.y, center.z], "collides": collides}
