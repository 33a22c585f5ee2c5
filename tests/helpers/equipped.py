"""The sample's profile with a grip, an extra joint, a hit zone and a strand, for the tests of the add-ons."""
import json

from support import load

# Bones that the test adds to the sample, each under the last and the first under the head. They are not turned.
BRAID = {f"braid{link}": [0, 1.7 - 0.1 * link, -0.2] for link in range(4)}
GRIP = [0, 0, 0.1]
FORE_GRIP = [0, 0.09, 0.1]


def equip(file):
    profile = load(file)
    bodies = {body["name"]: body for body in profile["bodies"]}
    bodies["prop_r"]["grip"] = {"position": GRIP, "rotation": [0, 0, 0, 1]}
    bodies["head"].update(zone="skull", damage=5)
    profile["extra_joints"] = [{"name": "fore_grip", "type": "ball", "first": "prop_r", "second": "hand_l",
                                "first_point": FORE_GRIP, "second_point": [0, 0, 0]}]
    profile["strands"] = [{"name": "braid", "links": [
        {"bone": bone, "bind": {"position": at, "rotation": [0, 0, 0, 1]}, "tip": [0, -0.1, 0], "radius": 0.02}
        for bone, at in BRAID.items()]}]
    equipped = file.with_name("equipped.ragdoll.json")
    equipped.write_text(json.dumps(profile))
    return equipped
