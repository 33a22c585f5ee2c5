extends Node3D
## A shooting range: click to shoot, right-click for a grenade, and press S for the shapes.


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		var origin: Vector3 = $Camera.project_ray_origin(event.position)
		var direction: Vector3 = $Camera.project_ray_normal(event.position)
		if event.button_index == MOUSE_BUTTON_LEFT:
			shoot(origin, direction)
		elif event.button_index == MOUSE_BUTTON_RIGHT and direction.y < 0.0:
			explode(Plane.PLANE_XZ.intersects_ray(origin, direction))
	elif event is InputEventKey and event.pressed and event.keycode == KEY_S:
		for ragdoll in ragdolls():
			ragdoll.show_shapes = not ragdoll.show_shapes


func ragdolls() -> Array[Node]:
	return get_tree().get_nodes_in_group(RagsmithRagdoll.GROUP)


func shoot(origin: Vector3, direction: Vector3) -> void:
	var nearest := {"distance": INF}
	var target: Node
	for ragdoll in ragdolls():
		var met: Dictionary = ragdoll.cast_ray(origin, direction)
		if met and met.distance < nearest.distance:
			nearest = met
			target = ragdoll.get_parent()
	if target:
		target.take_shot(nearest, direction)


func explode(center: Vector3) -> void:
	for ragdoll in ragdolls():
		if ragdoll.get_body_position().distance_to(center) < 3.0:
			ragdoll.get_parent().die()
			ragdoll.blast(center, 9.0, 4.0)
