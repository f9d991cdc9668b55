"""The geometry of a figure: where its lines, markers and labels go, in any format."""
