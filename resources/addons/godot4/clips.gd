@tool
extends RefCounted
## A character's animations, as far as getting up needs them.

const BLEND_SECONDS := 1.0 # That getting up is taken to last with no clip.

var _skeleton: Skeleton3D
var _mixer: AnimationMixer


func _init(character: Node, skeleton: Skeleton3D) -> void:
	_skeleton = skeleton
	# A tree has the clips of its player, or else its own.
	var trees := character.find_children("*", "AnimationTree", true, false).filter(
			func(tree: AnimationTree) -> bool: return tree.active)
	for mixer: AnimationMixer in trees + Array(character.find_children("*", "AnimationPlayer", true, false)):
		if _moves_skeleton(mixer):
			_mixer = mixer
			break


## The two to choose from. Either stands in for the other, and both are "" if there is none.
func for_getting_up(face_up: String, face_down: String) -> PackedStringArray:
	var known := Array(_mixer.get_animation_list()) if _mixer else []
	var found := []
	for wanted: String in [face_up, face_down]:
		var matches := known.filter(
				func(clip: String) -> bool: return _plain(clip.get_file()) == _plain(wanted.get_file()))
		if matches:
			found.append(wanted if wanted in known else matches[0])
		elif wanted:
			push_warning("Ragsmith: the character has no animation \"%s\" to get up with." % wanted)
	if not face_up or not face_down:
		var rising := RegEx.create_from_string("getup|standup|gettingup")
		found += known.filter(func(clip: String) -> bool: return clip not in found and rising.search(_plain(clip)))
	return PackedStringArray([found[0], found[mini(1, found.size() - 1)]] if found else ["", ""])


## Each bone in its parent's space. With "" it is the pose that is playing.
func first_pose(clip: String) -> Array:
	var pose := range(_skeleton.get_bone_count()).map(_skeleton.get_bone_pose)
	var animation := _mixer.get_animation(clip) if clip else Animation.new()
	for track in animation.get_track_count():
		var bone := _bone_of(_mixer, animation, track)
		if bone < 0:
			continue
		if animation.track_get_type(track) == Animation.TYPE_POSITION_3D:
			pose[bone].origin = animation.position_track_interpolate(track, 0.0) * _skeleton.motion_scale
		elif animation.track_get_type(track) == Animation.TYPE_ROTATION_3D:
			pose[bone].basis = (Basis(animation.rotation_track_interpolate(track, 0.0))
					* Basis.from_scale(_skeleton.get_bone_pose_scale(bone)))
	return pose


## Returns its seconds. An AnimationTree is left to the game.
func play(clip: String) -> float:
	if not clip:
		return BLEND_SECONDS
	var seconds := _mixer.get_animation(clip).length
	if _mixer is AnimationPlayer:
		_mixer.play(clip, 0.0)
		_mixer.seek(0.0, true)
		seconds /= _mixer.speed_scale if _mixer.speed_scale > 0.0 else 1.0
	return seconds


func _bone_of(mixer: AnimationMixer, animation: Animation, track: int) -> int:
	var path := animation.track_get_path(track)
	var root := mixer.get_node_or_null(mixer.root_node)
	var on_skeleton := root and path.get_subname_count() == 1 and root.get_node_or_null(path) == _skeleton
	return _skeleton.find_bone(path.get_subname(0)) if on_skeleton and animation.track_get_key_count(track) else -1


func _moves_skeleton(mixer: AnimationMixer) -> bool:
	for clip in mixer.get_animation_list():
		var animation := mixer.get_animation(clip)
		for track in animation.get_track_count():
			if _bone_of(mixer, animation, track) >= 0:
				return true
	return false


static func _plain(clip: String) -> String:
	return RegEx.create_from_string("[\\s_.|:-]").sub(clip, "", true).to_lower()
