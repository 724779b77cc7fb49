"""Measurements that users can rerun, each beside its baselines."""
