# One body of a Ragsmith ragdoll. Its joint is made on the physics server each time that it goes limp, because a
# physical bone's own has no friction and no cone, and takes its zero from whatever pose it enters the tree in.
extends PhysicalBone3D

const TRACKED_STEPS := 2  # Over one step, an animation that plays at half the rate of physics may stand still.
const FASTEST := 100.0  # m/s. A faster move is a teleport.
const PYRAMIDS := 3  # To a cone.
const RIM_POINTS := 24  # On half of the rim.
const WIDEST_MIDDLE_DEG := 80.0  # Euler angles lose an axis at 90°.
const LEAST_GYRATION := 0.12  # Metres at a human's size. Godot Physics cannot hold a thinner body.
const REST_STRAY := 0.02  # Metres at a human's size that a resting body may move. A radian counts as a tenth of one.
const REST_SPEED := 0.5  # m/s at a human's size. A faster body has just been hit.

@export var inertia: Vector3  ## kg·m², about this node's axes.
@export var parent_frame: Quaternion  ## The joint's axes in the parent body. Joint Offset has those in this one.
@export var twist_deg: float  ## Each way about the joint's X.
@export var swing_deg: Vector2  ## Each way about its Y and Z. The narrower comes first.
@export var joint_friction: float  ## N·m.

var _track: Array[Transform3D] = []  # In the world, the latest last.
var _step := 0.0
var _joints: Array[RID] = []
var _place: Transform3D
var _is_jolt: bool = "Jolt" in ProjectSettings.get_setting_with_override("physics/3d/physics_engine")


## `frame` is that of its bone, in the world.
func track(frame: Transform3D, delta: float) -> void:
	if not _track.is_empty() and _track[-1].origin.distance_to(frame * body_offset.origin) > FASTEST * delta:
		_track.clear()
	_track.append(frame * body_offset)
	if _track.size() > TRACKED_STEPS + 1:
		_track.pop_front()
	_step = delta


func go_limp(frame: Transform3D, size: float) -> void:
	global_transform = frame * body_offset
	force_update_transform()
	var least := Vector3.ZERO if _is_jolt else Vector3.ONE * mass * (LEAST_GYRATION * size) ** 2
	PhysicsServer3D.body_set_param(get_rid(), PhysicsServer3D.BODY_PARAM_CENTER_OF_MASS, Vector3.ZERO)
	PhysicsServer3D.body_set_param(get_rid(), PhysicsServer3D.BODY_PARAM_INERTIA, inertia.max(least))
	var seconds := (_track.size() - 1) * _step
	linear_velocity = (_track[-1].origin - _track[0].origin) / seconds if seconds > 0 else Vector3.ZERO
	angular_velocity = _turn(_track[0], _track[-1]) / seconds if seconds > 0 else Vector3.ZERO


## The pivot is where the pose has it, so a shrugged shoulder does not snap back.
func join(parent: PhysicalBone3D) -> void:
	var in_parent := Transform3D(parent_frame, parent.to_local(to_global(joint_offset.origin)))
	if _is_jolt:
		_join_in_jolt(parent, in_parent)
	else:
		_join_in_godot_physics(parent, in_parent)


func revive() -> void:
	for joint in _joints:
		PhysicsServer3D.free_rid(joint)
	_joints.clear()
	_track.clear()


func mark_place() -> void:
	_place = global_transform


func has_stayed(size: float) -> bool:
	var stray := _place.origin.distance_to(global_position) / size + _turn(_place, global_transform).length() / 10
	var velocity: Vector3 = PhysicsServer3D.body_get_state(get_rid(), PhysicsServer3D.BODY_STATE_LINEAR_VELOCITY)
	return stray < REST_STRAY and velocity.length() < REST_SPEED * sqrt(size)


func is_asleep() -> bool:
	return PhysicsServer3D.body_get_state(get_rid(), PhysicsServer3D.BODY_STATE_SLEEPING)


func sleep() -> void:
	if can_sleep:
		PhysicsServer3D.body_set_state(get_rid(), PhysicsServer3D.BODY_STATE_SLEEPING, true)


# Jolt's swing limit is a pyramid. Several, rolled about X and each touching the cone, leave little more than the cone.
func _join_in_jolt(parent: PhysicalBone3D, in_parent: Transform3D) -> void:
	for i in PYRAMIDS if swing_deg.x > 0 else 1:
		var roll := PI / 2 * i / PYRAMIDS
		var swing := _pyramid(roll)
		_add_joint(parent, in_parent, Vector3(deg_to_rad(twist_deg), swing.x, swing.y), roll)
	# Friction is a motor that tries to hold still.
	_set_axes(_joints[0], PhysicsServer3D.G6DOF_JOINT_ANGULAR_MOTOR_FORCE_LIMIT, joint_friction)
	for axis in 3:
		PhysicsServer3D.generic_6dof_joint_set_flag(
				_joints[0], axis, PhysicsServer3D.G6DOF_JOINT_FLAG_ENABLE_MOTOR, true)


# Three joints. The swings are ranges of Euler angles; the twist is not, as that would grow with them.
func _join_in_godot_physics(parent: PhysicalBone3D, in_parent: Transform3D) -> void:
	# Friction is a locked joint that is weak and does not pull back. Its force counts in each iteration.
	var iterations: int = ProjectSettings.get_setting("physics/3d/solver/solver_iterations")
	var brake := _add_joint(parent, in_parent, Vector3.ZERO)
	_set_axes(brake, PhysicsServer3D.G6DOF_JOINT_ANGULAR_ERP, 0.0)
	_set_axes(brake, PhysicsServer3D.G6DOF_JOINT_ANGULAR_FORCE_LIMIT, joint_friction / iterations)

	var ranges := Vector3(180, minf(swing_deg.x, WIDEST_MIDDLE_DEG), swing_deg.y) * PI / 180
	var swing := _add_joint(parent, in_parent, ranges)
	_set_axes(swing, PhysicsServer3D.G6DOF_JOINT_ANGULAR_ERP, 0.3)  # With more, a limb bounces off its limit.

	var twist := PhysicsServer3D.joint_create()
	var twist_span := deg_to_rad(twist_deg)
	PhysicsServer3D.joint_make_cone_twist(twist, parent.get_rid(), in_parent, get_rid(), joint_offset)
	PhysicsServer3D.cone_twist_joint_set_param(twist, PhysicsServer3D.CONE_TWIST_JOINT_SWING_SPAN, TAU)
	PhysicsServer3D.cone_twist_joint_set_param(twist, PhysicsServer3D.CONE_TWIST_JOINT_TWIST_SPAN, twist_span)
	PhysicsServer3D.cone_twist_joint_set_param(twist, PhysicsServer3D.CONE_TWIST_JOINT_SOFTNESS, 1.0)
	_joints.append(twist)


# `limits` are radians each way.
func _add_joint(parent: PhysicalBone3D, in_parent: Transform3D, limits: Vector3, roll := 0.0) -> RID:
	var joint := PhysicsServer3D.joint_create()
	PhysicsServer3D.joint_make_generic_6dof(joint, parent.get_rid(), in_parent.rotated_local(Vector3.RIGHT, roll),
			get_rid(), joint_offset.rotated_local(Vector3.RIGHT, roll))
	for axis in 3:
		PhysicsServer3D.generic_6dof_joint_set_param(
				joint, axis, PhysicsServer3D.G6DOF_JOINT_ANGULAR_LOWER_LIMIT, -limits[axis])
		PhysicsServer3D.generic_6dof_joint_set_param(
				joint, axis, PhysicsServer3D.G6DOF_JOINT_ANGULAR_UPPER_LIMIT, limits[axis])
		PhysicsServer3D.generic_6dof_joint_set_flag(
				joint, axis, PhysicsServer3D.G6DOF_JOINT_FLAG_ENABLE_LINEAR_LIMIT, true)
		PhysicsServer3D.generic_6dof_joint_set_flag(
				joint, axis, PhysicsServer3D.G6DOF_JOINT_FLAG_ENABLE_ANGULAR_LIMIT, true)
	_joints.append(joint)
	return joint


static func _set_axes(joint: RID, parameter: PhysicsServer3D.G6DOFJointAxisParam, value: float) -> void:
	for axis in 3:
		PhysicsServer3D.generic_6dof_joint_set_param(joint, axis, parameter, value)


# Radians about Y and Z. Its sides are flat where a swing is its axis times the tangent of half its angle.
func _pyramid(roll: float) -> Vector2:
	var reach := Vector2.ZERO
	for i in RIM_POINTS:
		var swing := swing_deg * PI / 180 * Vector2.from_angle(PI * i / RIM_POINTS)
		reach = reach.max((swing.normalized() * tan(swing.length() / 2)).rotated(-roll).abs())
	return 2 * Vector2(atan(reach.x), atan(reach.y))


# As a rotation vector in the world, the short way round.
static func _turn(from: Transform3D, to: Transform3D) -> Vector3:
	var turn := (to.basis * from.basis.transposed()).get_rotation_quaternion()
	var axis := Vector3(turn.x, turn.y, turn.z) * (-1 if turn.w < 0 else 1)
	return axis.normalized() * 2 * atan2(axis.length(), absf(turn.w))
