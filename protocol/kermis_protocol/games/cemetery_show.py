"""What both clients' big screens say of a race in Dark Cemetery, and how long they dwell on it."""

CALL_MS = 2800
"""How long a death or a finish is called out."""
PANE_HOLD_MS = 5000
"""A racer keeps a pane at least this long, however soon they are overtaken."""
LAST_LOOK_MS = 2000
"""How long a screen stays with a racer whose run is over."""

EPITAPHS = (
    ("fall", "fell for it"),
    ("fall", "went six feet under"),
    ("fall", "dropped in on the worms"),
    ("fall", "found gravity"),
    ("spikes", "got the point"),
    ("spikes", "is a pincushion now"),
    ("spikes", "tried acupuncture"),
    ("blade", "met the Reaper"),
    ("blade", "now comes in slices"),
    ("blade", "did not make the cut"),
    ("laser", "saw the light"),
    ("laser", "is toast"),
    ("laser", "is well done"),
    ("ghost", "got ghosted"),
    ("ghost", "was hugged by a ghost"),
    ("ghost", "gave up the ghost"),
    ("restart", "dug their own grave"),
    ("restart", "wants another go"),
    ("out", "rests in peace"),
    ("done", "lives to see the dawn!"),
)
"""A racer's `death` or last phase, and words to follow their name."""
