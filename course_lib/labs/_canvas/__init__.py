"""What shows a lab: a widget that the browser paints, and a still picture for everyone else."""
