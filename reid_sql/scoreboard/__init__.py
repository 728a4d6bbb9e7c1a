"""Scoreboard (Narayanan and Shmatikov 2008): the score, its matcher, and the experiment on one file."""
