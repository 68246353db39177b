"""The organiser's actions: a typed line gives a reply. Nothing here prints or waits. Begin with actions.py."""
