"""What a storyteller prepares, and the parts of a fight that are not rounds."""
