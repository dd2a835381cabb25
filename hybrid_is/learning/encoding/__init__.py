"""Frozen pretrained encoders, run with ONNX Runtime. Only this folder needs the `encoder` extra."""
