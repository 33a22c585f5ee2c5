@tool
extends RefCounted
## Turns the physics server's shapes into the runtime's. Meshes and height maps are slow to make, so they are kept for
## as long as what they were found on.

enum Type { BOX, SPHERE, CAPSULE, HULL, MESH, HEIGHT_FIELD, PLANE }

const CYLINDER_SIDES := 24
const LARGE := [PhysicsServer3D.SHAPE_CONCAVE_POLYGON, PhysicsServer3D.SHAPE_HEIGHTMAP]

var changes := 0 ## How often a shape that was kept has changed.

var _runtime: RefCounted
var _kept := {} # {handle, owner_id} by [shape, scale].


func _init(runtime: RefCounted) -> void:
	_runtime = runtime


static func rigid(transform: Transform3D) -> Transform3D:
	return Transform3D(Basis(transform.basis.get_rotation_quaternion()), transform.origin)


static func is_convex(shape: RID) -> bool:
	var type := PhysicsServer3D.shape_get_type(shape)
	return type not in LARGE and type != PhysicsServer3D.SHAPE_WORLD_BOUNDARY


## {shape, frame} for a shape at [param placed], which may be scaled. It is empty for one that is not solid.
func part(shape: RID, placed: Transform3D, owner_id: int) -> Dictionary:
	var type := PhysicsServer3D.shape_get_type(shape)
	var frame := rigid(placed)
	var scale := placed.basis.get_scale()
	var key := [shape, scale.snappedf(0.0001)]
	if key in _kept:
		return {"shape": _kept[key].handle, "frame": frame, "kept": true}
	var data: Variant = PhysicsServer3D.shape_get_data(shape)
	var handle: Variant = _create(type, data, scale)
	if handle == null:
		return {}
	if type == PhysicsServer3D.SHAPE_WORLD_BOUNDARY:
		var plane: Plane = placed * (data as Plane).normalized()
		frame = Transform3D(Basis(Quaternion(Vector3.UP, plane.normal)), plane.get_center())
	if type in LARGE and owner_id:
		_kept[key] = {"handle": handle, "owner_id": owner_id}
		_watch(shape, owner_id)
	return {"shape": handle, "frame": frame, "kept": key in _kept}


## Once their collider has been made.
func let_go(parts: Array) -> void:
	for each: Dictionary in parts:
		if not each.kept:
			_runtime.destroy(each.shape)


func sweep() -> void:
	for key: Array in _kept.keys():
		if not is_instance_id_valid(_kept[key].owner_id):
			_drop(key)


func _drop(key: Array) -> void:
	_runtime.destroy(_kept[key].handle)
	_kept.erase(key)


## Ground that is dug or rebuilt is made again.
func _watch(shape: RID, owner_id: int) -> void:
	var node := instance_from_id(owner_id) as CollisionObject3D
	for holder in node.get_shape_owners() if node else PackedInt32Array():
		for index in node.shape_owner_get_shape_count(holder):
			var resource := node.shape_owner_get_shape(holder, index)
			if resource.get_rid() == shape and not resource.changed.is_connected(_outdate):
				resource.changed.connect(_outdate.bind(shape), CONNECT_ONE_SHOT)


func _outdate(shape: RID) -> void:
	changes += 1
	for key: Array in _kept.keys():
		if key[0] == shape:
			_drop(key)


func _create(type: PhysicsServer3D.ShapeType, data: Variant, scale: Vector3) -> Variant:
	var size := scale.abs()
	var none := PackedVector3Array()
	match type:
		PhysicsServer3D.SHAPE_BOX:
			return _runtime.create_shape(Type.BOX, scale, (data * size).maxf(0.0005), none)
		PhysicsServer3D.SHAPE_SPHERE:
			return _runtime.create_shape(Type.SPHERE, scale, data * size, none)
		PhysicsServer3D.SHAPE_CAPSULE:
			var length := maxf(data.height * size.y - 2.0 * data.radius * size.x, 0.0)
			return _runtime.create_shape(Type.CAPSULE, scale, Vector3(data.radius * size.x, length, 0.0), none)
		PhysicsServer3D.SHAPE_CYLINDER:
			return _runtime.create_shape(Type.HULL, scale, Vector3.ZERO, _prism(data.radius, data.height))
		PhysicsServer3D.SHAPE_CONVEX_POLYGON:
			return _runtime.create_shape(Type.HULL, scale, Vector3.ZERO, data)
		PhysicsServer3D.SHAPE_CONCAVE_POLYGON:
			return _runtime.create_shape(Type.MESH, scale, Vector3.ZERO, data.faces)
		PhysicsServer3D.SHAPE_HEIGHTMAP:
			return _runtime.create_shape(Type.HEIGHT_FIELD, scale, Vector3(data.width, data.depth, 0.0), data.heights)
		PhysicsServer3D.SHAPE_WORLD_BOUNDARY:
			return _runtime.create_shape(Type.PLANE, scale, Vector3.ZERO, none)
	return null


static func _prism(radius: float, height: float) -> PackedVector3Array:
	var points := PackedVector3Array()
	for side in CYLINDER_SIDES:
		var rim := Vector3(radius, 0.0, 0.0).rotated(Vector3.UP, TAU * side / CYLINDER_SIDES)
		points.append_array([rim + Vector3.UP * height / 2.0, rim + Vector3.DOWN * height / 2.0])
	return points
