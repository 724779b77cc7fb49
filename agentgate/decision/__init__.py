"""Ask or act: the mathematics, with no text and no I/O."""
