"""From measured glyphs to the models' judgement of every pair."""
