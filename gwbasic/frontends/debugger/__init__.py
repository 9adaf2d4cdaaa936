"""The debugger's views: the console, the window's panel and the adapter for editors."""
