"""Tables that several browsers share, by link: an addition to War and to Tactics."""
