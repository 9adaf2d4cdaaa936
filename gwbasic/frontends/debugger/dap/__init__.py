"""`--dap`: the Debug Adapter Protocol on stdin and stdout."""
