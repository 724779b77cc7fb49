"""What ``agentgate calibrate`` fits, as a turn uses it: the screen, two curves and the gate."""
