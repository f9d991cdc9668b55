"""Documents, maths and figures in each output format."""
