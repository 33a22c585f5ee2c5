extends CharacterBody3D
## Stands or runs in a circle, flinches or staggers when shot, dies of the third shot or one to the head, and gets up.

const HEALTH := 3
const SHOT := 35.0 # N·s.
const CIRCLE := 3.0 # Metres of radius.

@export var speed := 0.0
@export_flags("Balance", "Catch Fall", "Protect Head", "Windmill", "Writhe") var behaviours := 0

var health := HEALTH

@onready var ragdoll: RagsmithRagdoll = $Ragdoll
@onready var player: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	ragdoll.behaviours = behaviours
	ragdoll.fell.connect(die)
	ragdoll.rested.connect(ragdoll.get_up)
	ragdoll.got_up.connect(live)
	live()


func _physics_process(delta: float) -> void:
	rotate_y(speed / CIRCLE * delta)
	velocity = basis.z * speed + Vector3.UP * (velocity.y + get_gravity().y * delta)
	move_and_slide()


func live() -> void:
	var clip := "run" if speed else "idle"
	player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
	player.play(clip, 0.2)
	health = HEALTH
	$Capsule.disabled = false
	set_physics_process(true)


## [param met] is from [method RagsmithRagdoll.cast_ray].
func take_shot(met: Dictionary, direction: Vector3) -> void:
	health -= HEALTH if met.role == "head" else 1
	if health <= 0:
		die()
	ragdoll.hit(met.position, direction * SHOT, met.body)


func die() -> void:
	ragdoll.die()
	$Capsule.disabled = true
	set_physics_process(false)
