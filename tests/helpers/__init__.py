"""What several test files share: circuits, boards, and oracles that work by brute force."""
