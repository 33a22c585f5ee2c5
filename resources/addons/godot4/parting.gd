@tool
extends RefCounted
## Parts the skinned meshes of one skeleton where its joints have parted. Each gets a copy of its skin's binds for every
## piece, in which the bones of other pieces ride on the bone at the cut. Godot then draws it with no more help.

var _wholes := {} # For each MeshInstance3D that is parted: what it had, and the mesh that it has now.
var _piece_count := 1


## [param pieces] are as the runtime gives them.
func part(skeleton: Skeleton3D, under: Node, pieces: Array) -> void:
	# Joints that part in one step each tell of it.
	if pieces.size() == _piece_count:
		return
	mend()
	_piece_count = pieces.size()
	for instance: MeshInstance3D in under.find_children("*", "MeshInstance3D", true, false):
		if (instance.mesh is not ArrayMesh or not instance.get_skin_reference()
				or instance.get_node_or_null(instance.skeleton) != skeleton):
			continue
		var skin := instance.get_skin_reference().get_skin()
		var parted := Skin.new()
		var owners := PackedInt32Array()
		owners.resize(skin.get_bind_count())
		for piece in pieces.size():
			for bind in skin.get_bind_count():
				var bone_name := skin.get_bind_name(bind)
				var bone := maxi(skeleton.find_bone(bone_name) if bone_name else skin.get_bind_bone(bind), 0)
				parted.add_bind(pieces[piece].carriers[bone], pieces[piece].offsets[bone] * skin.get_bind_pose(bind))
				if pieces[piece].carriers[bone] == bone:
					owners[bind] = piece
		_wholes[instance] = {"mesh": instance.mesh, "skin": instance.skin}
		instance.skin = parted
		instance.mesh = _parted_mesh(instance.mesh, owners, pieces.size())
		_wholes[instance].parted = instance.mesh


## What the game has replaced meanwhile stays.
func mend() -> void:
	for instance: Variant in _wholes:
		if is_instance_valid(instance):
			if instance.mesh == _wholes[instance].parted:
				instance.mesh = _wholes[instance].mesh
			instance.skin = _wholes[instance].skin
	_wholes.clear()
	_piece_count = 1


## [param owners] has the piece of each bind.
static func _parted_mesh(whole: ArrayMesh, owners: PackedInt32Array, piece_count: int) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	mesh.blend_shape_mode = whole.blend_shape_mode
	for shape in whole.get_blend_shape_count():
		mesh.add_blend_shape(whole.get_blend_shape_name(shape))
	for surface in whole.get_surface_count():
		var arrays := whole.surface_get_arrays(surface)
		var shapes := whole.surface_get_blend_shape_arrays(surface)
		var primitive := whole.surface_get_primitive_type(surface)
		if arrays[Mesh.ARRAY_BONES] != null and primitive == Mesh.PRIMITIVE_TRIANGLES:
			_split(arrays, shapes, owners, piece_count)
		mesh.add_surface_from_arrays(primitive, arrays, shapes, {}, whole.surface_get_format(surface))
		mesh.surface_set_material(surface, whole.surface_get_material(surface))
	return mesh


## Gives each triangle to the piece that has most of its weight. A corner that lies in another piece is copied.
static func _split(arrays: Array, shapes: Array, owners: PackedInt32Array, piece_count: int) -> void:
	var count: int = arrays[Mesh.ARRAY_VERTEX].size()
	var binds: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
	@warning_ignore("integer_division")
	var stride := binds.size() / count
	var shares := PackedFloat32Array() # Of each vertex's weight, for each piece.
	shares.resize(count * piece_count)
	var homes := PackedInt32Array() # The piece of each vertex.
	homes.resize(count)
	for vertex in count:
		var row := vertex * piece_count
		for slot in range(vertex * stride, (vertex + 1) * stride):
			var piece := owners[binds[slot]]
			shares[row + piece] += weights[slot]
			if shares[row + piece] > shares[row + homes[vertex]]:
				homes[vertex] = piece

	var corners := PackedInt32Array(arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else range(count))
	var copied := PackedInt32Array()
	for first in range(0, corners.size(), 3):
		if homes[corners[first]] == homes[corners[first + 1]] and homes[corners[first]] == homes[corners[first + 2]]:
			continue
		var totals := range(piece_count).map(func(piece: int) -> float:
			return (shares[corners[first] * piece_count + piece] + shares[corners[first + 1] * piece_count + piece]
					+ shares[corners[first + 2] * piece_count + piece]))
		var piece := totals.find(totals.max())
		for corner in range(first, first + 3):
			if homes[corners[corner]] != piece:
				copied.append(corners[corner])
				corners[corner] = homes.size()
				homes.append(piece)

	for lists: Array in [arrays] + shapes:
		_append_copies(lists, count, copied)
	binds = arrays[Mesh.ARRAY_BONES]
	for vertex in homes.size():
		if homes[vertex]:
			for slot in range(vertex * stride, (vertex + 1) * stride):
				binds[slot] += homes[vertex] * owners.size()
	arrays[Mesh.ARRAY_BONES] = binds
	arrays[Mesh.ARRAY_INDEX] = corners


static func _append_copies(lists: Array, count: int, copied: PackedInt32Array) -> void:
	for kind in Mesh.ARRAY_INDEX:
		if lists[kind] != null:
			@warning_ignore("integer_division")
			var stride: int = lists[kind].size() / count
			for vertex in copied:
				lists[kind].append_array(lists[kind].slice(vertex * stride, (vertex + 1) * stride))
