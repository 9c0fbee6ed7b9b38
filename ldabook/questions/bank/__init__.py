"""The questions, a file to each. Files that start with an underscore hold what several share."""
