"""The inputs of the `commands` benchmark. Each is made once, in any size, in the folder that it is given."""
