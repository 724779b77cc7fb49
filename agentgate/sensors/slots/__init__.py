"""The slot sensor: what a conversation says about a workflow."""
