"""Form schemas, and validation of the data that is submitted to them."""
