"""What `bench` runs: each speed figure beside its target. docs/speed.md gives the method."""
