"""Run inside Blender with `-- BAKE.fbx CLIP FRAME OUT.npy`: saves where every vertex is in that frame, with Y up."""
import sys

import bpy
import numpy

bake, clip, frame, out = sys.argv[-4:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.fbx(filepath=bake, anim_offset=0)
for each in bpy.data.objects:
    for action in bpy.data.actions:
        if action.name.startswith(f"{each.name}|{clip}"):
            each.animation_data_create().action = action
bpy.context.scene.frame_set(int(frame))
meshes = [each.evaluated_get(bpy.context.evaluated_depsgraph_get()) for each in bpy.data.objects if each.type == "MESH"]
points = numpy.array([each.matrix_world @ vertex.co for each in meshes for vertex in each.data.vertices])
numpy.save(out, points[:, [0, 2, 1]] * [1, 1, -1])
