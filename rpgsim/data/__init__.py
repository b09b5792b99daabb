"""Files to frozen, validated records."""
