@tool
class_name RagsmithRagdoll
extends Node3D
## A character's ragdoll, run by Ragsmith's own runtime.
##
## Put it anywhere under the character, set [member profile_path], and call [method die], [method hit] or
## [method get_up]. It finds the level's colliders itself. All points and directions are in the world. Every such node
## is in the group [code]ragsmith_ragdolls[/code].

## A body has struck something. [param impact] has body, position, normal, speed, impulse and collider.
signal impacted(impact: Dictionary)
## The joint of that body has broken or been severed, and the skin has parted there.
signal joint_broken(body: String)
## It has lost its balance or its ground, and is dead with no call of [method die]. Only with [member behaviours].
signal fell
## The dead body lies still. It comes again if the body is disturbed and settles.
signal rested
## The character has been moved to where it lies. An [AnimationTree] should now start [param clip], with no fade.
signal getting_up(clip: String)
signal got_up

## What moves a body.
enum Control3D { LIMP, POWERED, ANIMATED }
enum Life {
	## No physics. Hits make it flinch.
	ANIMATION_ONLY,
	## It pushes loose objects, and the chains that the profile powers or leaves limp swing.
	PARTIAL_RAGDOLL,
	## Physics moves every body, with drives that pull toward the animation.
	POWERED_RAGDOLL,
}
## The flags of [member behaviours].
enum Behaviour { BALANCE = 1, CATCH_FALL = 2, PROTECT_HEAD = 4, WINDMILL = 8, WRITHE = 16 }
enum Posture {
	## The animation moves its root, as with no behaviours.
	LED,
	## On its own feet.
	STANDING,
	## Stepping, to find its balance. The character is moved along.
	STAGGERING,
	## It has lost that, and is no longer alive.
	FALLING,
	DOWN,
}

const Level := preload("level.gd")
const Figure := preload("figure.gd")
const Clips := preload("clips.gd")
const Outline := preload("outline.gd")

const GROUP := &"ragsmith_ragdolls"
const IMPACT_EVENT := 1
const BREAK_EVENT := 2
const REST_EVENT := 3
const RETRY_FRAMES := 30 # Between two tries of a node that cannot work yet.
const HARD_HIT := 0.3 # m/s of the whole figure, from which a blow gives physics to one that has none.
const CALM_SECONDS := 1.0 # With no stagger, after which such a one is faded back into its animation.
const FADE_SECONDS := 0.3

## The profile that Ragsmith saved for this character.
@export_file("*.json") var profile_path := "":
	set(value):
		profile_path = value
		_unbind()
## The layers of what the ragdoll meets. A corpse keeps those that it died with.
@export_flags_3d_physics var collision_mask := 1
@export var while_alive := Life.ANIMATION_ONLY:
	set(value):
		while_alive = value
		if _alive and not _rising_for:
			reset()
## What it does of its own accord. A powered ragdoll always does. One with no physics does from when it is hit hard,
## pushed or killed, until it has found its feet again.
@export_flags("Balance", "Catch Fall", "Protect Head", "Windmill", "Writhe") var behaviours := 0:
	set(value):
		behaviours = value
		if _figure:
			_figure.runtime.set_behaviours(_figure.handle, value)
			_warn_of_lacks()
## Draws the shapes in the game too. The editor always does.
@export var show_shapes := false

@export_group("Found if left empty")
## The nearest skeleton that has the profile's bones.
@export var skeleton: Skeleton3D:
	set(value):
		skeleton = value
		_unbind()
## What [method get_up] moves, and whose own colliders the ragdoll ignores: the [CharacterBody3D] above the skeleton, or
## else the model.
@export var character: Node3D:
	set(value):
		character = value
		_unbind()
## The profile's clip, or else one with "get up" in its name.
@export var face_up_clip := ""
@export var face_down_clip := ""

var _figure: Figure
var _problem := "" # Why there is no figure, once it has been tried.
var _retry_frame := 0
var _alive := true
var _rising_for := 0.0 # Seconds that are left.
var _calm_for := -1.0 # Seconds since it last staggered. Negative unless only a blow has given it physics.
var _outline: Outline
var _profile_time := 0


func _init() -> void:
	add_to_group(GROUP)


func _enter_tree() -> void:
	# After the game's own code has moved the character and the platforms. The editor would save it in the scene.
	if not Engine.is_editor_hint() and not process_physics_priority:
		process_physics_priority = 1000


func _exit_tree() -> void:
	_unbind()


func _get_configuration_warnings() -> PackedStringArray:
	return (_figure.warnings() if _figure else _problem).split("\n", false)


func _process(_delta: float) -> void:
	if Engine.is_editor_hint() and FileAccess.file_exists(profile_path):
		var time := FileAccess.get_modified_time(profile_path)
		if time != _profile_time:
			_profile_time = time
			_unbind()
	var shown := _bound() and (show_shapes or Engine.is_editor_hint())
	if shown and not _outline:
		_outline = Outline.new()
		add_child(_outline, false, INTERNAL_MODE_BACK)
	if _outline:
		_outline.visible = shown
	if shown:
		_outline.draw(_figure.outline())


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint() or not _bound():
		return
	if _rising_for:
		_rising_for = maxf(_rising_for - delta, 0.0)
		if not _rising_for:
			got_up.emit()
	if not _figure:
		return
	_figure.note_tick(delta)
	if _alive and not _rising_for and not _figure.active and while_alive != Life.ANIMATION_ONLY:
		_enter_alive()
	# One that goes on in a pause, with nothing to simulate, must not step the others.
	if _figure.active:
		_figure.level.step_once(delta)
		if _alive and (behaviours or _calm_for >= 0.0):
			_follow_body(delta)
	# A handler may free or reset the character.
	while _figure and _figure.active:
		var event: Variant = _figure.runtime.next_event(_figure.handle)
		if event == null:
			break
		_announce(event)


## The muscles let go, with all the motion that the character has. The same [param nudge] gives the same fall; with -1
## each death in a world takes the next.
func die(nudge := -1) -> void:
	_retry_frame = 0
	if _bound() and _alive:
		_alive = not _figure.activate(null, nudge)
		_rising_for = 0.0


## An impulse in N·s on the body at [param point], or on the one of that name or role. A simulated body is pushed, and
## any other flinches. For a killing shot, call [method die] first.
func hit(point: Vector3, impulse: Vector3, body := "") -> void:
	if _posed() and (not body or _find_body(body) >= 0):
		if impulse.length() >= HARD_HIT * _figure.rig.mass:
			_rouse()
		_figure.runtime.hit(_figure.handle, _find_body(body) if body else -1, point, impulse)


## Adds a [param velocity] to the whole figure. One that has neither physics nor [member behaviours] flinches.
func push(velocity: Vector3) -> void:
	if _posed():
		_rouse()
		_figure.runtime.push(_figure.handle, velocity)


## Throws the bodies away from [param center], at a [param speed] that falls evenly to nothing at [param radius].
func blast(center: Vector3, speed: float, radius: float) -> void:
	if _posed():
		if speed * (1.0 - get_body_position().distance_to(center) / radius) >= HARD_HIT:
			_rouse()
		_figure.runtime.blast(_figure.handle, center, speed, radius)


## What a ray meets of the ragdoll's shapes as they are drawn, alive or dead: body, role, position, distance, and the
## body's hit zone and damage multiplier as zone and damage. It is empty for a miss.
func cast_ray(origin: Vector3, direction: Vector3) -> Dictionary:
	var met: Variant = _figure.runtime.cast_ray(_figure.handle, origin, direction) if _posed() else null
	if met == null or met.body < 0:
		return {}
	var body: Dictionary = _figure.rig.bodies[met.body]
	return met.merged({"body": body.name, "role": body.role}, true)


## Moves the character to where it lies, and blends into the clip that suits how it lies. With no such clip, it blends
## into whatever is playing. Returns false if it is not lying.
func get_up() -> bool:
	if not _figure or not _figure.active or (_alive and while_alive != Life.POWERED_RAGDOLL):
		return false
	var clips := Clips.new(_figure.character, _figure.skeleton)
	var names := clips.for_getting_up(
			face_up_clip if face_up_clip else _figure.rig.face_up_clip,
			face_down_clip if face_down_clip else _figure.rig.face_down_clip)
	var face_up: Variant = _figure.get_up(clips.first_pose(names[0]), clips.first_pose(names[1]))
	if face_up == null:
		return false
	var clip := names[0 if face_up else 1]
	_alive = true
	_calm_for = -1.0
	_rising_for = clips.play(clip)
	getting_up.emit(clip)
	return true


## Hands the bones back to the animation at once, and forgets all that has happened. Leaving the tree does so too.
func reset() -> void:
	_alive = true
	_rising_for = 0.0
	_calm_for = -1.0
	if _figure:
		_figure.reset()


## Changes what moves a chain, a body or a joint of a living character, or with "" all of it. [param weight] is how much
## of the simulation is drawn. A corpse ignores it.
func set_control(part: String, control: Control3D, weight := 1.0, fade_seconds := 0.0) -> void:
	if _living():
		_figure.runtime.set_control(_figure.handle, part, control, weight, fade_seconds)


## Likewise for its drive: one of the profile's, or "limp", "stunned", "tense" or "stiff".
func set_drive(part: String, drive: String) -> void:
	if _living():
		_figure.runtime.set_drive(_figure.handle, part, drive)


## Turns a chain so that its tip nears [param target], until it is called with a [param weight] of 0.
func reach(chain: String, target: Vector3, weight := 1.0) -> void:
	if _posed():
		_figure.runtime.reach(_figure.handle, chain, target, weight)


## Breaks the joint of a body, or drops a prop.
func release(body: String) -> void:
	if _bound() and _find_body(body) >= 0 and (not _alive or _living()):
		_figure.runtime.release(_figure.handle, _find_body(body))


## Cuts a joint, an extra joint, or the joint of a body of that name. What hung from it goes limp, and the skin parts
## there, until [method reset] or [method get_up].
func sever(joint: String) -> void:
	if _bound() and (not _alive or _living()) and _figure.runtime.sever(_figure.handle, joint):
		_calm_for = -1.0


## Carries a simulated ragdoll elsewhere, with its motion. Move the character likewise, in the same frame.
func teleport(new_from_old: Transform3D) -> void:
	if _posed():
		_figure.teleport(new_from_old)


func is_alive() -> bool:
	return _alive


func get_posture() -> Posture:
	return _figure.state().posture if _bound() else Posture.LED


func is_at_rest() -> bool:
	return _bound() and _figure.state().at_rest


## Of the centre of mass, while it is simulated.
func get_velocity() -> Vector3:
	return _figure.state().velocity if _bound() else Vector3.ZERO


## Where a body of that name or role is, as for a camera to follow: its bone, or while it is simulated its centre of
## mass. With "" it is the root.
func get_body_position(body := "") -> Vector3:
	var index := -1 if not _posed() else _find_body(body) if body else 0
	return _figure.body_position(index) if index >= 0 else global_position


func _bound() -> bool:
	if _figure and (not _figure.is_current() or (_figure.mask != collision_mask and _alive and not _rising_for)):
		_unbind()
	if not _figure and is_inside_tree() and Engine.get_process_frames() >= _retry_frame:
		_bind()
	return _figure != null


func _bind() -> void:
	var figure := Figure.new()
	var problem := figure.bind(self, Level.of(get_world_3d()))
	# Games grow characters from nothing, so that is no error.
	var failed := problem and problem != Figure.NO_SIZE
	var is_news := not problem or problem != _problem
	_problem = problem
	_figure = null if problem else figure
	_retry_frame = Engine.get_process_frames() + RETRY_FRAMES if failed else 0
	if is_news and Engine.is_editor_hint():
		update_configuration_warnings()
	elif is_news and failed:
		push_error("Ragsmith: %s: %s" % [get_path(), problem])
	elif _figure:
		_warn_of_lacks()


func _warn_of_lacks() -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
		return
	for lack: String in _figure.lacks():
		# Once for each kind of character.
		if lack not in _figure.rig.get_or_add("lacks", []):
			_figure.rig.lacks.append(lack)
			push_warning("Ragsmith: %s: %s" % [profile_path, lack])


func _unbind() -> void:
	if _figure:
		_figure.unbind()
	_figure = null
	_problem = ""
	_retry_frame = 0
	reset()


func _posed() -> bool:
	return _bound() and _figure.catch_up()


func _living() -> bool:
	if _bound() and _alive and not _figure.active:
		_enter_alive()
	return _figure != null and _figure.active and _alive


func _enter_alive() -> void:
	_figure.activate(Control3D.POWERED if while_alive == Life.POWERED_RAGDOLL else Control3D.ANIMATED, -1)


## One with no physics is powered for as long as its behaviours have work.
func _rouse() -> void:
	if not behaviours or not _alive or _rising_for or while_alive != Life.ANIMATION_ONLY:
		return
	if not _figure.active or _calm_for >= CALM_SECONDS:
		_calm_for = 0.0 if _figure.activate(Control3D.POWERED, -1) else -1.0
	_calm_for = minf(_calm_for, 0.0)


## After each step, for a living character with behaviours.
func _follow_body(delta: float) -> void:
	var state := _figure.state()
	if not state.alive:
		_alive = false
		fell.emit()
		return
	var staggers: bool = state.posture == Posture.STAGGERING
	if staggers:
		_figure.follow(state.stray)
	if _calm_for >= 0.0:
		var fading := _calm_for >= CALM_SECONDS
		_calm_for = 0.0 if staggers and not fading else _calm_for + delta
		if _calm_for >= CALM_SECONDS + FADE_SECONDS:
			reset()
		elif _calm_for >= CALM_SECONDS and not fading:
			set_control("", Control3D.POWERED, 0.0, FADE_SECONDS)


func _find_body(name_or_role: String) -> int:
	var bodies: Array = _figure.rig.bodies
	for key: String in ["name", "role"]:
		var index := bodies.find_custom(func(body: Dictionary) -> bool: return body[key] == name_or_role)
		if index >= 0:
			return index
	var names := ", ".join(bodies.map(func(body: Dictionary) -> String: return body.name))
	push_error("Ragsmith: %s has no body \"%s\". Choose from %s." % [profile_path, name_or_role, names])
	return -1


func _announce(event: Dictionary) -> void:
	var body: String = _figure.rig.bodies[event.body].name if event.body >= 0 else ""
	match event.type:
		IMPACT_EVENT:
			impacted.emit({
				"body": body, "position": event.position, "normal": event.normal, "speed": event.speed,
				"impulse": event.impulse, "collider": _figure.level.owner_of(event.other)})
		BREAK_EVENT:
			# Back in its animation, it would be whole again.
			_calm_for = -1.0
			_figure.part()
			joint_broken.emit(body)
		REST_EVENT:
			rested.emit()
