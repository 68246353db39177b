"""An action turns a typed line into a reply. Nothing here prints or waits. Begin with actions.py."""
