"""One module for each page, with what its forms and its script send."""
