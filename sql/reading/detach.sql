-- Lets go of a database file.
DETACH {{ database }}
