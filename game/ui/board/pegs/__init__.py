"""The cube in 3D: balls on pegs, on a wooden board that can be turned."""
