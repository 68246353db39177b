"""The engine turns entries into the state of an event, without files, a clock, printing or chance."""
