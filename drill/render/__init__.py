"""Writing documents, math and figures in each output format."""
