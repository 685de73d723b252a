"""Tables that several browsers share, by link."""
