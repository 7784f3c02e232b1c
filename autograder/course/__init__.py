"""A course's folder: make it, keep it whole and current, and hand it out."""
