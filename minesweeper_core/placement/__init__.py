"""Finding policies, and asking them for mines. The public names are at the top level."""
