"""Reading claims, statements and challenges out of free text. Nothing here does I/O or decides."""
