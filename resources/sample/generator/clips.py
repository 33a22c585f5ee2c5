"""The clips. To add one, list its poses in `build_clips`."""

from dataclasses import dataclass
from typing import Callable

import get_up
from floor import Flesh
from gait import Gait, Swing, wave
from pose import Pose
from stances import grip_rifle, place_foot, relax_hand
from vectors import turn

FRAMES_PER_SECOND = 30


@dataclass(frozen=True)
class Clip:
    name: str
    poses: list[Pose]  # one per frame and one more at the end


def loop(frames: int, pose_at: Callable[[float], Pose]) -> list[Pose]:
    """Samples a function of phase (0 to 1). The last pose repeats the first."""
    return [pose_at(frame % frames / frames) for frame in range(frames + 1)]


def idle(phase: float) -> Pose:
    """One breath and one slow shift of weight, mostly over the left leg."""
    pose = Pose()
    shift, breath, glance = wave(phase), wave(phase, 0.3), wave(phase, 0.2) - wave(0.0, 0.2)
    pose.place_pelvis((0.012 + 0.014 * shift, -0.012, 0.004 * breath), turn(1.0, -4.0 + shift, 2.0 + 1.4 * shift))
    pose.aim_chest(-0.5 - 1.0 * breath, 1.0 - shift, -1.2 - 0.8 * wave(phase, 0.06))
    pose.aim_head(1.5 - 0.6 * wave(phase, 0.4), 4.0 * glance, 0.4 * shift)
    place_foot(pose, "l", (0.120, 0.0, -0.030), 8.0)
    place_foot(pose, "r", (0.140, 0.0, 0.020), 14.0)
    pose.hang_arm("l", -4.0 + 1.2 * wave(phase, 0.42), 13.5 + 0.8 * breath, 14.0, 15.0 + 1.5 * wave(phase, 0.5))
    pose.bend_wrist("l", 10.0, 6.0, -3.0)
    relax_hand(pose, "l", 0.10 + 0.06 * breath)
    pose.hang_arm("r", -3.0 + 1.0 * wave(phase, 0.45), 12.5 + 0.6 * breath, 9.0, 36.0 + 1.2 * wave(phase, 0.55))
    pose.bend_wrist("r", 0.0, 3.0, -3.0)
    grip_rifle(pose)
    return pose


WALK = Gait(
    stride=1.29, stance=0.60, landing=0.288, follow_through=0.9, pull_back=0.8, track=0.084,
    foot_pitch=[(0.0, -18), (0.11, 0), (0.27, 0), (0.48, 20), (0.60, 54), (0.67, 62), (0.81, 18), (0.93, -14)],
    foot_lift=[(0.0, 0.0), (0.60, 0.0), (0.71, 0.056), (0.82, 0.036), (0.92, 0.020)],
    crouch=0.026, bob=0.014, lowest=0.03, sway=0.020, pelvis_yaw=6.0, pelvis_roll=3.0, chest_yaw=5.0, lean=2.5,
    free_arm=Swing(-3, 18), free_elbow=Swing(21, 11), rifle_arm=Swing(-2, 9), rifle_elbow=Swing(35, 5),
    arm_spread=12.0, fist=0.15,
)
RUN = Gait(
    stride=2.30, stance=0.32, landing=0.23, follow_through=1.0, pull_back=0.4, track=0.062,
    foot_pitch=[(0.0, -9), (0.06, 0), (0.13, 0), (0.32, 52), (0.48, 92), (0.64, 66), (0.80, 14), (0.93, -10)],
    foot_lift=[(0.0, 0.0), (0.32, 0.0), (0.44, 0.14), (0.58, 0.25), (0.76, 0.16), (0.91, 0.06)],
    crouch=0.046, bob=0.032, lowest=0.15, sway=0.010, pelvis_yaw=7.0, pelvis_roll=3.5, chest_yaw=11.0, lean=10.0,
    free_arm=Swing(-6, 32), free_elbow=Swing(90, 12), rifle_arm=Swing(-4, 16), rifle_elbow=Swing(68, 4),
    arm_spread=18.0, fist=0.8,
)


def build_clips(flesh: Flesh) -> list[Clip]:
    frames = round(get_up.SECONDS * FRAMES_PER_SECOND)
    clips = [
        Clip("idle", loop(108, idle)), Clip("walk", loop(32, WALK.pose)), Clip("run", loop(22, RUN.pose)),
        Clip("get_up_face_up", get_up.FACE_UP.poses(frames, idle(0.0), flesh)),
        Clip("get_up_face_down", get_up.FACE_DOWN.poses(frames, idle(0.0), flesh)),
    ]
    for clip in clips:
        for pose in clip.poses:
            pose.share_twist()
    return clips
