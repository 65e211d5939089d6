"""LTI 1.3's messages, made and checked. Nothing here knows of sheets, marks or the store."""
