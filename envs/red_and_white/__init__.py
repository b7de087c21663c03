"""Red & White: miniatures rules for the Russian Civil War."""
