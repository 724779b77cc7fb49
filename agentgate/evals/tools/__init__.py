"""The tool-argument check, measured beside the substring check."""
