// In place of the theme's 1.5 MB script of this name. Its font draws the same icons.
