"""Makes what kernlint ships: the ONNX models from a folder of fonts, and the pair table from word lists."""
