"""What `bench` runs: each speed measurement beside its target. docs/speed.md gives the method."""
