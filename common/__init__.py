"""What any app here needs. It knows nothing of Spades."""
