"""Running a calibration, and measuring what it changes."""
