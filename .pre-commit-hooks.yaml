- id: kernlint
  name: kernlint
  description: Checks the kerning and spacing of the font sources that a commit touches.
  entry: kernlint check
  args: [--fail-on, warning]
  language: python
  files: (?i)\.(designspace|glyphs|ufoz)$|\.(ufo|glyphspackage|fontra)/
  require_serial: true
