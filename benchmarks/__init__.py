"""Measurements on a real server: `make bench` for speed, and `make soak` for crashes."""
