import subprocess
import sys

from support import SAMPLE, CommandTest


class Sample(CommandTest):
    def test_the_generator_makes_the_committed_character(self):
        # Compared as the product reads them, since another processor may round the last bit differently.
        made = self.folder / "made.glb"
        subprocess.run([sys.executable, "-B", SAMPLE.parent / "generator" / "generate.py", made], check=True)
        theirs, ours = self.succeed("inspect", made), self.succeed("inspect", SAMPLE)
        for key in ("bones", "clips", "height"):
            self.assertEqual(theirs[key], ours[key])
        self.assertAlmostEqual(made.stat().st_size / SAMPLE.stat().st_size, 1, delta=0.01)
