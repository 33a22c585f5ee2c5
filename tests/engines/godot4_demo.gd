# Clicks three times on the guard of the demo, and prints how it fares.
extends SceneTree


func _initialize() -> void:
	var scene: Node = load("res://range.tscn").instantiate()
	root.add_child(scene)
	var ragdoll: Node = scene.get_node("Guard/Ragdoll")
	for shot in 3:
		await create_timer(0.5).timeout
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = true
		click.position = scene.get_node("Camera").unproject_position(ragdoll.get_body_position("chest"))
		root.push_input(click, true)
		print("alive" if ragdoll.is_alive() else "dead")
	await ragdoll.got_up
	print("up")
	quit()
