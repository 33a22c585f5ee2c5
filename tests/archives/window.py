"""What an artist does first in the editor, with a real mouse and keyboard."""
import shutil
import subprocess
import time

from support import ROOT, SAMPLE, CommandTest, call, load

SCREENSHOTS = ROOT / "build" / "screenshots"


def xdotool(*words):
    return call("timeout", 60, "xdotool", *words)


def soon(holds):
    deadline = time.monotonic() + 30
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.2)
    return holds()


def screenshot(name):
    SCREENSHOTS.mkdir(exist_ok=True)
    time.sleep(1)
    call("import", "-window", "root", SCREENSHOTS / f"{name}.png")
    return SCREENSHOTS / f"{name}.png"


def share_changed(one, other):
    """Of the middle of the viewport."""
    return float(call("convert", one, other, "-crop", "400x400+450+150", "-compose", "difference", "-composite",
                      "-threshold", "5%", "-format", "%[fx:mean]", "info:"))


class WindowTest(CommandTest):
    def start(self, command, title, **options):
        process = subprocess.Popen(command, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process, xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]

    def assert_editor_works(self, system, command_for, confirm=("key", "Return")):
        model = shutil.copy(SAMPLE, self.folder / "勇者 hero.glb")
        _, window = self.start(command_for(model), "hero")
        xdotool("windowmove", window, 0, 0, "windowsize", window, 1366, 768, "windowfocus", window, "sleep", 2)
        xdotool("mousemove", 300, 150, "click", 1, "key", "2", "ctrl+f", "sleep", 0.5, "type", "thigh_l")
        xdotool("sleep", 1, "key", "Return", "sleep", 1, "key", "f", "sleep", 2)
        screenshot(f"{system}-shapes")
        xdotool("mousemove", 641, 358, "sleep", 0.5, "mousedown", 1, "mousemove_relative", 20, 0, "sleep", 0.5,
                "mousemove_relative", 20, 0, "sleep", 0.5, "mouseup", 1, "sleep", 1, "key", "a", "sleep", 1)
        standing = screenshot(f"{system}-dragged")
        xdotool("key", "space", "sleep", 6)
        self.assertGreater(share_changed(standing, screenshot(f"{system}-fallen")), 0.03)
        xdotool("key", "ctrl+s", "search", "--sync", "--onlyvisible", "--name", "Save the profile", "sleep", 2)
        screenshot(f"{system}-saving")
        xdotool(*confirm)
        self.assertTrue(soon((self.folder / "勇者 hero.ragdoll.json").exists))
        screenshot(f"{system}-saved")
        saved = load(self.folder / "勇者 hero.ragdoll.json")
        self.assertEqual(saved["source"]["file"], "勇者 hero.glb")
        self.assertEqual([body["name"] for body, fitted in zip(saved["bodies"], saved["auto"]["bodies"])
                          if body["shapes"] != fitted["shapes"]], ["thigh_l", "thigh_r"])
