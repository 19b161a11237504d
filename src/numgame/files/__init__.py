"""Reads deals from files, and writes results to them."""
