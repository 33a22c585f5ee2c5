@tool
extends MeshInstance3D
## Draws a ragdoll's shapes as lines, through the skin.

var _ends := PackedVector3Array()


func _init() -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = Color(0.1, 1.0, 0.5, 0.7) # Godot draws bones in orange.
	material.no_depth_test = true
	material_override = material
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	top_level = true
	mesh = ArrayMesh.new()


## Two ends for each line, in the world.
func draw(ends: PackedVector3Array) -> void:
	if ends == _ends:
		return
	_ends = ends
	mesh.clear_surfaces()
	if ends:
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = ends
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES, arrays)
