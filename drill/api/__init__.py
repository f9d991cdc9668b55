"""The public names: drill's frozen data, wrapped with marking, writing and notebook display."""
