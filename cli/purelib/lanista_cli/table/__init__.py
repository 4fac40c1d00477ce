"""A sitting at a match, apart from how it is shown: in lines, or on a full screen."""
