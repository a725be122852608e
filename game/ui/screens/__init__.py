"""The screens and dialogs, grouped as the title menu is."""
