"""Charts, pictures and printable sheets. This layer adds matplotlib."""
