# The editor's program.
