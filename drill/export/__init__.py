"""Pools of problems as files for other programs: one module per target."""
