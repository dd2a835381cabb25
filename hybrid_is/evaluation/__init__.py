"""Labellings measured against gold annotation."""
