"""Reading and writing files: text, JSON, journals and locks. It knows no data folder."""
