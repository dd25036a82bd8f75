"""What the user asks for: options, kernlint.toml and ignore patterns."""
