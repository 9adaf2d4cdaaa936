"""The debugger's engine, the trace and the profile. No front end is known here."""
