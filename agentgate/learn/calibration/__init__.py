"""Fitting a calibration to labelled traffic."""
