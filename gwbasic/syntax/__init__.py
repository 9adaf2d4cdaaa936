"""From text and tokenised bytes to lines, statements and the AST, and back."""
