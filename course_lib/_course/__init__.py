"""What runs the course: checking answers, homework, slides, the working copy and the command."""
