"""Many documents at once: on this machine or a cluster, into a stream or a folder."""
