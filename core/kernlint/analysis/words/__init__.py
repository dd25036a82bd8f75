"""Words as HarfBuzz sets them, and where their ink meets."""
